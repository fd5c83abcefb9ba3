import { type SQL, sql } from "drizzle-orm";
import type { WaitChange } from "../../domain/jobs/waits.js";
import { records, type Statement, type Tx } from "../database/queries.js";

// Both expect the tasks' lock.

/** Waits that end together are a microsecond apart, which keeps the order of the commits that landed. */
export function saveWaits(tx: Tx, changes: WaitChange[]): Statement<unknown> {
  const own = sql`workspace_id = ${tx.workspaceId}`;
  const columns = `"jobId" text, "taskId" text, outcome text, begins text, commit text, place int`;
  const placed = changes.map((change, place) => ({ ...change, place }));
  return tx.run(sql`
    with change as (select * from ${records(placed, "change", columns)}), ended as (
      update job_waits w set ended_at = statement_timestamp() + interval '1 microsecond' * change.place,
        outcome = change.outcome, commit = change.commit,
        bundle_id = (select bundle_id from tasks where ${own} and id = w.task_id and change.commit is not null)
      from change where w.${own} and w.task_id = change."taskId" and ${underWay(false)} and change.outcome is not null)
    insert into job_waits (workspace_id, job_id, task_id, kind)
    select ${tx.workspaceId}, "jobId", "taskId", begins from change where begins is not null order by place`);
}

/** Begins a pause of the job, or ends the one under way, for the state that it has come into. */
export function savePause(tx: Tx, jobId: string, state: string): Statement<unknown> {
  const paused = sql`w.workspace_id = ${tx.workspaceId} and w.task_id = ${jobId} and ${underWay(true)}`;
  return tx.run(
    state === "paused"
      ? sql`insert into job_waits (workspace_id, job_id, task_id, kind)
          select ${tx.workspaceId}, ${jobId}, ${jobId}, 'paused' where not exists (select from job_waits w where ${paused})`
      : sql`update job_waits w set ended_at = clock_timestamp(), outcome = ${state} where ${paused}`,
  );
}

const underWay = (isPause: boolean): SQL => sql.raw(`w.ended_at is null and w.kind ${isPause ? "=" : "<>"} 'paused'`);
