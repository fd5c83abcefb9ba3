import { type SQL, sql } from "drizzle-orm";
import type { JobFacts } from "../../domain/jobs/state.js";
import { Int, list, type Statement, Text, type Tx } from "../database/queries.js";
import type { JobSettings } from "./read.js";

// Every change here expects the tasks' lock.

const theJob = (tx: Tx, id: string): SQL => sql`workspace_id = ${tx.workspaceId} and id = ${id}`;

export interface Bounds {
  endsAt: string;
  budgetUsd: number | null;
  maxTokens: number | null;
  maxTasks: number;
}

export interface JobFields extends Bounds {
  id: string;
  channelId: string;
  authorId: string;
  agentId: string;
  allowedIds: string[];
  settings: JobSettings;
  approvePlan: boolean;
}

export function insertJob(tx: Tx, job: JobFields): Statement<unknown> {
  return tx.run(sql`
    insert into jobs (workspace_id, id, channel_id, author_id, agent_id, allowed_ids, settings, approve_plan, head, ends_at,
      budget_usd, max_tokens, max_tasks)
    values (${tx.workspaceId}, ${job.id}, ${job.channelId}, ${job.authorId}, ${job.agentId}, ${list(job.allowedIds)},
      ${JSON.stringify(job.settings)}, ${job.approvePlan}, ${job.settings.base}, ${job.endsAt}, ${job.budgetUsd},
      ${job.maxTokens}, ${job.maxTasks})`);
}

export function findJobAuthorId(tx: Tx, id: string): Statement<string> {
  return tx.one(Text, sql`select author_id from jobs where ${theJob(tx, id)}`);
}

/** Lets their runners see that something has changed. */
export function touchJobs(tx: Tx, ids: string[]): Statement<unknown> {
  return tx.run(
    sql`update jobs set version = version + 1 where workspace_id = ${tx.workspaceId} and id = any(${list(ids)})`,
  );
}

export interface JobChange extends Partial<Bounds>, Partial<Pick<JobFacts, "pause" | "ending">> {
  allowedIds?: string[];
  lastPlanId?: string;
  preambleId?: string;
  head?: string;
  deleted?: string[];
  rounds?: number;
  announced?: string;
  reportIds?: string[];
}

/** What is absent stays. */
export function changeJob(tx: Tx, id: string, change: JobChange): Statement<unknown> {
  const inColumns = Object.entries(change).map(([name, value]) => [name.replace(/[A-Z]/g, "_$&").toLowerCase(), value]);
  const changed =
    sql.raw(`ends_at, budget_usd, max_tokens, max_tasks, pause, ending, allowed_ids, last_plan_id, preamble_id,
    head, deleted, rounds, announced, report_ids`);
  return tx.run(sql`
    update jobs j set (${changed}, ended_at, version) = (
      select ${changed}, case when ending is not null then coalesce(j.ended_at, clock_timestamp()) end, version + 1
      from jsonb_populate_record(j, ${JSON.stringify(Object.fromEntries(inColumns))}::jsonb))
    where ${theJob(tx, id)}`);
}

export interface Tallies {
  costUsd?: number;
  tokens?: number;
  checks?: number;
  flakyChecks?: number;
}

/** A cost that no run has reported stays null. */
export function addToJob(
  tx: Tx,
  id: string,
  { costUsd, tokens = 0, checks = 0, flakyChecks = 0 }: Tallies,
): Statement<unknown> {
  return tx.run(sql`
    update jobs set cost_usd = coalesce(coalesce(cost_usd, 0) + ${costUsd ?? null}::float8, cost_usd), tokens = tokens + ${tokens},
      checks = checks + ${checks}, flaky_checks = flaky_checks + ${flakyChecks}, version = version + 1
    where ${theJob(tx, id)}`);
}

/** Returns how many the job had before. */
export function countWorkers(tx: Tx, id: string, added: number): Statement<number> {
  return tx.one(
    Int,
    sql`update jobs set workers = workers + ${added} where ${theJob(tx, id)} returning workers - ${added}`,
  );
}

/** Takes or renews the landing lease. False while another runner has it. */
export function putLandingLease(tx: Tx, id: string, runner: string, seconds: number): Statement<boolean> {
  return tx.exists(sql`
    update jobs set lander = ${runner}, lander_until = clock_timestamp() + interval '1 second' * ${seconds}, runner_seen_at = now()
    where ${theJob(tx, id)} and (lander is null or lander = ${runner} or lander_until <= clock_timestamp())`);
}

export function dropLandingLease(tx: Tx, id: string, runner: string): Statement<unknown> {
  return tx.run(sql`
    update jobs set lander = null, lander_until = null, version = version + 1 where ${theJob(tx, id)} and lander = ${runner}`);
}

/** The job of a task or a run, whoever may see it. */
export function findJobIdOf(tx: Tx, kind: "task" | "run", id: string): Statement<string | null | undefined> {
  return tx.first(
    Text.nullable(),
    sql`select job_id from ${sql.raw(`${kind}s`)} where workspace_id = ${tx.workspaceId} and id = ${id}`,
  );
}
