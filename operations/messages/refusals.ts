import type { Caller, Principal } from "../../domain/actor.js";
import type { ConstellationError } from "../../domain/errors.js";
import type { Limit } from "../../domain/hops.js";
import { refusalText } from "../../domain/notices.js";
import { inOrder, type Tx } from "../../store/database/queries.js";
import { enqueue } from "../../store/delivery/outbox.js";
import { countAttempt, lockSender, type SenderState } from "../../store/members/sender.js";
import { type Cause, listOwnersInChain } from "../../store/messages/chains.js";
import { recordAudit, wasJustRecorded } from "../../store/workspaces/audit.js";
import { readActor } from "../access/actor.js";
import { postNotice } from "../inbox/notices.js";
import { RecordedRefusal } from "../operation.js";

// A guardrail's refusal uses up the send rate too, so an agent that will not stop cannot flood the audit trail.

export interface Stopped {
  limit: Limit;
  chainId: string;
  channel: { id: string; name: string };
  /** The thread that the message was for, unless it would have opened one. */
  threadId?: string;
  cause?: Cause;
}

// The chain's workflow sends its notices up their ladders; the dispatcher does if that has not happened by then.
const CHAIN_HEAD_START_SECONDS = 30;

/** Nothing while the sender is within its rate. Expects the sender's lock. */
export async function refuseForRate(
  tx: Tx,
  actor: Principal,
  sender: SenderState,
  sendRate: number,
): Promise<RecordedRefusal | undefined> {
  if (sendRate === 0 || sender.sentThisMinute < sendRate) return undefined;
  const firstThisMinute = sender.sentThisMinute === sendRate;
  if (firstThisMinute) {
    await inOrder(countAttempt(tx, actor.id), recordAudit(tx, actor, "refusal.rate_limited", actor.id, { sendRate }));
  }
  const retryAfterSeconds = Math.max(1, sender.secondsLeftInMinute);
  const detail = `${actor.name} may send ${sendRate} messages a minute. This one was not sent; try again in ${retryAfterSeconds} s.`;
  return new RecordedRefusal("rate_limited", detail, { retryAfterSeconds });
}

/**
 * Audits a refusal whose transaction was rolled back, and returns what to answer. What was refused stays out of the
 * row: it may be a secret. A paused agent's tries make one row a minute.
 */
export async function recordRefusal(
  tx: Tx,
  caller: Caller,
  refusal: ConstellationError,
  sendRate: number,
): Promise<ConstellationError> {
  const actor = await readActor(tx, caller);
  const action = `refusal.${refusal.code}`;
  const [sender, isRepeat] = await inOrder(
    lockSender(tx, actor.id),
    refusal.code === "agent_paused" ? wasJustRecorded(tx, action, actor.id) : undefined,
  );
  const tooMany = await refuseForRate(tx, actor, sender, sendRate);
  if (tooMany) return tooMany;
  await countAttempt(tx, actor.id);
  if (!isRepeat) await recordAudit(tx, actor, action, actor.id, { paths: refusal.facts.paths?.length });
  return refusal;
}

/** Audits the refusal and tells each owner who may read the channel, once for each chain or each unattended stretch. */
export async function refuseForLimit(
  tx: Tx,
  actor: Principal,
  sender: SenderState,
  stopped: Stopped,
): Promise<RecordedRefusal> {
  const { limit, chainId } = stopped;
  const capped = limit === "loop_cap";
  const allowed = capped ? sender.limits.loopCap : sender.limits.unattendedLimit;
  // A message that would have opened a thread is resumed in the one that led to it, which may be in another channel.
  const { threadId, channel } = stopped.threadId === undefined && stopped.cause?.readable ? stopped.cause : stopped;
  const place = { channelId: channel.id, threadId };
  const [, , owners] = await inOrder(
    countAttempt(tx, actor.id),
    recordAudit(tx, actor, "refusal.loop_cap", threadId ?? channel.name, { channelId: channel.id, limit, allowed }),
    listOwnersInChain(tx, actor.id, capped ? chainId : null, channel.id),
  );

  const key = capped
    ? `chain ${chainId} at ${allowed}`
    : `${actor.id} unattended since ${sender.attendedBy} at ${allowed}`;
  const noticeIds: string[] = [];
  for (const { id: recipientId, joined } of owners) {
    const facts = { reason: "loop_cap", limit, allowed, agent: actor.name, joined } as const;
    const id = await postNotice(
      tx,
      { ...place, recipientId, key, facts, agentId: actor.id },
      capped ? CHAIN_HEAD_START_SECONDS : 0,
    );
    if (id) noticeIds.push(id);
  }
  if (capped && noticeIds.length > 0) {
    const event = { type: "capped", noticeIds } as const;
    await enqueue(tx, { ...place, workspaceId: tx.workspaceId, kind: "chain", chainId, event }, { pressing: true });
  }
  return new RecordedRefusal("loop_cap", refusalText(limit, allowed));
}
