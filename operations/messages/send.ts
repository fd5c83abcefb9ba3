import { pausedError } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { decideHop } from "../../domain/hops.js";
import { newId } from "../../domain/ids.js";
import { findMentions, type Mention } from "../../domain/mentions.js";
import type { Approval, Receipt } from "../../domain/schemas/messages.js";
import { type ChannelRow, lockChannel } from "../../store/channels/channels.js";
import { enterNewDirect, isMember, openDirect } from "../../store/channels/memberships.js";
import { lockTasks } from "../../store/database/locks.js";
import { inOrder } from "../../store/database/queries.js";
import { lockSender } from "../../store/members/sender.js";
import { readCause, readThreadTip } from "../../store/messages/chains.js";
import type { Remembered } from "../../store/messages/idempotency.js";
import { wasMentionedIn } from "../../store/messages/mentions.js";
import { readMessage } from "../../store/messages/read.js";
import { notAMember, requireUnarchived } from "../channels/refusals.js";
import type { Scope } from "../operation.js";
import { audienceOf, lookUp, requireReachable } from "./audience.js";
import { type Content, deliverWork, publish } from "./publish.js";
import { refuseForRate } from "./refusals.js";
import { keyMismatch, type Retries, retriesOf } from "./retries.js";
import { hopFactsOf, stopAgent } from "./stops.js";

/** A channel to open a thread in, or a thread of it. */
export interface Destination {
  channel: ChannelRow;
  threadId?: string;
  /** The thread is a task's. A caller that holds the tasks' lock need not say so. */
  inTask?: boolean;
}

export interface Outgoing extends Content {
  /** Those in `text`, unless given. */
  mentions?: Mention[];
  /** Participants that it mentions whatever its text says. */
  callsOn?: string[];
  /** It may go into a public channel's thread without joining. */
  fromOutside?: boolean;
  /** For a message whose id is needed before it is sent. */
  id?: string;
  /** It is part of an act that has been counted against the send rate already. */
  unmetered?: boolean;
  idempotencyKey?: string;
  /** What else a retry must repeat. */
  particulars?: unknown;
}

/** The first receipt of a request that is being retried. A caller whose own checks would now refuse it asks this first. */
export async function findRepeat(scope: Scope, to: Destination, outgoing: Outgoing): Promise<Receipt | undefined> {
  const earlier = await retriesFor(scope, to, outgoing)?.findEarlier();
  return earlier && repeat(scope, to.channel, earlier);
}

/**
 * Stores a message with its audit row and its outbox row. Once the transaction commits, it will reach the inbox of
 * everyone who is a recipient now. The same idempotency key gives the first receipt again and stores nothing.
 *
 * Locks the channel, then the sender. The first makes `seq` gap-free and keeps concurrent replies from sharing a hop;
 * the second guards the sender's counters and keys. A chain needs no lock: a cause never changes.
 * A reply in a task's thread may change the task, so it takes the tasks' lock before both.
 */
export async function sendMessage(scope: Scope, to: Destination, outgoing: Outgoing): Promise<Receipt> {
  const { tx, actor, services } = scope;
  const { threadId } = to;
  const channelId = to.channel.id;
  const { text, approval, act, mentions = findMentions(text), callsOn = [] } = outgoing;
  const callees = { mentions, ids: callsOn };
  const retries = retriesFor(scope, to, outgoing);
  const [, channel, sender, earlier, thread, cause, , joined, addressees] = await inOrder(
    to.inTask ? lockTasks(tx) : undefined,
    lockChannel(tx, channelId),
    lockSender(tx, actor.id),
    retries?.findEarlier(),
    threadId ? readThreadTip(tx, threadId) : undefined,
    actor.kind === "agent" ? readCause(tx, actor, channelId) : undefined,
    to.channel.kind === "direct" ? enterNewDirect(tx, channelId, actor.id) : undefined,
    isMember(tx, actor.id, channelId),
    lookUp(scope, to.channel, callees),
  );
  // It is held by now. If a caller has failed to say `inTask`, this is reported as out of order.
  if (thread?.task) await lockTasks(tx);
  if (!joined && channel.kind === "direct") throw shutOut();
  if (earlier) return repeat(scope, channel, earlier);

  if (sender.removed) throw new ConstellationError("unauthenticated", `${actor.name} was removed from the workspace.`);
  if (sender.paused) throw pausedError(actor);
  // Finished work is never lost, and the claims that allow it are bounded.
  const isReport = act === "ends_claim";
  if (!isReport) requireUnarchived(channel);
  if (!joined && !(await mayWriteFromOutside(scope, to, outgoing))) throw notAMember(actor, channel);
  const tooMany =
    isReport || outgoing.unmetered ? undefined : await refuseForRate(tx, actor, sender, services.sendRate);
  if (tooMany) throw tooMany;
  if (act !== "ends_claim" && !(outgoing.urgent && actor.kind === "person")) await services.backlog.requireRoom(tx);
  const audience = await audienceOf(scope, channel, callees, addressees);
  if (approval) requireAskable(scope, approval);
  if (outgoing.awaitingReply) requireReachable(audience, channel, approval !== undefined);

  const id = outgoing.id ?? outgoing.bundle?.id ?? newId();
  const step = decideHop({
    ...hopFactsOf(sender, thread),
    messageId: id,
    sender: actor,
    cause,
    mentions: audience,
    act,
  });
  if (!step.accepted) {
    const refused = { ...step, channel, threadId, thread, cause, unsent: text, isTask: act === "opens_task" };
    throw await stopAgent(tx, actor, sender, refused);
  }
  if (channel.kind === "direct") await openDirect(tx, channelId);
  return publish(scope, outgoing, { id, channel, threadId, sender, thread, audience, step, retries });
}

function retriesFor(scope: Scope, { channel, threadId }: Destination, outgoing: Outgoing): Retries | undefined {
  const { text, awaitingReply = false, urgent = false, bundle, approval, particulars } = outgoing;
  const request = [threadId ?? channel.id, awaitingReply, urgent, bundle?.digest ?? text];
  const kind = approval || particulars ? [approval, particulars] : [];
  const aim = outgoing.replyTo ?? outgoing.mayReplyTo;
  return retriesOf(scope, outgoing.idempotencyKey, [...request, ...kind, ...(aim ? [aim] : [])]);
}

async function repeat(scope: Scope, channel: ChannelRow, { messageId, outcome }: Remembered): Promise<Receipt> {
  if (!outcome) throw keyMismatch();
  const message = await readMessage(scope.tx, messageId);
  // After a retraction the key matches any request, also one from someone who has lost that channel since.
  if (message.channel !== channel.name) throw keyMismatch();
  scope.posted.push({ message, work: deliverWork(scope, channel, message), repeated: true });
  return { message, ...outcome };
}

/** Someone who was mentioned from outside a public channel may answer in that thread. */
async function mayWriteFromOutside(
  { tx, actor }: Scope,
  { channel, threadId }: Destination,
  outgoing: Outgoing,
): Promise<boolean> {
  if (channel.kind !== "public" || !threadId) return false;
  return outgoing.fromOutside || (await wasMentionedIn(tx, actor.id, threadId));
}

function requireAskable({ actor }: Scope, approval: Approval): void {
  if (approval === true || actor.kind === "agent") return;
  throw new ConstellationError("invalid_request", "Only an agent asks for a grant: a person's tasks need none.");
}

function shutOut(): ConstellationError {
  return new ConstellationError(
    "not_a_member",
    "This conversation was closed to you when a sign-in link from an admin was used. It opens again when another " +
      "participant writes in it; ask them in a channel.",
  );
}
