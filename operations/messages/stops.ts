import type { Principal } from "../../domain/actor.js";
import { allowedBy, type HopFacts, type Limit } from "../../domain/hops.js";
import type { Redacted } from "../../domain/ingest.js";
import { refusalText } from "../../domain/notices.js";
import { announce } from "../../store/database/events.js";
import { lockInboxes } from "../../store/database/locks.js";
import { inOrder, type Tx } from "../../store/database/queries.js";
import { enqueue } from "../../store/delivery/outbox.js";
import { countAttempt, type SenderState } from "../../store/members/sender.js";
import { type Cause, listOwnersInChain, type ThreadTip } from "../../store/messages/chains.js";
import { closeStopNotices, freeStopKeys, putStop, type Stop } from "../../store/messages/stops.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { takeUpPending } from "../hosted/queue.js";
import { postNotice, writeNotices } from "../inbox/notices.js";
import { RecordedRefusal } from "../operation.js";

// A stop is an agent that a limit refused. It stands, with the refused text, until a person lifts it.

export interface Refused {
  limit: Limit;
  chainId: string;
  channel: { id: string; name: string };
  /** The thread that the message was for, unless it would have opened one. */
  threadId?: string;
  thread?: ThreadTip;
  cause?: Cause;
  unsent?: Redacted;
  isTask?: boolean;
}

// The chain's workflow sends its notices up their ladders; the dispatcher does if that has not happened by then.
const CHAIN_HEAD_START_SECONDS = 30;

/** What the sender's counters and the thread's task give the cap to go on. */
export function hopFactsOf(
  sender: SenderState,
  thread: ThreadTip | undefined,
): Pick<HopFacts, "limits" | "thread" | "unattendedCount" | "helpCount" | "wanted"> {
  const task = thread?.task;
  return {
    limits: { ...sender.limits, loopCap: task?.loopCap ?? sender.limits.loopCap },
    thread,
    unattendedCount: sender.unattendedCount ?? 0,
    helpCount: sender.helpCount,
    wanted: task?.wanted ? task : undefined,
  };
}

/** Audits the refusal, keeps its text, and tells each owner who may read the channel: once for each chain or stretch. */
export async function stopAgent(
  tx: Tx,
  agent: Principal,
  sender: SenderState,
  refused: Refused,
): Promise<RecordedRefusal> {
  const { limit, chainId, unsent } = refused;
  const inChain = limit !== "unattended";
  const allowed = allowedBy(limit, hopFactsOf(sender, refused.thread).limits);
  // A message that would have opened a thread is resumed in the one that led to it, which may be in another channel.
  const { threadId, channel } = refused.threadId === undefined && refused.cause?.readable ? refused.cause : refused;
  const place = { channelId: channel.id, threadId };
  const key = {
    loop_cap: `chain ${chainId} at ${allowed}`,
    unattended: `${agent.id} unattended since ${sender.attendedBy} at ${allowed}`,
    task: `task ${threadId}`,
  }[limit];
  const raisable = limit === "unattended" || (limit === "loop_cap" && !refused.thread?.task?.loopCap);
  const to = { toChannelId: refused.channel.id, toThreadId: refused.threadId };
  const [, , , owners] = await inOrder(
    countAttempt(tx, agent.id),
    recordAudit(tx, agent, "refusal.loop_cap", threadId ?? channel.name, { channelId: channel.id, limit, allowed }),
    putStop(tx, { ...place, ...to, agentId: agent.id, chainId, limit, allowed, raisable, noticeKey: key, unsent }),
    listOwnersInChain(tx, agent.id, inChain ? chainId : null, channel.id),
  );

  const task = refused.isTask ? { channel: refused.channel.name, agent: agent.name } : undefined;
  const notices = owners.map(({ id: recipientId, joined }) => {
    // Only its own owner is sure to know of the channel that it was writing to.
    const grantIn = recipientId === agent.ownerId || refused.channel.id === channel.id ? task?.channel : undefined;
    const facts = {
      reason: "loop_cap",
      limit,
      allowed,
      agent: agent.name,
      joined,
      grantIn,
      textKept: unsent !== undefined,
    } as const;
    return { ...place, recipientId, key, facts };
  });
  tx.defer(async () => {
    const noticeIds = await writeNotices(tx, notices, inChain ? CHAIN_HEAD_START_SECONDS : 0);
    if (!inChain || noticeIds.length === 0) return;
    const event = { type: "capped", noticeIds } as const;
    await enqueue(tx, { ...place, workspaceId: tx.workspaceId, kind: "chain", chainId, event }, { pressing: true });
  });
  return new RecordedRefusal("loop_cap", refusalText(limit, allowed, task));
}

/**
 * Wakes the agents of stops that were just lifted, with what they tried to send. A hosted one gets a turn for what it
 * has pending instead. The notices that told of the stops go.
 */
export function wakeStopped(tx: Tx, by: Principal, stops: Stop[]): void {
  if (stops.length === 0) return;
  takeUpPending(
    tx,
    stops.flatMap(({ hosted, agentId }) => (hosted ? agentId : [])),
  );
  for (const { agentId, threadId, toChannelId, toThreadId, unsent: texts } of stops.filter(({ hosted }) => !hosted)) {
    const unsentBefore = texts.length > 1 ? texts.slice(0, -1) : undefined;
    const facts = {
      reason: "resumed",
      by: by.name,
      unsent: texts.at(-1),
      unsentBefore,
      unsentIn: toThreadId ?? undefined,
    } as const;
    postNotice(tx, { recipientId: agentId, facts, channelId: toChannelId, threadId: threadId ?? undefined });
  }
  tx.defer(closeStops, stops);
}

async function closeStops(tx: Tx, stops: Stop[]): Promise<void> {
  const keys = stops.map(({ noticeKey }) => noticeKey);
  const chains = new Map(stops.filter(({ limit }) => limit !== "unattended").map((stop) => [stop.chainId, stop]));
  const [, inboxes] = await inOrder(
    lockInboxes(tx),
    closeStopNotices(tx, keys),
    freeStopKeys(tx, keys),
    ...[...chains.values()].map(({ chainId, channelId, threadId }) => {
      const place = { workspaceId: tx.workspaceId, channelId, threadId: threadId ?? undefined };
      return enqueue(tx, { ...place, kind: "chain", chainId, event: { type: "resumed" } });
    }),
  );
  await announce(tx, { inboxes });
}
