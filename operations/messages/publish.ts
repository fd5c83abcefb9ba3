import { countsAfter } from "../../domain/backstop.js";
import type { HopDecision, TaskAct } from "../../domain/hops.js";
import type { Ingested } from "../../domain/ingest.js";
import type { Approval, Message, Receipt, Verdict } from "../../domain/schemas/messages.js";
import { indexTerms } from "../../domain/words.js";
import type { ChannelRow } from "../../store/channels/channels.js";
import { inOrder } from "../../store/database/queries.js";
import { enqueue } from "../../store/delivery/outbox.js";
import { countSend, type SenderState } from "../../store/members/sender.js";
import type { ThreadTip } from "../../store/messages/chains.js";
import { pinToQuestion, shortlist, strikeAnswered } from "../../store/messages/questions.js";
import { readMessage } from "../../store/messages/read.js";
import { type Stop, takeStopsLiftedBy } from "../../store/messages/stops.js";
import { insertMessage } from "../../store/messages/write.js";
import { noteReply } from "../../store/tasks/leases.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { queueTurns } from "../hosted/queue.js";
import type { Posted, Scope } from "../operation.js";
import { hearReply } from "../tasks/replies.js";
import type { Audience } from "./audience.js";
import type { Retries } from "./retries.js";
import { hopFactsOf, wakeStopped } from "./stops.js";

export interface Content extends Ingested {
  awaitingReply?: boolean;
  urgent?: boolean;
  approval?: Approval;
  verdict?: { given: Verdict; on: string };
  /** A message of the thread. It answers no question but that one. */
  replyTo?: string;
  /** Becomes `replyTo` if it is a question that the writer can be taken to mean. */
  mayReplyTo?: string;
  /** It answers no question with a greater `seq`. Spread in `ANSWERS_NOTHING` for a message that is no answer at all. */
  answersThrough?: number;
  act?: TaskAct;
  /** A bundle stored in this transaction, whose id the message takes. `digest` stands for it when a retry is compared. */
  bundle?: { id: string; digest: string };
  /** It goes only to those it mentions and those it wakes. `woken` are the names that the same act woke elsewhere. */
  resuming?: { woken: string[] };
}

/** A message that every rule has let through, under locks that keep it so. */
export interface Cleared {
  id: string;
  channel: ChannelRow;
  threadId?: string;
  sender: SenderState;
  thread?: ThreadTip;
  audience: Audience;
  step: Extract<HopDecision, { accepted: true }>;
  retries?: Retries;
}

// The API starts a ladder itself when it can; the dispatcher stays out of its way for at least this long.
const HEAD_START_SECONDS = 0.25;

/** Writes a message, and everything that follows from it. */
export async function publish(scope: Scope, content: Content, cleared: Cleared): Promise<Receipt> {
  const { tx, actor } = scope;
  const { id, channel, threadId = id, sender, thread, audience, step, retries } = cleared;
  const { text, redactions, awaitingReply = false, urgent = false, bundle, act } = content;
  const { hop, chainId } = step;
  const fromAgent = actor.kind === "agent";
  const addressedIds = [...audience.reached.map(({ id }) => id), ...(thread?.writerIds ?? [])];
  const lifted = fromAgent ? [] : await takeStopsLiftedBy(tx, actor.id, threadId, addressedIds);
  const [{ position, delivered, hasWebhooks, hostedIds, offline }, , message] = await inOrder(
    insertMessage(tx, {
      ...content,
      ...step,
      ...reachOf(scope, content, cleared, lifted),
      id,
      channelId: channel.id,
      seq: channel.lastSeq + 1,
      threadId,
      authorId: actor.id,
      fromAgent,
      via: actor.via,
      terms: indexTerms(text),
      awaitingReply,
      urgent,
      mentionIds: audience.ids,
      bundleId: bundle?.id ?? null,
    }),
    content.mayReplyTo ? pinToQuestion(tx, id, content.mayReplyTo) : undefined,
    readMessage(tx, id),
  );

  const { limits, wanted } = hopFactsOf(sender, thread);
  // A stop elsewhere may be in a channel that the sender cannot read, unless the agent is their own.
  const known = lifted.filter((stop) => stop.threadId === threadId || stop.ownerId === actor.id);
  const resumed = [...new Set([...(content.resuming?.woken ?? []), ...known.map(({ agent }) => agent)])];
  const outcome = {
    delivered,
    hopsRemaining: Math.max(0, limits.loopCap - hop),
    redactions,
    notReached: audience.notReached,
    offline: actor.postOnlyIds ? [] : offline,
    resumed: !actor.postOnlyIds && resumed.length > 0 ? resumed : undefined,
  };
  const work = deliverWork(scope, channel, message);
  const place = { channelId: channel.id, threadId };
  // A chain has a workflow from its second hop or its first hosted turn on.
  const isFollowed = hop >= 2 || (hop === 1 && actor.hosted);
  const event = { type: "hop", hop: { messageId: id, authorId: actor.id, hop, position } } as const;
  const sent = {
    act,
    isReply: thread !== undefined,
    mentionsAgent: audience.agents > 0,
    inWantedTask: wanted !== undefined,
    callsForHelp: step.peopleOnly,
  };
  await inOrder(
    countSend(tx, actor.id, position, fromAgent ? countsAfter(sender, sent) : sender),
    recordAudit(tx, actor, bundle ? "bundle.share" : "message.send", id, {
      channelId: channel.id,
      channel: channel.name,
      hop,
      bundleId: bundle?.id,
      verdict: content.verdict?.given,
      redactions: redactions.length > 0 ? redactions : undefined,
    }),
    retries?.remember(id, outcome),
    enqueue(
      tx,
      work,
      urgent ? { pressing: true } : { batchable: true, hasWebhooks, headStartSeconds: HEAD_START_SECONDS },
    ),
    isFollowed ? enqueue(tx, { ...place, workspaceId: tx.workspaceId, kind: "chain", chainId, event }) : undefined,
    awaitingReply ? shortlist(tx, id, threadId, position) : thread && strikeAnswered(tx, id, threadId),
    thread?.task ? noteReply(tx, threadId, actor.id, fromAgent) : undefined,
  );
  queueTurns(tx, hostedIds, { ...place, chainId });
  wakeStopped(tx, actor, lifted);
  if (thread?.task) await hearReply(tx, actor, threadId, content.verdict);
  scope.posted.push({ message, work, repeated: false });
  return { message, ...outcome };
}

/**
 * A task's thread reaches only its holder and those who wrote or were mentioned in it. An agent that the message resumes
 * counts as having written, as it tried to.
 */
function reachOf(
  { actor }: Scope,
  { act, resuming }: Content,
  { id, threadId = id, thread, audience }: Cleared,
  lifted: Stop[],
): { writerIds: string[]; onlyIds: string[] | null; outsiderIds: string[]; inTask: boolean } {
  const inTask = Boolean(act ?? thread?.task);
  const wokenIds = lifted.filter((stop) => stop.threadId === threadId).map(({ agentId }) => agentId);
  const writerIds = [
    ...new Set([...(thread?.writerIds ?? []), actor.id, ...wokenIds, ...(inTask ? audience.ids : [])]),
  ];
  const holderIds = thread?.task?.holderId ? [thread.task.holderId] : [];
  return {
    inTask,
    writerIds,
    onlyIds:
      resuming && wokenIds.length > 0 ? [...wokenIds, ...audience.ids] : inTask ? [...writerIds, ...holderIds] : null,
    outsiderIds: audience.reached.filter(({ outsider }) => outsider).map(({ id }) => id),
  };
}

export function deliverWork({ tx }: Scope, channel: ChannelRow, { id, threadId }: Message): Posted["work"] {
  return {
    kind: "deliver",
    item: { kind: "message", id },
    workspaceId: tx.workspaceId,
    channelId: channel.id,
    threadId,
  };
}
