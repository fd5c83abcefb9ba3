import { newId } from "../domain/ids.js";
import { type DeliverJob, lastingWorkOf } from "../domain/jobs.js";
import type { Database } from "../store/database/database.js";
import { findClimbers } from "../store/delivery/ladder.js";
import { type ClaimedJob, isLadderUnfinished, removeJob } from "../store/delivery/outbox.js";
import { ensureFannedOut } from "../store/inbox/fan-out.js";
import type { WorkflowClient } from "./workflow-client.js";

export interface DispatchDeps {
  db: Database;
  workflows: WorkflowClient;
}

/** Hands one job to Temporal, and removes it unless its workflow will. */
export async function dispatch(deps: DispatchDeps, { id, job }: ClaimedJob, pressing = false): Promise<void> {
  const { db, workflows } = deps;
  if (job.kind === "deliver") {
    if (await keepClimbing(deps, job, pressing)) return;
    await db.transaction(job.workspaceId, (tx) => ensureFannedOut(tx, job.item.id));
  } else if (job.kind === "settle") {
    const climbers = await db.transaction(job.workspaceId, (tx) => findClimbers(tx, job.item.id));
    if (climbers.length === 0) await workflows.settleLadder(job.item);
  } else if (job.kind === "task") {
    await workflows.signalTask(job.taskId, job);
  } else {
    await workflows.signalChain(job.chainId, job, job.event);
    // A turn removes its row when it ends. Until then it is offered again, in case Temporal has lost it.
    if (lastingWorkOf(job)) return;
  }
  await db.transaction(job.workspaceId, (tx) => removeJob(tx, id));
}

export function dispatchBatch({ workflows }: DispatchDeps, workspaceId: string, jobs: ClaimedJob[]): Promise<void> {
  return workflows.startBatch({
    workspaceId,
    id: newId(),
    messageIds: jobs.flatMap(({ job }) => lastingWorkOf(job) ?? []),
  });
}

/** False if the ladder has ended, or someone has terminated it. */
async function keepClimbing({ db, workflows }: DispatchDeps, job: DeliverJob, pressing: boolean): Promise<boolean> {
  if (await workflows.startLadder(job, { pressing })) return true;
  const state = await workflows.ladderState(job.item);
  if (state !== "completed") return state === "running";
  // A ladder removes its row as it ends, so a row that is still here has come back, from a backup or a batch.
  const isBack = await db.transaction(job.workspaceId, (tx) => isLadderUnfinished(tx, job.item.id));
  if (isBack) await workflows.startLadder(job, { pressing, again: true });
  return isBack;
}
