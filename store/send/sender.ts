import { sql } from "drizzle-orm";
import { ConstellationError } from "../../domain/errors.js";
import type { HopFacts } from "../../domain/hops.js";
import type { Actor } from "../actor.js";
import type { Tx } from "../database.js";

export interface SenderState {
  paused: boolean;
  limits: HopFacts["limits"];
  sentThisMinute: number;
  secondsLeftInMinute: number;
  /** Null for a person, and for an agent that was never handed another agent's message. */
  unattendedCount: number | null;
  /** The position of the latest message in which a person attended to the sender. */
  attendedBy: number;
}

const IN_RATE_WINDOW = sql.raw("rate_window_start > clock_timestamp() - interval '1 minute'");

/** Locks the sender's row and reads its counters as they stand. */
export async function lockSender(tx: Tx, actor: Actor): Promise<SenderState> {
  const entries = sql`from inbox_entries where workspace_id = p.workspace_id and recipient_id = p.id`;
  const [sender] = await tx.rows<SenderState>(sql`
    select p.paused, attention.position as "attendedBy",
      (select json_build_object('loopCap', loop_cap, 'unattendedLimit', unattended_limit)
       from workspaces where workspace_id = p.workspace_id) as limits,
      case when ${IN_RATE_WINDOW} then p.rate_count else 0 end as "sentThisMinute",
      ceil(60 - extract(epoch from clock_timestamp() - p.rate_window_start))::int as "secondsLeftInMinute",
      case when p.kind = 'person' then null
        when p.unattended_count is not null then case when attention.position > p.attended_by then 0 else p.unattended_count end
        when exists (select ${entries} and cue_at is not null and (handed_at is not null or attempts > 0)) then 0
      end as "unattendedCount"
    from participants p, lateral (
      select greatest(p.attended_by,
        (select last_wrote from participants where workspace_id = p.workspace_id and id = p.owner_id),
        (select max(message_position) ${entries} and addressed and not from_agent)) as position
    ) attention
    where p.workspace_id = ${tx.workspaceId} and p.id = ${actor.id} and p.removed_at is null
    for no key update of p`);
  if (!sender) throw new ConstellationError("unauthenticated", `${actor.name} was removed from the workspace.`);
  return sender;
}

const COUNT_ATTEMPT = sql`rate_count = case when ${IN_RATE_WINDOW} then rate_count + 1 else 1 end,
  rate_window_start = case when ${IN_RATE_WINDOW} then rate_window_start else clock_timestamp() end`;

export async function countSend(tx: Tx, actor: Actor, sender: SenderState, position: number): Promise<void> {
  await tx.rows(sql`
    update participants set ${COUNT_ATTEMPT}, last_wrote = ${position}, attended_by = ${sender.attendedBy},
      unattended_count = ${sender.unattendedCount}::int + 1
    where workspace_id = ${tx.workspaceId} and id = ${actor.id}`);
}

/** Refusals use up the rate too, so an agent that will not stop cannot flood the audit trail. */
export async function countRefusal(tx: Tx, actor: Actor): Promise<void> {
  await tx.rows(
    sql`update participants set ${COUNT_ATTEMPT} where workspace_id = ${tx.workspaceId} and id = ${actor.id}`,
  );
}
