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
import { countRefusal, type SenderState } from "./sender.js";

export interface Stopped {
  limit: Limit;
  chainId: string;
  channel: ChannelRef;
  /** The thread that the message was for, unless it would have opened one. */
  threadId?: string;
  causeThreadId?: string;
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
  const { limit, chainId, channel } = stopped;
  const capped = limit === "loop_cap";
  const allowed = capped ? sender.limits.loopCap : sender.limits.unattendedLimit;
  const threadId = stopped.threadId ?? stopped.causeThreadId;
  const stop = { limit, allowed, agent: actor.name, channel: channel.name, threadId };
  await countRefusal(tx, actor);
  await recordAudit(tx, actor, "refusal.loop_cap", threadId ?? channel.name, { limit, allowed, chainId });

  const owners = await tx.rows<{ id: string }>(sql`
    select distinct owner_id as id from participants
    where workspace_id = ${tx.workspaceId} and removed_at is null and (id = ${actor.id} or id in (
      select author_id from messages
      where ${capped} and workspace_id = ${tx.workspaceId} and chain_id = ${chainId} and from_agent))`);
  const key = capped
    ? `chain ${chainId} at ${allowed}`
    : `${actor.id} unattended since ${sender.attendedBy} at ${allowed}`;
  const notice = { key, reason: "loop_cap", text: stopNoticeText(stop), channelId: channel.id, threadId } as const;
  const noticeIds: string[] = [];
  for (const { id: recipientId } of owners) {
    const id = await postNotice(tx, { ...notice, recipientId }, capped ? CHAIN_HEAD_START_SECONDS : 0);
    if (id) noticeIds.push(id);
  }
  if (capped && noticeIds.length > 0) {
    const place = { workspaceId: tx.workspaceId, channelId: channel.id, threadId };
    await enqueue(tx, { ...place, kind: "chain", chainId, event: { type: "capped", noticeIds } }, { pressing: true });
  }
  return { refused: new ConstellationError("loop_cap", refusalText(stop)) };
}
