import { requirePerson } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { findMentions } from "../../domain/mentions.js";
import type { Receipt, Verdict } from "../../domain/schemas/messages.js";
import { lockChannel } from "../../store/channels/channels.js";
import { lockTasks } from "../../store/database/locks.js";
import { inOrder } from "../../store/database/queries.js";
import { type AskedApproval, findAnswer, listApprovals } from "../../store/messages/questions.js";
import type { MessageRef } from "../../store/messages/read.js";
import { findGrant } from "../../store/tasks/grants.js";
import { readActor } from "../access/actor.js";
import { accessMessage, accessParticipant } from "../access/lookup.js";
import type { Scope } from "../operation.js";
import { makeGrant, requireMayGrant } from "../tasks/granting.js";
import { findRepeat, type Outgoing, sendMessage } from "./send.js";

/** Settles exactly one approval, and makes the grant that it carries as the approver's. */
export async function giveVerdict(outer: Scope, { id }: MessageRef, draft: Outgoing, given: Verdict): Promise<Receipt> {
  const { tx, actor } = outer;
  requirePerson(actor, "give a verdict");
  // A script's token would otherwise decide on what it cannot read.
  if (actor.postOnlyIds) throw new ConstellationError("forbidden", "A token that can only post gives no verdict.");
  if (draft.awaitingReply)
    throw new ConstellationError("invalid_request", "A verdict cannot ask a question too. Send two replies.");
  const outgoing = { ...draft, particulars: given };
  // It may change who may do what, so it sees its giver only under the roster's lock, as any grant does.
  const scope = { ...outer, actor: await readActor(tx, actor, true) };
  const to = await accessMessage(scope, id);
  await inOrder(to.inTask ? lockTasks(tx) : undefined, lockChannel(tx, to.channel.id));
  const receipt = (await findRepeat(scope, to, outgoing)) ?? (await settle(scope, to, outgoing, given));
  return { ...receipt, grant: await findGrant(tx, receipt.message.id) };
}

async function settle(scope: Scope, to: MessageRef, outgoing: Outgoing, given: Verdict): Promise<Receipt> {
  const approvals = await listApprovals(scope.tx, to.threadId);
  const { id, authorId, approval, open } = chooseApproval(scope, to.id, approvals, outgoing);
  if (!open) throw await tooLate(scope, id, approvals);
  const terms = given === "approved" && approval !== true ? approval.grant : undefined;
  if (terms) await requireMayGrant(scope, to.channel, await accessParticipant(scope, authorId), terms);
  const receipt = await sendMessage(scope, to, { ...outgoing, verdict: { given, on: id } });
  if (terms) await makeGrant(scope, { ...terms, id: receipt.message.id, channelId: to.channel.id, toId: authorId });
  return receipt;
}

/**
 * The one that it replies to, else the only one open. Without `replyTo`, the first message's id also stands for the
 * whole thread, so there a mention of another asker decides.
 */
function chooseApproval(
  { actor }: Scope,
  sentToId: string,
  approvals: AskedApproval[],
  { text, replyTo, mayReplyTo }: Outgoing,
): AskedApproval {
  const open = openFor(actor.id, approvals);
  const names = findMentions(text).map(({ name }) => name);
  const repliedTo = approvals.find(({ id }) => id === (replyTo ?? sentToId));
  if (replyTo && !repliedTo)
    throw new ConstellationError(
      "invalid_request",
      `Message ${replyTo} asks for no approval. Reply without a verdict.`,
    );
  const isPlain =
    repliedTo && (replyTo || mayReplyTo || repliedTo !== approvals[0] || names.includes(repliedTo.author));
  const ofMentioned = isPlain ? [] : open.filter(({ author }) => names.includes(author));
  const meant =
    ofMentioned.length > 0 ? ofMentioned : repliedTo ? [repliedTo] : open.length > 0 ? open : approvals.slice(-1);
  const [chosen] = meant;
  if (!chosen)
    throw new ConstellationError("invalid_request", "This thread asks for no approval. Reply without a verdict.");
  if (meant.length > 1) {
    throw new ConstellationError(
      "invalid_request",
      `Several approvals here wait for you. Reply to the id of one: ${idsOf(open)}.`,
    );
  }
  if (!chosen.mentionIds.includes(actor.id)) {
    throw new ConstellationError("forbidden", "Only the people that an approval mentions can give its verdict.");
  }
  return chosen;
}

async function tooLate({ tx, actor }: Scope, id: string, approvals: AskedApproval[]): Promise<ConstellationError> {
  const first = await findAnswer(tx, id);
  const fault = first?.verdict ? `${first.author.name} has ${first.verdict} it already.` : "It was retracted.";
  const open = openFor(actor.id, approvals);
  const others = open.length > 0 ? ` Still open for you in this thread: ${idsOf(open)}.` : "";
  return new ConstellationError("wrong_state", `Approval ${id} takes no verdict. ${fault}${others}`, { fault });
}

function openFor(personId: string, approvals: AskedApproval[]): AskedApproval[] {
  return approvals.filter(({ open, mentionIds }) => open && mentionIds.includes(personId));
}

function idsOf(approvals: AskedApproval[]): string {
  return approvals.map(({ id }) => id).join(", ");
}
