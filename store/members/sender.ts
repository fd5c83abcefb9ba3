import { sql } from "drizzle-orm";
import { z } from "zod";
import { forUpdate } from "../database/locks.js";
import { Flag, fixed, Int, type Statement, type Tx } from "../database/queries.js";

const SenderState = z.object({
  removed: Flag,
  paused: Flag,
  limits: z.object({ loopCap: Int, unattendedLimit: Int }),
  sentThisMinute: Int,
  secondsLeftInMinute: Int,
  /** Null for a person, and for an agent that has had no dealings with other agents. */
  unattendedCount: Int.nullable(),
  helpCount: Int,
  /** The position of the latest message in which a person attended to the sender. */
  attendedBy: Int,
});
export type SenderState = z.infer<typeof SenderState>;

const IN_RATE_WINDOW = sql.raw("rate_window_start > clock_timestamp() - interval '1 minute'");
const ENTRIES = sql.raw("from inbox_entries where workspace_id = p.workspace_id and recipient_id = p.id");

const SENDER = fixed`
  select p.removed_at is not null as removed, p.paused, attention.position as "attendedBy",
    (select json_build_object('loopCap', loop_cap, 'unattendedLimit', unattended_limit)
     from workspaces where workspace_id = p.workspace_id) as limits,
    case when ${IN_RATE_WINDOW} then p.rate_count else 0 end as "sentThisMinute",
    ceil(60 - extract(epoch from clock_timestamp() - p.rate_window_start))::int as "secondsLeftInMinute",
    case when attention.position > p.attended_by then 0 else p.help_count end as "helpCount",
    case when p.kind = 'person' then null
      when p.unattended_count is not null then case when attention.position > p.attended_by then 0 else p.unattended_count end
      when exists (select ${ENTRIES} and cue_at is not null and (handed_at is not null or attempts > 0)) then 0
    end as "unattendedCount"
  from participants p, lateral (
    select greatest(p.attended_by,
      (select last_wrote from participants where workspace_id = p.workspace_id and id = p.owner_id),
      (select max(message_position) ${ENTRIES} and addressed and not from_agent)) as position
  ) attention`;

/** Locks the sender's row and reads its counters as they stand. */
export function lockSender(tx: Tx, id: string): Statement<SenderState> {
  return tx.one(
    SenderState,
    sql`${SENDER} where p.workspace_id = ${tx.workspaceId} and p.id = ${id} ${forUpdate(tx, "participant", [id], "p")}`,
  );
}

const COUNT_ATTEMPT = fixed`rate_count = case when ${IN_RATE_WINDOW} then rate_count + 1 else 1 end,
  rate_window_start = case when ${IN_RATE_WINDOW} then rate_window_start else clock_timestamp() end`;

/** `counts` says whether the message is one more unattended one, and one more call for help. */
export function countSend(
  tx: Tx,
  id: string,
  sender: SenderState,
  position: number,
  counts: { unattended: boolean; help: boolean },
): Statement<unknown> {
  return tx.run(sql`
    update participants set ${COUNT_ATTEMPT}, last_wrote = ${position}, attended_by = ${sender.attendedBy},
      unattended_count = ${sender.unattendedCount}::int + ${Number(counts.unattended)},
      help_count = ${sender.helpCount + Number(counts.help)}
    where workspace_id = ${tx.workspaceId} and id = ${id}`);
}

/** Uses up the rate without a message. */
export function countAttempt(tx: Tx, id: string): Statement<unknown> {
  return tx.run(sql`update participants set ${COUNT_ATTEMPT} where workspace_id = ${tx.workspaceId} and id = ${id}`);
}

/** An agent that makes another does not escape the backstop by it. */
export function inheritCounts(tx: Tx, id: string, makerId: string): Statement<unknown> {
  return tx.run(sql`
    update participants p set unattended_count = maker.unattended_count, help_count = maker.help_count, attended_by = maker.attended_by
    from participants maker
    where p.workspace_id = ${tx.workspaceId} and p.id = ${id}
      and maker.workspace_id = p.workspace_id and maker.id = ${makerId} and maker.owner_id = p.owner_id`);
}
