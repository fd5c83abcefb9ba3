import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "../../domain/actor.js";
import { RetentionPreview } from "../../domain/schemas/workspaces.js";
import { NOT_ENDED } from "../../domain/tasks/states.js";
import { readableChannelIds } from "../channels/readable.js";
import type { Database } from "../database/database.js";
import { Flag, Int, inOrder, list, type Statement, Text, type Tx } from "../database/queries.js";
import { stateIn } from "../tasks/views.js";

export function listWorkspacesWithRetention(db: Database): Statement<string[]> {
  return db.acrossWorkspaces.all(Text, sql`select workspaces_with_retention()`);
}

const cutoff = (days: number): SQL => sql`(now() - interval '1 day' * ${days})`;

const HERE = sql.raw("workspace_id = root.workspace_id");

/** Whether the entry aliased `e` is pending for someone who is still there. */
const IS_PENDING = sql.raw(`(e.acked_at is null and exists (
  select from participants where workspace_id = e.workspace_id and id = e.recipient_id and removed_at is null))`);

/** Whether nothing has been written for so long in the thread whose first message is aliased `root`. */
function isQuiet(days: number): SQL {
  return sql`(select created_at from messages where ${HERE} and thread_id = root.id order by seq desc limit 1) < ${cutoff(days)}`;
}

/** Whether something in that thread is still waiting for someone. */
function isNeeded(tx: Tx, days: number): SQL {
  const isRecent = (time: string): SQL => sql`coalesce(${sql.raw(time)} >= ${cutoff(days)}, true)`;
  return sql`(exists (
      select from (
        select id from messages where ${HERE} and thread_id = root.id
        union all select id from notices where ${HERE} and thread_id = root.id) item
      where (select true from inbox_entries e where ${HERE} and item_id = item.id and ${IS_PENDING} limit 1)
        or (select true from outbox where ${HERE} and ladder_of = item.id)
        or (select ends_at > now() from grants where ${HERE} and id = item.id))
    or exists (select from question_shortlist where ${HERE} and thread_id = root.id)
    or exists (select from hosted_turns where ${HERE} and thread_id = root.id)
    or exists (select from tasks t where ${HERE} and id = root.id and (${stateIn(NOT_ENDED)} or ${isRecent("changed_at")}
      or exists (select from jobs where ${HERE} and id = t.job_id and ${isRecent("ended_at")})
      or (t.role = 'plan' and exists (select from tasks where ${HERE} and job_id = t.id and id <> t.id))))
    or root.id in (
      select unnest(depends_on) from tasks t where workspace_id = ${tx.workspaceId} and ${stateIn(NOT_ENDED)}
      union select thread_id from stops where workspace_id = ${tx.workspaceId} and thread_id is not null
      union select to_thread_id from stops where workspace_id = ${tx.workspaceId} and to_thread_id is not null))`;
}

/** What a retention of so many days would remove now, from the channels that the reader may read. */
export function previewRetention(tx: Tx, reader: Actor, days: number): Statement<RetentionPreview> {
  return tx.one(
    RetentionPreview,
    sql`with quiet as materialized (
        select workspace_id, id, ${isNeeded(tx, days)} as needed from messages root
        where workspace_id = ${tx.workspaceId} and id = thread_id and created_at < ${cutoff(days)}
          and channel_id = any(${readableChannelIds(reader)}) and ${isQuiet(days)})
      select ${days}::int as days, count(*) filter (where m.id = root.id) as threads, count(*) as messages,
        count(m.bundle_id) as bundles, (select count(*) from quiet where needed) as "keptThreads",
        coalesce(sum((select sum(bytes) from bundle_files where ${HERE} and bundle_id = m.bundle_id)), 0)::bigint as "bundleBytes"
      from quiet root, lateral (select id, bundle_id from messages where ${HERE} and thread_id = root.id offset 0) m
      where not needed`,
  );
}

const Passed = z.object({ id: Text, channelId: Text, position: Int, isOld: Flag, expired: Flag });

/** The next messages in order. `expired` marks the first of each thread that can go. */
export function scanMessages(tx: Tx, days: number, after: number, count: number): Statement<z.infer<typeof Passed>[]> {
  return tx.all(
    Passed,
    sql`select id, channel_id as "channelId", position, created_at < ${cutoff(days)} as "isOld",
        case when id = thread_id and ${isQuiet(days)} then not ${isNeeded(tx, days)} else false end as expired
      from (
        select * from messages where workspace_id = ${tx.workspaceId} and position > ${after} order by position limit ${count}) root
      order by position`,
  );
}

/** Deletes those of the threads that can still go, with all that hangs on them. Expects the tasks' and channels' locks. */
export function deleteThreads(tx: Tx, days: number, threadIds: string[]): Statement<number> {
  const own = sql`workspace_id = ${tx.workspaceId}`;
  return tx.one(
    Int,
    sql`with threads as materialized (
        select id from messages root
        where ${own} and id = any(${list(threadIds)}) and ${isQuiet(days)} and not ${isNeeded(tx, days)}
      ), gone as (
        delete from messages where ${own} and thread_id = any(array(table threads)) returning id, bundle_id
      ), told as (
        delete from notices where ${own} and thread_id = any(array(table threads)) returning id
      ), ${deletingEntries(tx, sql`select id from gone union all select id from told`)},
      bundles as (delete from bundles where ${own} and id = any(array(select bundle_id from gone where bundle_id is not null))),
      grants as (delete from grants where ${own} and id = any(array(select id from gone))),
      tasks_gone as (delete from tasks where ${own} and id = any(array(table threads))),
      outputs as (
        update job_checks set output = null where ${own} and task_ids && array(table threads)
          and job_id = any(array(select job_id from tasks where ${own} and id = any(array(table threads))))),
      jobs as (delete from jobs where ${own} and id = any(array(table threads))),
      leases as (delete from thread_leases where ${own} and thread_id = any(array(table threads)))
      select count(*) from gone`,
  );
}

function deletingEntries(tx: Tx, itemIds: SQL): SQL {
  return sql`entries as (
      delete from inbox_entries where workspace_id = ${tx.workspaceId} and item_id = any(array(${itemIds})) returning recipient_id, id
    ), attempts as (
      delete from webhook_attempts where ctid = any(array(
        select attempt.ctid from entries, lateral (
          select ctid from webhook_attempts
          where workspace_id = ${tx.workspaceId} and recipient_id = entries.recipient_id and entry_id = entries.id offset 0) attempt)))`;
}

/** Deletes old acknowledged notices that belong to no thread, and old audit rows of traffic. True if there may be more. */
export async function deleteLooseEnds(tx: Tx, days: number, count: number): Promise<boolean> {
  const counts = await inOrder(
    tx.one(
      Int,
      sql`with told as (
          delete from notices where workspace_id = ${tx.workspaceId} and id = any(array(
            select id from notices n where workspace_id = ${tx.workspaceId} and thread_id is null
              and (select true from inbox_entries e where workspace_id = n.workspace_id and item_id = n.id
                and (${IS_PENDING} or created_at >= ${cutoff(days)})) is null
              and not exists (select from stops where workspace_id = n.workspace_id and notice_key = n.key)
            limit ${count}))
          returning id
        ), ${deletingEntries(tx, sql`table told`)}
        select count(*) from told`,
    ),
    tx.one(Int, sql`select expire_audit(${count})`),
  );
  return counts.some((deleted) => deleted >= count);
}
