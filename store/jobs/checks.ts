import { sql } from "drizzle-orm";
import type { Redacted } from "../../domain/ingest.js";
import { ERASED_LOG } from "../../domain/runs/log-text.js";
import type { Page, PageQuery } from "../../domain/schemas/common.js";
import { type Check, CheckWithOutput } from "../../domain/schemas/timeline.js";
import { readPage } from "../database/paging.js";
import { fixed, isoTime, list, type Statement, type Tx } from "../database/queries.js";

// For the check aliased `c`.

/** It is read from the landing lease, so that nothing has to come by and close the check. */
const IS_LOST = sql.raw(`(c.ended_at is null and (
  not exists (select from jobs where workspace_id = c.workspace_id and id = c.job_id
    and lander = c.lander and lander_until > now() and ended_at is null)
  or exists (select from job_checks where workspace_id = c.workspace_id and job_id = c.job_id and started_at > c.started_at)))`);

export const CHECK_VIEW = fixed`jsonb_build_object('id', c.id, 'kind', c.kind, 'commit', c.commit, 'taskIds', c.task_ids,
  'startedAt', ${isoTime("c.started_at")},
  'endedAt', case when ${IS_LOST} then ${isoTime("c.started_at")} else ${isoTime("c.ended_at")} end,
  'outcome', case when ${IS_LOST} then 'lost' else c.outcome end)`;

const WITH_OUTPUT = fixed`${CHECK_VIEW} || jsonb_build_object('output', c.output)`;

interface CheckFields extends Pick<Check, "id" | "kind" | "commit" | "taskIds"> {
  jobId: string;
  lander: string;
  tookMs: number;
  outcome: "passed" | "failed" | null;
  output: Redacted | null;
}

/** A check's start and its end may come in either order, and more than once. */
export function saveCheck(tx: Tx, check: CheckFields): Statement<unknown> {
  const { jobId, id, lander, kind, commit, taskIds, tookMs, outcome, output } = check;
  return tx.run(sql`
    insert into job_checks as c (workspace_id, job_id, id, lander, kind, commit, task_ids, started_at, ended_at, outcome, output)
    values (${tx.workspaceId}, ${jobId}, ${id}, ${lander}, ${kind}, ${commit}, ${list(taskIds)},
      now() - interval '1 millisecond' * ${tookMs}, case when ${outcome}::text is not null then now() end, ${outcome}, ${output})
    on conflict (workspace_id, job_id, id) do update
      set ended_at = excluded.ended_at, outcome = excluded.outcome, output = coalesce(c.output, excluded.output)
      where c.ended_at is null and c.lander = excluded.lander`);
}

export function findCheck(tx: Tx, jobId: string, id: string): Statement<CheckWithOutput | undefined> {
  return tx.first(
    CheckWithOutput,
    sql`select ${WITH_OUTPUT} from job_checks c
      where c.workspace_id = ${tx.workspaceId} and c.job_id = ${jobId} and c.id = ${id}`,
  );
}

export function listChecks(tx: Tx, jobId: string, { cursor = 0, limit }: PageQuery): Statement<Page<CheckWithOutput>> {
  const query = sql`
    select position, ${WITH_OUTPUT} as item from (
      select *, row_number() over (order by started_at, id) as position from job_checks
      where workspace_id = ${tx.workspaceId} and job_id = ${jobId}) c
    where position > ${cursor} order by position limit ${limit + 1}`;
  return readPage(tx, CheckWithOutput, limit, query);
}

/** A failed check's output is also a message of this thread. So a retraction there erases that of the thread's checks. */
export function eraseCheckOutputs(tx: Tx, threadId: string): Statement<unknown> {
  const own = sql`workspace_id = ${tx.workspaceId}`;
  return tx.run(sql`
    update job_checks set output = ${ERASED_LOG}
    where ${own} and job_id = (select job_id from tasks where ${own} and id = ${threadId})
      and (job_id = ${threadId} or ${threadId} = any(task_ids))`);
}
