import { sql } from "drizzle-orm";
import { ConstellationError } from "../../domain/errors.js";
import type { Limit } from "../../domain/hops.js";
import { refusalText, stopNoticeText } from "../../domain/notices.js";
import type { Actor } from "../actor.js";
import { recordAudit } from "../audit.js";
import type { ChannelRef } from "../channels.js";
import type { Tx } from "../database.js";
import { postNotice } from "../notices.js";
import { enqueue } from "../outbox.js";
import type { Cause } from "./history.js";
import { countRefusal, type SenderState } from "./sender.js";

export interface Stopped {
  limit: Limit;
  chainId: string;
  channel: ChannelRef;
  /** The thread that the message was for, unless it would have opened one. */
  threadId?: string;
  cause?: Cause;
}

interface Refusal {
  refused: ConstellationError;
}

// The chain's workflow sends its notices up their ladders; the dispatcher does if that has not happened by then.
const CHAIN_HEAD_START_SECONDS = 30;

export async function refuseForRate(tx: Tx, actor: Actor, sender: SenderState, sendRate: number): Promise<Refusal> {
  const firstThisMinute = sender.sentThisMinute === sendRate;
  if (firstThisMinute) {
    await countRefusal(tx, actor);
    await recordAudit(tx, actor, "refusal.rate_limited", actor.id, { sendRate });
  }
  const retryAfterSeconds = Math.max(1, sender.secondsLeftInMinute);
  const detail = `${actor.name} may send ${sendRate} messages a minute. This one was not sent; try again in ${retryAfterSeconds} s.`;
  return { refused: new ConstellationError("rate_limited", detail, { retryAfterSeconds }) };
}

/** Audits the refusal and tells each owner, once for each chain or each unattended stretch. */
export async function refuseForLimit(tx: Tx, actor: Actor, sender: SenderState, stopped: Stopped): Promise<Refusal> {
  const { limit, chainId } = stopped;
  const capped = limit === "loop_cap";
  const allowed = capped ? sender.limits.loopCap : sender.limits.unattendedLimit;
  // A message that would have opened a thread is resumed in the one that led to it, which may be in another channel.
  const { threadId, channel } = stopped.threadId === undefined && stopped.cause ? stopped.cause : stopped;
  const stop = { limit, allowed, agent: actor.name, channel: channel.name, threadId };
  await countRefusal(tx, actor);
  await recordAudit(tx, actor, "refusal.loop_cap", threadId ?? channel.name, { limit, allowed, chainId });

  const owners = await tx.rows<{ id: string; joined: boolean }>(sql`
    select distinct owner_id as id, exists (select from memberships
      where workspace_id = p.workspace_id and channel_id = ${channel.id} and participant_id = p.owner_id) as joined
    from participants p
    where workspace_id = ${tx.workspaceId} and removed_at is null and (id = ${actor.id} or id in (
      select author_id from messages
      where ${capped} and workspace_id = ${tx.workspaceId} and chain_id = ${chainId} and from_agent))`);
  const key = capped
    ? `chain ${chainId} at ${allowed}`
    : `${actor.id} unattended since ${sender.attendedBy} at ${allowed}`;
  const notice = { key, reason: "loop_cap", channelId: channel.id, threadId } as const;
  const noticeIds: string[] = [];
  for (const { id: recipientId, joined } of owners) {
    const text = stopNoticeText(stop, joined);
    const id = await postNotice(tx, { ...notice, recipientId, text }, capped ? CHAIN_HEAD_START_SECONDS : 0);
    if (id) noticeIds.push(id);
  }
  if (capped && noticeIds.length > 0) {
    const place = { workspaceId: tx.workspaceId, channelId: channel.id, threadId };
    await enqueue(tx, { ...place, kind: "chain", chainId, event: { type: "capped", noticeIds } }, { pressing: true });
  }
  return { refused: new ConstellationError("loop_cap", refusalText(stop)) };
}
