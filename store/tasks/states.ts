import { type SQL, sql } from "drizzle-orm";
import type { Redacted } from "../../domain/ingest.js";
import type { Life } from "../../domain/tasks/life.js";
import { NOT_ENDED, type TaskState } from "../../domain/tasks/states.js";
import { list, records, type Statement, type Tx, when } from "../database/queries.js";
import { IS_HELD_UP, own, ROW, TaskRow } from "./rows.js";
import { stateIn } from "./views.js";

// Every change here expects the tasks' lock.

export function findTask(tx: Tx, id: string): Statement<TaskRow | undefined> {
  return tx.first(TaskRow, sql`select ${ROW} from tasks t where ${own(tx)} and t.id = ${id}`);
}

export function findTasks(tx: Tx, ids: string[]): Statement<TaskRow[]> {
  return tx.all(
    TaskRow,
    sql`select ${ROW} from unnest(${list(ids)}::text[]) asked,
      lateral (select * from tasks t where ${own(tx)} and t.id = asked offset 0) t`,
  );
}

export interface TaskFields extends Pick<TaskRow, "id" | "channelId" | "authorId"> {
  role?: TaskRow["role"];
  jobId?: string;
  assigneeId?: string;
  dependsOn?: string[];
  paths?: Redacted[];
  urgent?: boolean;
  dueAt?: string;
  needsApproval?: boolean;
  wanted: boolean;
  grantId?: string;
  loopCap?: number | null;
  planId?: string | null;
  stage?: number;
  afterAll?: boolean;
  preambleId?: string | null;
  revertsId?: string;
  revertsCommit?: string;
}

/** In the order given, and all blocked: whether one is depends on the others being there. */
export function insertTasks(tx: Tx, tasks: TaskFields[]): Statement<unknown> {
  const defaults = {
    role: "work",
    dependsOn: [],
    paths: [],
    urgent: false,
    needsApproval: false,
    stage: 0,
    afterAll: false,
  };
  const given = (task: TaskFields): object =>
    Object.fromEntries(Object.entries(task).filter(([, value]) => value !== undefined));
  const columns = `id text, "channelId" text, "authorId" text, role text, "jobId" text, "assigneeId" text, "dependsOn" text[],
    paths text[], urgent boolean, "dueAt" timestamptz, "needsApproval" boolean, wanted boolean, "grantId" text, "loopCap" int,
    "planId" text, stage int, "afterAll" boolean, "preambleId" text, "revertsId" text, "revertsCommit" text`;
  return tx.run(sql`
    insert into tasks (workspace_id, state, id, channel_id, author_id, role, job_id, assignee_id, depends_on, paths, urgent,
      due_at, needs_approval, wanted, grant_id, loop_cap, plan_id, stage, after_all, preamble_id, reverts_id, reverts_commit)
    select ${tx.workspaceId}, 'blocked', new.*
    from ${records(
      tasks.map((task) => ({ ...defaults, ...given(task) })),
      "new",
      columns,
    )}`);
}

/** Stores what `step` made of these tasks. Only a claimed one keeps its holder. */
export function saveLives(tx: Tx, lives: Life[]): Statement<unknown> {
  const columns = `id text, state text, cause jsonb, attempts int, runs int, "needsApproval" boolean, "questionId" text,
    "resultId" text, commit text, "pendingCommit" text`;
  return tx.run(sql`
    update tasks t set state = life.state, cause = life.cause, attempts = life.attempts, runs = life.runs,
      needs_approval = life."needsApproval", question_id = life."questionId", commit = life.commit,
      pending_commit = life."pendingCommit", result_id = life."resultId",
      bundle_id = case when life."resultId" is not null then t.bundle_id end,
      holder_id = case when life.state = 'claimed' then t.holder_id end,
      lease_ends_at = case when life.state = 'claimed' then t.lease_ends_at end,
      changed_at = case when life.state = t.state then t.changed_at else clock_timestamp() end
    from ${records(lives, "life", columns)}
    where ${own(tx)} and t.id = any(${list(lives.map(({ id }) => id))}) and t.id = life.id`);
}

/** Without `bundleId`, its bundle stays. */
export function markResult(tx: Tx, id: string, resultId: string, bundleId?: string | null): Statement<unknown> {
  return tx.run(sql`update tasks t set result_id = ${resultId} ${when(bundleId !== undefined, sql`, bundle_id = ${bundleId}`)}
    where ${own(tx)} and id = ${id}`);
}

/** The bundle's message is the result too, unless this claim has given one. */
export function markBundle(tx: Tx, id: string, bundleId: string): Statement<unknown> {
  return tx.run(sql`
    update tasks t set bundle_id = ${bundleId}, result_id = case when said <> 'refused' then result_id else ${bundleId} end
    where ${own(tx)} and id = ${id}`);
}

/** An earlier run's diff must not pass for that of this commit. */
export function dropOtherBundle(tx: Tx, id: string, commit: string): Statement<unknown> {
  return tx.run(sql`update tasks t set bundle_id = null where ${own(tx)} and id = ${id} and bundle_id is not null
    and not exists (select from bundles where workspace_id = t.workspace_id and id = t.bundle_id and git->>'commit' = ${commit})`);
}

export function markSaid(tx: Tx, id: string, said: TaskRow["said"]): Statement<unknown> {
  return tx.run(sql`update tasks t set said = ${said} where ${own(tx)} and id = ${id}`);
}

export function markReopened(tx: Tx, id: string, reopenerId: string): Statement<unknown> {
  return tx.run(sql`update tasks t set reopener_id = ${reopenerId} where ${own(tx)} and id = ${id}`);
}

/** What is absent stays. New dependencies replace "after all" too. */
export function changeTask(
  tx: Tx,
  id: string,
  { textId, dependsOn, paths }: { textId?: string; dependsOn?: string[]; paths?: Redacted[] },
): Statement<unknown> {
  return tx.run(sql`
    update tasks t set text_id = coalesce(${textId ?? null}, text_id), paths = coalesce(${list(paths ?? null)}, paths),
      glob_in_way = case when ${paths === undefined} then glob_in_way end,
      depends_on = coalesce(${list(dependsOn ?? null)}, depends_on), after_all = after_all and ${dependsOn === undefined}
    where ${own(tx)} and id = ${id}`);
}

/** Those in these states that come after this task; with `heldUp`, only those that are, or are not, held up now. */
export function listDependants(
  tx: Tx,
  { id, planId, stage }: TaskRow,
  states: TaskState[],
  heldUp?: boolean,
): Statement<TaskRow[]> {
  return tx.all(
    TaskRow,
    sql`select ${ROW} from (select * from tasks t where ${own(tx)} and ${stateIn(states)}
        and (${id} = any(t.depends_on) or (t.after_all and t.plan_id = ${planId} and t.stage > ${stage})) offset 0) t
      ${when(heldUp !== undefined, sql`where ${IS_HELD_UP} = ${heldUp}`)} order by position`,
  );
}

/** Whether any of these tasks is the one with this id, or comes after it, directly or not. */
export function anyComesAfter(tx: Tx, ids: string[], id: string): Statement<boolean> {
  return tx.exists(sql`
    with recursive before (id) as (
      select unnest(${list(ids)}::text[])
      union select earlier.id from before join tasks t on ${own(tx)} and t.id = before.id, lateral (
        select unnest(t.depends_on) as id
        union all select id from tasks
          where t.after_all and workspace_id = t.workspace_id and plan_id = t.plan_id and stage < t.stage) earlier)
    select from before where id = ${id} limit 1`);
}

/** With the task that plans it. */
export function listOfJob(tx: Tx, jobId: string, states: readonly TaskState[]): Statement<TaskRow[]> {
  return tx.all(
    TaskRow,
    sql`select ${ROW} from tasks t where ${own(tx)} and t.job_id = ${jobId} and ${stateIn(states)} order by position`,
  );
}

/** The tasks of the plan that was stored last for a job, and that its own task wrote or brought. */
export function listLastPlanned(tx: Tx, jobId: string): Statement<TaskRow[]> {
  return tx.all(
    TaskRow,
    sql`select ${ROW} from tasks t where ${own(tx)} and t.job_id = ${jobId}
      and t.plan_id = (select last_plan_id from jobs where workspace_id = ${tx.workspaceId} and id = ${jobId})`,
  );
}

export function listHeldBy(tx: Tx, holderIds: string[]): Statement<TaskRow[]> {
  return tx.all(
    TaskRow,
    sql`select ${ROW} from tasks t where ${own(tx)} and t.state = 'claimed' and t.holder_id = any(${list(holderIds)})`,
  );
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
      where ${stateIn(NOT_ENDED)} and ${hasLeft(tx, "t.assignee_id", channelIds)} returning ${ROW}`,
  );
}

export function listHeldByLeavers(tx: Tx, channelIds: string[]): Statement<TaskRow[]> {
  return tx.all(
    TaskRow,
    sql`select ${ROW} from tasks t where t.state = 'claimed' and ${hasLeft(tx, "t.holder_id", channelIds)}`,
  );
}

/** Erases what a task keeps of a retracted message: its own paths, an edit, or a bundle as its result. */
export function eraseFromTask(tx: Tx, id: string, messageId: string): Statement<unknown> {
  return tx.run(sql`
    update tasks t set paths = case when id = ${messageId} then '{}' else paths end, bundle_id = nullif(bundle_id, ${messageId}),
      text_id = case when ${messageId} not in (id, text_id) then text_id end, glob_in_way = case when id <> ${messageId} then glob_in_way end
    where ${own(tx)} and id = ${id}`);
}
