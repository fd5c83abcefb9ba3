import type { Counts } from "../../domain/backstop.js";
import { type HopDecision, hasWorkflow, type TaskAct } from "../../domain/hops.js";
import type { Ingested } from "../../domain/ingest.js";
import type { Approval, Message, Receipt, Verdict } from "../../domain/schemas/messages.js";
import type { ChannelRow } from "../../store/channels/channels.js";
import { sideBySide } from "../../store/database/queries.js";
import { enqueue } from "../../store/delivery/outbox.js";
import { countSend } from "../../store/members/sender.js";
import type { ThreadTip } from "../../store/messages/chains.js";
import { pinToQuestion, shortlist, strikeAnswered } from "../../store/messages/questions.js";
import { readMessage } from "../../store/messages/read.js";
import type { Stop } from "../../store/messages/stops.js";
import { insertMessage, type MessageFields } from "../../store/messages/write.js";
import { noteReply } from "../../store/tasks/leases.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { queueTurns } from "../hosted/queue.js";
import type { Posted, Scope } from "../operation.js";
import { hearReply } from "../tasks/replies.js";
import type { Audience } from "./audience.js";
import type { Retries } from "./retries.js";
import { wakeStopped } from "./stops.js";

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
  scope: Scope;
  content: Content;
  terms: string[];
  id: string;
  channel: ChannelRow;
  seq: number;
  threadId: string;
  thread?: ThreadTip;
  audience: Audience;
  step: Extract<HopDecision, { accepted: true }>;
  hopsRemaining: number;
  /** Its sender's, afterwards. */
  counts: Counts;
  /** The stops that it has lifted. */
  lifted: Stop[];
  retries?: Retries;
}

// The API starts a ladder itself when it can; the dispatcher stays out of its way for at least this long.
const HEAD_START_SECONDS = 0.25;

/** Writes messages in order, and everything that follows from them, in two round trips. */
export async function publish(messages: Cleared[]): Promise<Receipt[]> {
  const inserting = sideBySide(messages, (cleared) => {
    const { tx } = cleared.scope;
    const { id, content } = cleared;
    return [
      insertMessage(tx, fieldsOf(cleared)),
      content.mayReplyTo ? pinToQuestion(tx, id, content.mayReplyTo) : undefined,
      content.mayReplyTo ? readMessage(tx, id) : undefined,
    ];
  });
  const inserted = await Promise.all(
    inserting.map(async ([cleared, results]) => {
      const [stored, , pinned] = await results;
      const message = pinned ?? stored.message;
      const work = deliverWork(cleared.scope, cleared.channel, message);
      return { cleared, stored, message, work, outcome: outcomeOf(cleared, stored) };
    }),
  );

  const recording = sideBySide(inserted, ({ cleared, stored: { position, hasWebhooks }, work, outcome }) => {
    const { scope, content, id, channel, threadId, thread, counts, retries } = cleared;
    const { tx, actor } = scope;
    const { hop, chainId } = cleared.step;
    const { bundle, redactions } = content;
    const place = { workspaceId: tx.workspaceId, channelId: channel.id, threadId };
    const event = { type: "hop", hop: { messageId: id, authorId: actor.id, hop } } as const;
    return [
      countSend(tx, actor.id, position, counts),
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
        content.urgent ? { pressing: true } : { batchable: true, hasWebhooks, headStartSeconds: HEAD_START_SECONDS },
      ),
      hasWorkflow(hop, actor) ? enqueue(tx, { ...place, kind: "chain", chainId, event }) : undefined,
      // Before the shortlist grows, so that no reply strikes a later question.
      thread && !content.awaitingReply ? strikeAnswered(tx, id, threadId) : undefined,
      content.awaitingReply ? shortlist(tx, id, threadId, position) : undefined,
      thread?.task ? noteReply(tx, threadId, actor.id, actor.kind === "agent") : undefined,
    ];
  });
  await Promise.all(recording.map(([, results]) => results));

  for (const { cleared, stored, message, work } of inserted) {
    const { scope, content, channel, threadId, thread, step, lifted } = cleared;
    const { tx, actor } = scope;
    queueTurns(tx, stored.hostedIds, { channelId: channel.id, threadId, chainId: step.chainId });
    wakeStopped(tx, actor, lifted);
    if (thread?.task) await hearReply(tx, actor, threadId, content.verdict);
    scope.posted.push({ message, work, repeated: false });
  }
  return inserted.map(({ message, outcome }) => ({ message, ...outcome }));
}

function fieldsOf(cleared: Cleared): MessageFields {
  const { scope, content, id, channel, seq, threadId, audience, step } = cleared;
  const { text, awaitingReply = false, urgent = false, approval, verdict, replyTo, answersThrough } = content;
  return {
    id,
    channelId: channel.id,
    seq,
    threadId,
    authorId: scope.actor.id,
    fromAgent: scope.actor.kind === "agent",
    via: scope.actor.via,
    text,
    terms: cleared.terms,
    awaitingReply,
    urgent,
    approval,
    verdict,
    replyTo,
    answersThrough,
    mentionIds: audience.ids,
    bundleId: content.bundle?.id ?? null,
    ...step,
    ...reachOf(cleared),
  };
}

function outcomeOf(
  { scope: { actor }, content, threadId, audience, hopsRemaining, lifted }: Cleared,
  { delivered, offline }: Pick<Receipt, "delivered" | "offline">,
): Omit<Receipt, "message"> {
  // A stop elsewhere may be in a channel that the sender cannot read, unless the agent is their own.
  const known = lifted.filter((stop) => stop.threadId === threadId || stop.ownerId === actor.id);
  const resumed = [...new Set([...(content.resuming?.woken ?? []), ...known.map(({ agent }) => agent).sort()])];
  return {
    delivered,
    hopsRemaining,
    redactions: content.redactions,
    notReached: audience.notReached,
    offline: actor.postOnlyIds ? [] : offline,
    resumed: !actor.postOnlyIds && resumed.length > 0 ? resumed : undefined,
  };
}

/**
 * A task's thread reaches only its holder and those who wrote or were mentioned in it. An agent that the message resumes
 * counts as having written, as it tried to.
 */
export function reachOf(cleared: Cleared): Pick<MessageFields, "writerIds" | "onlyIds" | "outsiderIds" | "inTask"> {
  const { scope, content, threadId, thread, audience, lifted } = cleared;
  const [{ actor }, { act, resuming }] = [scope, content];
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
