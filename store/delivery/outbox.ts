import { sql } from "drizzle-orm";
import { z } from "zod";
import { lastingWorkOf } from "../../domain/jobs.js";
import { Job } from "../../domain/schemas/jobs.js";
import type { Database } from "../database/database.js";
import { Int, type Statement, type Tx } from "../database/queries.js";

const ClaimedJob = z.object({ id: Int, job: Job });
export type ClaimedJob = z.infer<typeof ClaimedJob>;

export interface Urgency {
  /** Someone is waiting on it, so it goes before any backlog. */
  pressing?: boolean;
  /** How long the dispatcher leaves it to whoever means to start it sooner. */
  headStartSeconds?: number;
}

/** The job exists if and only if the transaction commits. It may be handed to Temporal more than once. */
export function enqueue(
  tx: Tx,
  job: ClaimedJob["job"],
  { pressing = false, headStartSeconds = 0 }: Urgency = {},
): Statement<unknown> {
  return tx.run(sql`
    insert into outbox (workspace_id, ladder_of, job, pressing, due_at)
    values (${tx.workspaceId}, ${lastingWorkOf(job)}, ${JSON.stringify(job)}, ${pressing},
      clock_timestamp() + interval '1 second' * ${headStartSeconds})`);
}

/** Leases up to `count` due jobs: pressing ones, then up to `others` more. A job that is not removed comes due again. */
export function claimJobs(db: Database, count: number, others: number): Statement<ClaimedJob[]> {
  return db.acrossWorkspaces.all(
    ClaimedJob,
    sql`with pressing as materialized (select * from claim_outbox(true, ${count}))
      select * from pressing
      union all select * from claim_outbox(false, least(${others}, ${count} - (select count(*) from pressing))::int)`,
  );
}

export function removeJob(tx: Tx, id: number): Statement<unknown> {
  return tx.run(sql`delete from outbox where workspace_id = ${tx.workspaceId} and id = ${id}`);
}

/** The row stays, so that the ladder can be started again should Temporal lose it. */
export function markLadderStarted(tx: Tx, itemId: string): Statement<unknown> {
  return tx.run(sql`
    update outbox set started_at = now(), offers = 5, due_at = now() + interval '5 minutes'
    where workspace_id = ${tx.workspaceId} and ladder_of = ${itemId}`);
}

export function markLadderFinished(tx: Tx, itemId: string): Statement<unknown> {
  return tx.run(sql`delete from outbox where workspace_id = ${tx.workspaceId} and ladder_of = ${itemId}`);
}

export function isLadderUnfinished(tx: Tx, itemId: string): Statement<boolean> {
  return tx.exists(sql`select from outbox where workspace_id = ${tx.workspaceId} and ladder_of = ${itemId}`);
}

/** Finishes a ladder whose send found no webhook and no urgency, without a look at each recipient. False for any other. */
export function finishIfPlain(tx: Tx, itemId: string): Statement<boolean> {
  return tx.exists(
    sql`delete from outbox where workspace_id = ${tx.workspaceId} and ladder_of = ${itemId} and not pressing`,
  );
}

/** Makes every job due now, for when Temporal may have lost or never got some. */
export function reofferJobs(db: Database): Statement<unknown> {
  return db.acrossWorkspaces.run(sql`select reoffer_outbox()`);
}

const Backlog = z.object({
  /** Jobs that Temporal has not begun. */
  waiting: Int,
  /** Ladders under way. */
  climbing: Int,
  oldestWaitingSeconds: z.number(),
});
export type Backlog = z.infer<typeof Backlog>;

export function readBacklog(db: Database): Statement<Backlog> {
  return db.acrossWorkspaces.one(
    Backlog,
    sql`select waiting, climbing, oldest_seconds as "oldestWaitingSeconds" from outbox_backlog()`,
  );
}
