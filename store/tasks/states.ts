import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "../../domain/actor.js";
import type { Redacted } from "../../domain/ingest.js";
import { TaskState } from "../../domain/schemas/tasks.js";
import { isReadable } from "../channels/readable.js";
import type { Database } from "../database/database.js";
import { Flag, Int, list, type Statement, Text, Texts, type Tx, when } from "../database/queries.js";
import { nameOf } from "../members/views.js";
import { DEPENDENCIES, UNFINISHED } from "./views.js";

const TaskRow = z.object({
  id: Text,
  channelId: Text,
  authorId: Text,
  state: TaskState,
  assigneeId: Text.nullable(),
  holderId: Text.nullable(),
  claim: Int,
  attempts: Int,
  paths: Texts,
});
export type TaskRow = z.infer<typeof TaskRow>;

const ROW =
  sql.raw(`t.id, t.channel_id as "channelId", t.author_id as "authorId", t.state, t.assignee_id as "assigneeId",
  t.holder_id as "holderId", t.claim, t.attempts, t.paths`);

const IS_WAITING = sql`exists (select from ${DEPENDENCIES} where dependency.state <> 'done')`;
const own = (tx: Tx): SQL => sql`t.workspace_id = ${tx.workspaceId}`;

export function findTask(tx: Tx, id: string): Statement<TaskRow | undefined> {
  return tx.first(TaskRow, sql`select ${ROW} from tasks t where ${own(tx)} and t.id = ${id}`);
}

export interface TaskFields extends Pick<TaskRow, "id" | "channelId" | "authorId" | "assigneeId"> {
  state: "blocked" | "open";
  dependsOn: string[];
  paths: Redacted[];
  urgent: boolean;
  dueAt: string | null;
  wanted: boolean;
  grant?: { id: string; loopCap: number | null };
}

export function insertTask(tx: Tx, task: TaskFields): Statement<TaskRow> {
  return tx.one(
    TaskRow,
    sql`insert into tasks as t (workspace_id, id, channel_id, author_id, state, assignee_id, depends_on, paths, urgent, due_at,
        wanted, grant_id, loop_cap)
      values (${tx.workspaceId}, ${task.id}, ${task.channelId}, ${task.authorId}, ${task.state}, ${task.assigneeId},
        ${list(task.dependsOn)}, ${list(task.paths)}, ${task.urgent}, ${task.dueAt}, ${task.wanted}, ${task.grant?.id ?? null},
        ${task.grant?.loopCap ?? null})
      returning ${ROW}`,
  );
}

export interface OpenFilter {
  /** The taker's own tasks, or those that anyone may take. */
  assigned: boolean;
  channelId?: string;
  authorIds?: string[];
}

/** Open tasks in the taker's channels: urgent ones, then the soonest due, then the oldest. */
export function listOpen(
  tx: Tx,
  taker: Actor,
  filter: OpenFilter,
  offset: number,
  limit: number,
): Statement<TaskRow[]> {
  return tx.all(
    TaskRow,
    sql`select ${ROW} from tasks t
      where ${own(tx)} and t.state = 'open' and ${filter.assigned ? sql`t.assignee_id = ${taker.id}` : sql`t.assignee_id is null`}
        and t.channel_id = any(array(
          select c.id from memberships member join channels c on c.workspace_id = member.workspace_id and c.id = member.channel_id
          where member.workspace_id = ${tx.workspaceId} and member.participant_id = ${taker.id} and member.receive <> 'none'
            and c.archived_at is null and ${isReadable(taker)} ${when(filter.channelId, sql`and c.id = ${filter.channelId}`)}))
        ${when(filter.authorIds, sql`and array[t.author_id, coalesce(t.reopener_id, t.author_id)] <@ ${list(filter.authorIds ?? null)}::text[]`)}
      order by t.assignee_id, t.urgent desc, t.due_at, t.position offset ${offset} limit ${limit}`,
  );
}

const HeldPaths = z.object({ id: Text, channelId: Text, holder: Text, paths: Texts });
export type HeldPaths = z.infer<typeof HeldPaths>;

export function listHeldPaths(tx: Tx): Statement<HeldPaths[]> {
  return tx.all(
    HeldPaths,
    sql`select t.id, t.channel_id as "channelId", ${nameOf("t.holder_id")} as holder, t.paths from tasks t
      where ${own(tx)} and t.state = 'claimed' and t.paths <> '{}'`,
  );
}

export function markClaimed(tx: Tx, id: string, holderId: string, seconds: number): Statement<unknown> {
  return tx.run(sql`
    update tasks t set state = 'claimed', holder_id = ${holderId}, claim = claim + 1, lease_seconds = ${seconds},
      lease_ends_at = clock_timestamp() + interval '1 second' * ${seconds}, changed_at = clock_timestamp()
    where ${own(tx)} and id = ${id}`);
}

export function markRenewed(tx: Tx, id: string, seconds: number | undefined): Statement<unknown> {
  const length = sql`coalesce(${seconds ?? null}, lease_seconds)`;
  return tx.run(sql`
    update tasks t set lease_seconds = ${length}, lease_ends_at = clock_timestamp() + interval '1 second' * ${length}
    where ${own(tx)} and id = ${id}`);
}

/** Counts a reply in a task's thread. The holder's extends a lease that has not lapsed. */
export function noteReply(tx: Tx, id: string, writerId: string, fromAgent: boolean): Statement<unknown> {
  return tx.run(sql`
    update tasks t set agent_messages = case when ${fromAgent} then agent_messages + 1 else 0 end,
      lease_ends_at = case when holder_id = ${writerId} and lease_ends_at > clock_timestamp()
        then clock_timestamp() + interval '1 second' * lease_seconds else lease_ends_at end
    where ${own(tx)} and id = ${id}`);
}

export function markReopened(tx: Tx, id: string, reopenerId: string): Statement<unknown> {
  return tx.run(sql`update tasks t set reopener_id = ${reopenerId} where ${own(tx)} and id = ${id}`);
}

export interface Move {
  /** An "open" task that has a dependency to wait for becomes "blocked". */
  state: "open" | "done" | "failed" | "cancelled";
  attempts?: number;
  result?: { id: string; bundleId?: string };
}

/** Leaves the task without a holder. */
export function moveTask(tx: Tx, id: string, { state, attempts, result }: Move): Statement<TaskRow> {
  return tx.one(
    TaskRow,
    sql`update tasks t set state = case when ${state === "open"} and ${IS_WAITING} then 'blocked' else ${state} end,
        holder_id = null, lease_ends_at = null, attempts = coalesce(${attempts ?? null}, attempts), changed_at = clock_timestamp()
        ${when(result, sql`, result_id = ${result?.id}, bundle_id = ${result?.bundleId ?? null}`)}
      where ${own(tx)} and id = ${id} returning ${ROW}`,
  );
}

/** Opens the blocked tasks that this one was the last to hold up, or blocks again the open ones that need it. */
export function updateDependants(tx: Tx, id: string, isDone: boolean): Statement<TaskRow[]> {
  const [from, to] = isDone ? [sql`'blocked'`, sql`'open'`] : [sql`'open'`, sql`'blocked'`];
  return tx.all(
    TaskRow,
    sql`update tasks t set state = ${to}, changed_at = clock_timestamp()
      where ${own(tx)} and t.state = ${from} and ${id} = any(t.depends_on) and ${IS_WAITING} <> ${isDone} returning ${ROW}`,
  );
}

export function listDependants(tx: Tx, id: string, state: "blocked" | "claimed"): Statement<TaskRow[]> {
  return tx.all(
    TaskRow,
    sql`select ${ROW} from tasks t where ${own(tx)} and t.state = ${state} and ${id} = any(t.depends_on) order by position`,
  );
}

export function listLapsed(tx: Tx): Statement<TaskRow[]> {
  return tx.all(TaskRow, sql`select ${ROW} from tasks t where ${hasLapsed(tx)}`);
}

export function anyLapsed(tx: Tx): Statement<boolean> {
  return tx.exists(sql`select from tasks t where ${hasLapsed(tx)}`);
}

function hasLapsed(tx: Tx): SQL {
  return sql`${own(tx)} and t.state = 'claimed' and t.lease_ends_at <= clock_timestamp()`;
}

/** Returns each overdue task once. */
export function markOverdue(tx: Tx): Statement<TaskRow[]> {
  return tx.all(
    TaskRow,
    sql`update tasks t set overdue_told = true
      where ${own(tx)} and not t.overdue_told and t.due_at <= statement_timestamp() and ${UNFINISHED} returning ${ROW}`,
  );
}

const Clocks = TaskRow.pick({ state: true, attempts: true, holderId: true }).extend({
  leaseMs: z.number().nullable(),
  dueMs: z.number().nullable(),
  unfinished: Flag,
});

/** How long until the lease ends and until the task is due, by the database's clock. */
export function readClocks(tx: Tx, id: string): Statement<z.infer<typeof Clocks> | undefined> {
  const msUntil = (time: string): SQL => sql.raw(`(extract(epoch from ${time} - clock_timestamp()) * 1000)::float8`);
  return tx.first(
    Clocks,
    sql`select state, attempts, holder_id as "holderId", ${UNFINISHED} as unfinished, ${msUntil("lease_ends_at")} as "leaseMs",
        case when not overdue_told then ${msUntil("due_at")} end as "dueMs"
      from tasks t where ${own(tx)} and id = ${id}`,
  );
}

export function listWorkspacesWithLateTasks(db: Database): Statement<string[]> {
  return db.acrossWorkspaces.all(Text, sql`select * from workspaces_with_late_tasks()`);
}

function hasLeft(tx: Tx, column: string, channelIds: string[]): SQL {
  const id = sql.raw(column);
  return sql`${own(tx)} and t.channel_id = any(${list(channelIds)}) and ${id} is not null and not exists (
    select from memberships where workspace_id = t.workspace_id and channel_id = t.channel_id and participant_id = ${id})`;
}

/** Drops each assignee who is no longer in these channels. */
export function unassignLeavers(tx: Tx, channelIds: string[]): Statement<TaskRow[]> {
  return tx.all(
    TaskRow,
    sql`update tasks t set assignee_id = null
      where t.state in ('blocked', 'open', 'claimed', 'failed') and ${hasLeft(tx, "t.assignee_id", channelIds)} returning ${ROW}`,
  );
}

export function listHeldByLeavers(tx: Tx, channelIds: string[]): Statement<TaskRow[]> {
  return tx.all(
    TaskRow,
    sql`select ${ROW} from tasks t where t.state = 'claimed' and ${hasLeft(tx, "t.holder_id", channelIds)}`,
  );
}

/** Erases what a task keeps of a retracted message: its own paths, or a bundle as its result. */
export function eraseFromTask(tx: Tx, id: string, messageId: string): Statement<unknown> {
  return tx.run(sql`
    update tasks t set paths = case when id = ${messageId} then '{}' else paths end, bundle_id = nullif(bundle_id, ${messageId})
    where ${own(tx)} and id = ${id}`);
}
