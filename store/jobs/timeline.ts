import { type SQL, sql } from "drizzle-orm";
import { LIMITS } from "../../domain/limits.js";
import type { Page, PageQuery } from "../../domain/schemas/common.js";
import { Timeline, Wait } from "../../domain/schemas/timeline.js";
import { readPage } from "../database/paging.js";
import { isoTime, type Statement, type Tx, when } from "../database/queries.js";
import { RUN_TIMES, WITH_TASK } from "../runs/runs.js";
import { CHECK_VIEW } from "./checks.js";

const WAIT_VIEW = sql`json_build_object('id', w.position::text, 'kind', w.kind, 'taskId', w.task_id, 'outcome', w.outcome,
  'startedAt', ${isoTime("w.started_at")}, 'endedAt', ${isoTime("w.ended_at")}, 'commit', w.commit, 'bundleId', w.bundle_id)`;

/** With `since`, only what had not ended by then. Whoever may read the job may read all of this. */
export function readTimeline(tx: Tx, jobId: string, since?: string): Statement<Timeline> {
  const most = LIMITS.timelineItems;
  const latest = (item: SQL, from: SQL, alias: string, order: string): SQL => {
    const row = sql.raw(alias);
    return sql`select ${item} as item, row_number() over (order by ${sql.raw(order)}) as age from ${from}
      where ${row}.workspace_id = ${tx.workspaceId} and ${row}.job_id = ${jobId}
        ${when(since, sql`and coalesce(${row}.ended_at >= ${since}, true)`)}
      order by ${sql.raw(order)} limit ${most + 1}`;
  };
  const listed = (name: string): SQL =>
    sql`array(select item from ${sql.raw(name)} where age <= ${most} order by age desc)`;
  const run = sql`json_build_object('id', r.id, 'taskId', r.task_id, 'agentId', r.agent_id, 'role', r.role, ${RUN_TIMES},
    'tool', r.tool, 'costUsd', r.cost_usd, 'tokens', coalesce(r.input_tokens, 0) + coalesce(r.output_tokens, 0))`;
  return tx.one(
    Timeline,
    sql`with ran as (${latest(run, WITH_TASK, "r", "r.position desc")}),
        checked as (${latest(CHECK_VIEW, sql`job_checks c`, "c", "c.started_at desc")}),
        waited as (${latest(WAIT_VIEW, sql`job_waits w`, "w", "w.ended_at desc, w.position desc")})
      select ${isoTime("now()")} as now, ${listed("ran")} as runs, ${listed("checked")} as checks, ${listed("waited")} as waits,
        array(select json_build_object('id', id, 'name', name, 'machine', machine) from participants
          where workspace_id = ${tx.workspaceId} and id in (select item->>'agentId' from ran) order by position) as workers,
        exists (select from (select age from ran union all select age from checked union all select age from waited) every_one
          where age > ${most}) as "isCut"`,
  );
}

export function listWaits(tx: Tx, jobId: string, { cursor = 0, limit }: PageQuery): Statement<Page<Wait>> {
  const query = sql`
    select w.position, ${WAIT_VIEW} as item from job_waits w
    where w.workspace_id = ${tx.workspaceId} and w.job_id = ${jobId} and w.position > ${cursor}
    order by w.position limit ${limit + 1}`;
  return readPage(tx, Wait, limit, query);
}
