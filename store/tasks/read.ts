import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "../../domain/actor.js";
import type { Page, PageQuery } from "../../domain/schemas/common.js";
import { StuckTask } from "../../domain/schemas/digest.js";
import { type Task, TaskState } from "../../domain/schemas/tasks.js";
import { ENDED, GIVEN_UP, NOT_ENDED, UNFINISHED } from "../../domain/tasks/states.js";
import { readableChannelIds } from "../channels/readable.js";
import { readPage } from "../database/paging.js";
import { Flag, Int, list, type Statement, type Tx, when } from "../database/queries.js";
import { holdingUp, isKnownTo, stateIn, TaskView, taskView, WHOLE_VIEW } from "./views.js";

export function readTask(tx: Tx, reader: Actor, id: string): Statement<Task> {
  return tx.one(
    TaskView,
    sql`select ${taskView(reader)} from tasks t where t.workspace_id = ${tx.workspaceId} and t.id = ${id}`,
  );
}

/** The task that plans a job is no part of its work, and is listed only once it has failed. */
function readable(tx: Tx, reader: Actor, channelId: string | undefined): SQL {
  return sql`from tasks t where t.workspace_id = ${tx.workspaceId} and t.channel_id = any(${readableChannelIds(reader)})
    and (t.role = 'work' or t.state = 'failed')
    ${when(channelId, sql`and t.channel_id = ${channelId}`)}`;
}

export interface TaskQuery extends PageQuery {
  channelId?: string;
  jobId?: string;
  states?: TaskState[];
  /** Only those that the reader holds or is assigned. */
  own?: boolean;
  /** Only those that came into their state at this time or later. */
  since?: string;
}

/** Oldest first. */
export function listTasks(tx: Tx, reader: Actor, query: TaskQuery): Statement<Page<Task>> {
  const { channelId, jobId, states, own, since, cursor = 0, limit } = query;
  const from = sql`${readable(tx, reader, channelId)} and t.position > ${cursor} ${when(jobId, sql`and t.job_id = ${jobId}`)}
    ${when(since, sql`and t.changed_at >= ${since}`)} ${when(own, sql`and ${reader.id} in (t.holder_id, t.assignee_id)`)}`;
  const first = sql`order by t.position limit ${limit + 1}`;
  // State by state, and in the order of that index, so that finished tasks are not walked through to find the others.
  const inState = sql`and t.state = any(array[asked]) order by t.state, t.position limit ${limit + 1}`;
  const found = states
    ? sql`select t.* from unnest(${list(states)}::text[]) asked, lateral (select t.* ${from} ${inState}) t ${first}`
    : sql`select t.* ${from} ${first}`;
  return readPage(
    tx,
    TaskView,
    limit,
    sql`select t.position, ${taskView(reader)} as item from (${found}) t order by t.position`,
  );
}

export function readTasks(tx: Tx, reader: Actor, ids: string[]): Statement<Task[]> {
  return tx.all(
    TaskView,
    sql`select ${taskView(reader)} from tasks t
      where t.workspace_id = ${tx.workspaceId} and t.id = any(${list(ids)}) order by t.position`,
  );
}

/** The tasks of the plan whose first task this is. */
export function readPlan(tx: Tx, reader: Actor, firstId: string): Statement<Task[]> {
  return tx.all(
    TaskView,
    sql`select ${taskView(reader)} from tasks t where t.workspace_id = ${tx.workspaceId} and t.plan_id = ${firstId}
      and t.position >= (select position from tasks where workspace_id = ${tx.workspaceId} and id = ${firstId}) order by t.position`,
  );
}

/** With the one that plans it. They depend only on each other, so whoever may read the job may read all of this. */
export function readTasksOfJob(tx: Tx, jobId: string): Statement<Task[]> {
  return tx.all(
    TaskView,
    sql`select ${WHOLE_VIEW} from tasks t where t.workspace_id = ${tx.workspaceId} and t.job_id = ${jobId} order by t.position`,
  );
}

/** These tasks, and the unfinished ones that depend on them. */
export function listWithDependants(tx: Tx, reader: Actor, ids: string[]): Statement<Task[]> {
  const from = readable(tx, reader, undefined);
  return tx.all(
    TaskView,
    sql`select ${taskView(reader)} from (select t.* ${from} and t.id = any(${list(ids)})
      union select t.* ${from} and ${stateIn(UNFINISHED)} and (t.depends_on && ${list(ids)}::text[] or t.after_all)) t order by t.position`,
  );
}

const UNCLAIMED_MINUTES = 30;

const Count = z.object({ state: TaskState, count: Int });

/** Done and cancelled tasks count from `since` on. */
export function countTasks(
  tx: Tx,
  reader: Actor,
  since: string,
  channelId?: string,
): Statement<z.infer<typeof Count>[]> {
  const from = readable(tx, reader, channelId);
  return tx.all(
    Count,
    sql`select state, count(*) ${from} and ${stateIn(NOT_ENDED)} group by state
      union all select state, count(*) ${from} and ${stateIn(ENDED)} and t.changed_at >= ${since} group by state`,
  );
}

export function listDone(tx: Tx, reader: Actor, since: string, limit: number, channelId?: string): Statement<Task[]> {
  return tx.all(
    TaskView,
    sql`select ${taskView(reader)} from (
      select t.* ${readable(tx, reader, channelId)} and t.state = 'done' and t.changed_at >= ${since}
      order by t.changed_at desc limit ${limit}) t order by t.changed_at desc`,
  );
}

const Troubled = z.object({
  task: TaskView,
  why: StuckTask.shape.why.nullable(),
  /** The reader wrote it, owns its author or gave the grant or the job. */
  theirs: Flag,
  /** It waits for a task that was cancelled. */
  stranded: Flag,
});
export type Troubled = z.infer<typeof Troubled>;

/** Failed tasks, or unfinished ones that are stuck. The reader's own come first. */
export function listTroubled(
  tx: Tx,
  reader: Actor,
  which: "failed" | "stuck",
  limit: number,
  channelId?: string,
): Statement<Troubled[]> {
  const waitsFor = (states: readonly TaskState[]): SQL => sql`(t.state = 'blocked' and exists (
    select from (${holdingUp("t")}) dependency where ${stateIn(states, "dependency")} and ${isKnownTo(reader)}))`;
  return tx.all(
    Troubled,
    sql`select ${taskView(reader)} as task, why, theirs, stranded from (
        select t.*, ${waitsFor(["cancelled"])} as stranded,
          case when ${waitsFor(GIVEN_UP)} then 'dependency' when t.due_at < now() then 'overdue'
            when t.state = 'open' and t.job_id is null and t.changed_at < now() - interval '1 minute' * ${UNCLAIMED_MINUTES} then 'unclaimed' end as why,
          coalesce(${reader.id} in (t.author_id,
            (select owner_id from participants where workspace_id = t.workspace_id and id = t.author_id),
            (select author_id from jobs where workspace_id = t.workspace_id and id = t.job_id),
            (select by_id from grants where workspace_id = t.workspace_id and id = t.grant_id)), false) as theirs
        ${readable(tx, reader, channelId)} and ${which === "failed" ? sql`t.state = 'failed'` : stateIn(UNFINISHED)}) t
      where ${which === "failed"} or why is not null
      order by theirs desc, stranded desc, t.changed_at desc limit ${limit}`,
  );
}
