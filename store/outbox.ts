import { sql } from "drizzle-orm";
import { type Job, lastingWorkOf } from "../domain/jobs.js";
import { type Database, one, type Tx } from "./database.js";

export interface ClaimedJob {
  id: number;
  job: Job;
}

export interface Urgency {
  /** Someone is waiting on it, so it goes before any backlog. */
  pressing?: boolean;
  /** How long the dispatcher leaves it to whoever means to start it sooner. */
  headStartSeconds?: number;
}

/** The job exists if and only if the transaction commits. It may be handed to Temporal more than once. */
export async function enqueue(
  tx: Tx,
  job: Job,
  { pressing = false, headStartSeconds = 0 }: Urgency = {},
): Promise<void> {
  await tx.rows(sql`
    insert into outbox (workspace_id, ladder_of, job, pressing, due_at)
    values (${tx.workspaceId}, ${lastingWorkOf(job)}, ${JSON.stringify(job)}, ${pressing},
      clock_timestamp() + interval '1 second' * ${headStartSeconds})`);
}

/** Leases up to `count` due jobs: pressing ones, then up to `others` more. A job that is not removed comes due again. */
export async function claimJobs(db: Database, count: number, others: number): Promise<ClaimedJob[]> {
  return db.acrossWorkspaces<ClaimedJob>(sql`
    with pressing as materialized (select * from claim_outbox(true, ${count}))
    select * from pressing
    union all select * from claim_outbox(false, least(${others}, ${count} - (select count(*) from pressing))::int)`);
}

export async function removeJob(tx: Tx, id: number): Promise<void> {
  await tx.rows(sql`delete from outbox where workspace_id = ${tx.workspaceId} and id = ${id}`);
}

/** The row stays, so that the ladder can be started again should Temporal lose it. */
export async function markLadderStarted(tx: Tx, itemId: string): Promise<void> {
  await tx.rows(sql`
    update outbox set started_at = now(), offers = 5, due_at = now() + interval '5 minutes'
    where workspace_id = ${tx.workspaceId} and ladder_of = ${itemId}`);
}

export async function markLadderFinished(tx: Tx, itemId: string): Promise<void> {
  await tx.rows(sql`delete from outbox where workspace_id = ${tx.workspaceId} and ladder_of = ${itemId}`);
}

/** Finishes a ladder whose send found no webhook and no urgency, without a look at each recipient. False for any other. */
export async function finishIfPlain(tx: Tx, itemId: string): Promise<boolean> {
  const finished = await tx.rows(
    sql`delete from outbox where workspace_id = ${tx.workspaceId} and ladder_of = ${itemId} and not pressing returning 1`,
  );
  return finished.length > 0;
}

/** Makes every job due now, for when Temporal may have lost or never got some. */
export async function reofferJobs(db: Database): Promise<void> {
  await db.acrossWorkspaces(sql`select reoffer_outbox()`);
}

export interface Backlog {
  /** Jobs that Temporal has not begun. */
  waiting: number;
  /** Ladders under way. */
  climbing: number;
  oldestWaitingSeconds: number;
}

export async function readBacklog(db: Database): Promise<Backlog> {
  return one(
    await db.acrossWorkspaces<Backlog>(
      sql`select waiting, climbing, oldest_seconds as "oldestWaitingSeconds" from outbox_backlog()`,
    ),
  );
}
