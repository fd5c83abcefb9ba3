import { sql } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "../../domain/actor.js";
import type { Redacted } from "../../domain/ingest.js";
import { RUN_SILENCE_SECONDS } from "../../domain/runs/limits.js";
import type { Figures } from "../../domain/runs/spending.js";
import type { Page, PageQuery } from "../../domain/schemas/common.js";
import { Run, type RunEnding, type RunRole, Spending } from "../../domain/schemas/runs.js";
import { mayRead, readableChannelIds } from "../channels/readable.js";
import { readPage } from "../database/paging.js";
import { Flag, fixed, Int, isoTime, list, type Statement, Text, type Tx, when } from "../database/queries.js";
import { participantView } from "../members/views.js";

/** For the run `r` of the task `t`. It is read from the claim, so that nothing has to come by and close the run. */
const IS_LOST = sql.raw(`(r.ended_at is null and (t.claim > r.claim
  or (not (t.state = 'claimed' and t.lease_ends_at > now()) and r.seen_at < now() - interval '${RUN_SILENCE_SECONDS} s')))`);

export const WITH_TASK = sql.raw("runs r join tasks t on t.workspace_id = r.workspace_id and t.id = r.task_id");

/** Fields of a JSON object. */
export const RUN_TIMES = fixed`'startedAt', ${isoTime("r.started_at")},
  'endedAt', case when ${IS_LOST} then ${isoTime("r.seen_at")} else ${isoTime("r.ended_at")} end,
  'outcome', case when ${IS_LOST} then 'lost' else r.outcome end`;

const RUN_VIEW = fixed`json_build_object('id', r.id, 'taskId', r.task_id, 'agent', ${participantView("r.agent_id")},
  'role', r.role, 'tool', r.tool, ${RUN_TIMES},
  'costUsd', r.cost_usd, 'inputTokens', r.input_tokens, 'outputTokens', r.output_tokens,
  'refused', r.refused, 'logBytes', r.log_bytes)`;

const RunRow = Run.pick({ id: true, costUsd: true, inputTokens: true, outputTokens: true, logBytes: true }).extend({
  jobId: Text.nullable(),
  recorderId: Text,
  hasEnded: Flag,
  logOffset: Int,
  logErased: Flag,
});
export type RunRow = z.infer<typeof RunRow>;

export interface NewRunRow {
  id: string;
  taskId: string;
  claim: number;
  jobId: string | null;
  channelId: string;
  agentId: string;
  recorderId: string;
  startKey: string | null;
  role: RunRole;
  tool: string | null;
  budgetUsd: number | null;
}

export function insertRun(tx: Tx, run: NewRunRow): Statement<unknown> {
  return tx.run(sql`
    insert into runs (workspace_id, id, task_id, claim, job_id, channel_id, agent_id, recorder_id, start_key, role, tool, budget_usd)
    values (${tx.workspaceId}, ${run.id}, ${run.taskId}, ${run.claim}, ${run.jobId}, ${run.channelId}, ${run.agentId},
      ${run.recorderId}, ${run.startKey}, ${run.role}, ${run.tool}, ${run.budgetUsd})`);
}

const Started = z.object({ id: Text, budgetUsd: z.number().nullable() });

export function findStarted(
  tx: Tx,
  { taskId, claim, startKey }: Pick<NewRunRow, "taskId" | "claim" | "startKey">,
): Statement<z.infer<typeof Started> | undefined> {
  return tx.first(
    Started,
    sql`select id, budget_usd as "budgetUsd" from runs
      where workspace_id = ${tx.workspaceId} and task_id = ${taskId} and claim = ${claim} and start_key = ${startKey}`,
  );
}

export function findRun(tx: Tx, reader: Actor, id: string): Statement<RunRow | undefined> {
  return tx.first(
    RunRow,
    sql`select id, job_id as "jobId", recorder_id as "recorderId", ended_at is not null as "hasEnded",
        cost_usd as "costUsd", input_tokens as "inputTokens", output_tokens as "outputTokens",
        log_offset as "logOffset", log_bytes as "logBytes", log_erased as "logErased"
      from runs r where workspace_id = ${tx.workspaceId} and id = ${id} and ${mayRead(reader, "r.channel_id")}`,
  );
}

export function noteRunSeen(tx: Tx, id: string): Statement<unknown> {
  return tx.run(sql`update runs set seen_at = clock_timestamp() where workspace_id = ${tx.workspaceId} and id = ${id}`);
}

/** Expects the tasks' lock. */
export function saveRun(
  tx: Tx,
  id: string,
  { costUsd, inputTokens, outputTokens }: Figures,
  ending?: { outcome: RunEnding; refused: Redacted[] },
): Statement<unknown> {
  const ends =
    ending && sql`, ended_at = clock_timestamp(), outcome = ${ending.outcome}, refused = ${list(ending.refused)}`;
  return tx.run(sql`
    update runs set seen_at = clock_timestamp(), cost_usd = ${costUsd}, input_tokens = ${inputTokens},
      output_tokens = ${outputTokens} ${ends ?? sql``}
    where workspace_id = ${tx.workspaceId} and id = ${id}`);
}

/** Oldest first. */
export function listRuns(
  tx: Tx,
  reader: Actor,
  { cursor = 0, limit }: PageQuery,
  taskId?: string,
): Statement<Page<Run>> {
  const query = sql`
    select r.position, ${RUN_VIEW} as item from ${WITH_TASK}
    where r.workspace_id = ${tx.workspaceId} and r.position > ${cursor} ${when(taskId, sql`and r.task_id = ${taskId}`)}
      and ${mayRead(reader, "r.channel_id")}
    order by r.position limit ${limit + 1}`;
  return readPage(tx, Run, limit, query);
}

/** Of the runs that started since then. */
export function sumRuns(tx: Tx, reader: Actor, since: string, channelId?: string): Statement<Spending> {
  return tx.one(
    Spending,
    sql`select count(*) as runs, sum(cost_usd) as "costUsd", count(*) - count(cost_usd) as "runsWithoutCost",
        coalesce(sum(coalesce(input_tokens, 0) + coalesce(output_tokens, 0)), 0)::bigint as tokens
      from runs where workspace_id = ${tx.workspaceId} and started_at >= ${since}
        and channel_id = any(${readableChannelIds(reader)}) ${when(channelId, sql`and channel_id = ${channelId}`)}`,
  );
}

const UnderWay = z.object({ runs: Int, sharedOutUsd: z.number() });

/** A job's other tasks' runs that have a share of its budget, and what they have not spent of it. */
export function sumShares(tx: Tx, jobId: string, taskId: string): Statement<z.infer<typeof UnderWay>> {
  return tx.one(
    UnderWay,
    sql`select count(*) as runs, coalesce(sum(greatest(0, r.budget_usd - coalesce(r.cost_usd, 0))), 0) as "sharedOutUsd"
      from ${WITH_TASK}
      where r.workspace_id = ${tx.workspaceId} and r.job_id = ${jobId} and r.task_id <> ${taskId}
        and r.budget_usd is not null and r.ended_at is null and t.state = 'claimed' and t.claim = r.claim`,
  );
}
