import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { type Counts, countsBefore } from "../../domain/backstop.js";
import { FOR_UPDATE, forUpdate, noteUpdate, SKIP_LOCKED } from "../database/locks.js";
import { mergedRead, mergedWrite } from "../database/merging.js";
import { Flag, fixed, Int, list, one, type Statement, type Tx } from "../database/queries.js";

const SenderRow = z.object({
  removed: Flag,
  paused: Flag,
  limits: z.object({ loopCap: Int, unattendedLimit: Int }),
  sentThisMinute: Int,
  secondsLeftInMinute: Int,
  stored: z.object({ unattendedCount: Int.nullable(), helpCount: Int, attendedBy: Int }),
  around: z.object({ ownerLastWrote: Int, lastAddressedByPerson: Int, wasHanded: Flag }),
});
export type SenderState = Omit<z.infer<typeof SenderRow>, "stored" | "around"> & Counts;

const IN_RATE_WINDOW = sql.raw("rate_window_start > clock_timestamp() - interval '1 minute'");
const ENTRIES = sql.raw("from inbox_entries where workspace_id = p.workspace_id and recipient_id = p.id");

const SENDER = fixed`
  select p.removed_at is not null as removed, p.paused,
    (select json_build_object('loopCap', loop_cap, 'unattendedLimit', unattended_limit)
     from workspaces where workspace_id = p.workspace_id) as limits,
    case when ${IN_RATE_WINDOW} then p.rate_count else 0 end as "sentThisMinute",
    ceil(60 - extract(epoch from clock_timestamp() - p.rate_window_start))::int as "secondsLeftInMinute",
    json_build_object('unattendedCount', p.unattended_count, 'helpCount', p.help_count, 'attendedBy', p.attended_by) as stored,
    json_build_object(
      'ownerLastWrote', coalesce((select last_wrote from participants where workspace_id = p.workspace_id and id = p.owner_id), 0),
      'lastAddressedByPerson', coalesce((select max(message_position) ${ENTRIES} and addressed and not from_agent), 0),
      -- Looked for only until the count has started.
      'wasHanded', p.kind = 'agent' and (p.unattended_count is not null
        or exists (select ${ENTRIES} and cue_at is not null and (handed_at is not null or attempts > 0)))) as around
  from participants p where p.workspace_id = current_workspace() and p.id = w.id ${FOR_UPDATE}`;

const locked = mergedRead(SenderRow, "id text", SENDER);

/** Locks the sender's row and reads its counters as they stand. */
export function lockSender(tx: Tx, id: string): Statement<SenderState> {
  noteUpdate(tx, "participant", [id]);
  return locked(tx, { id }).map((rows) => {
    const { removed, paused, limits, sentThisMinute, secondsLeftInMinute, stored, around } = one(rows);
    return { removed, paused, limits, sentThisMinute, secondsLeftInMinute, ...countsBefore(stored, around) };
  });
}

/** Expects the tasks' lock. */
export function lockSenders(tx: Tx, ids: string[]): Statement<unknown> {
  return tx.run(sql`
    select from participants where workspace_id = ${tx.workspaceId} and id = any(${list(ids)})
    ${forUpdate(tx, "participant", ids)}`);
}

const usingRate = (count: string): SQL =>
  fixed`rate_count = case when ${IN_RATE_WINDOW} then rate_count else 0 end + ${sql.raw(count)},
    rate_window_start = case when ${IN_RATE_WINDOW} then rate_window_start else clock_timestamp() end`;

const counted = mergedWrite(
  `id text, position bigint, "attendedBy" bigint, "unattendedCount" int, "helpCount" int`,
  (w, tx) => sql`
    update participants p set ${usingRate("last.sends")}, last_wrote = last.position, attended_by = last."attendedBy",
      unattended_count = last."unattendedCount", help_count = last."helpCount"
    from (select distinct on (id) *, count(*) over (partition by id) as sends from ${w} order by id, call desc) last
    where p.workspace_id = ${tx.workspaceId} and p.id = last.id`,
);

export function countSend(tx: Tx, id: string, position: number, counts: Counts): Statement<unknown> {
  const { attendedBy, unattendedCount, helpCount } = counts;
  return counted(tx, { id, position, attendedBy, unattendedCount, helpCount });
}

/** Brings an agent under the backstop. A read never waits for a send: it leaves a locked row to the next read. */
export function startCounting(tx: Tx, id: string): Statement<unknown> {
  return tx.run(sql`
    update participants set unattended_count = 0 where workspace_id = ${tx.workspaceId} and id = (
      select id from participants where workspace_id = ${tx.workspaceId} and id = ${id} and unattended_count is null
      ${SKIP_LOCKED})`);
}

/** Uses up the rate without a message. */
export function countAttempt(tx: Tx, id: string): Statement<unknown> {
  return tx.run(sql`update participants set ${usingRate("1")} where workspace_id = ${tx.workspaceId} and id = ${id}`);
}

/** An agent that makes another does not escape the backstop by it. */
export function inheritCounts(tx: Tx, id: string, makerId: string): Statement<unknown> {
  return tx.run(sql`
    update participants p set unattended_count = maker.unattended_count, help_count = maker.help_count, attended_by = maker.attended_by
    from participants maker
    where p.workspace_id = ${tx.workspaceId} and p.id = ${id}
      and maker.workspace_id = p.workspace_id and maker.id = ${makerId} and maker.owner_id = p.owner_id`);
}
