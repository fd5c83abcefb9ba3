import { newId } from "../domain/ids.js";
import { type DeliverWork, lastingWorkOf } from "../domain/outbox.js";
import type { Database } from "../store/database/database.js";
import { findClimbers } from "../store/delivery/ladder.js";
import { isLadderUnfinished, type OutboxRow, removeRow } from "../store/delivery/outbox.js";
import { ensureFannedOut } from "../store/inbox/fan-out.js";
import type { WorkflowClient } from "./workflow-client.js";

export interface DispatchDeps {
  db: Database;
  workflows: WorkflowClient;
}

/** Hands one row to Temporal, and removes it unless its workflow will. */
export async function dispatch(deps: DispatchDeps, { id, work }: OutboxRow, pressing = false): Promise<void> {
  const { db, workflows } = deps;
  if (work.kind === "deliver") {
    if (await keepClimbing(deps, work, pressing)) return;
    await db.transaction(work.workspaceId, (tx) => ensureFannedOut(tx, work.item.id));
  } else if (work.kind === "settle") {
    const climbers = await db.transaction(work.workspaceId, (tx) => findClimbers(tx, work.item.id));
    if (climbers.length === 0) await workflows.settleLadder(work.item);
  } else if (work.kind === "task") {
    await workflows.signalTask(work.taskId, work);
  } else if (work.kind === "job") {
    await workflows.signalJob(work.jobId, work);
  } else {
    await workflows.signalChain(work.chainId, work, work.event);
    // A turn removes its row when it ends. Until then it is offered again, in case Temporal has lost it.
    if (lastingWorkOf(work)) return;
  }
  await db.transaction(work.workspaceId, (tx) => removeRow(tx, id));
}

export function dispatchBatch({ workflows }: DispatchDeps, workspaceId: string, rows: OutboxRow[]): Promise<void> {
  return workflows.startBatch({
    workspaceId,
    id: newId(),
    messageIds: rows.flatMap(({ work }) => lastingWorkOf(work) ?? []),
  });
}

/** False if the ladder has ended, or someone has terminated it. */
async function keepClimbing({ db, workflows }: DispatchDeps, work: DeliverWork, pressing: boolean): Promise<boolean> {
  if (await workflows.startLadder(work, { pressing })) return true;
  const state = await workflows.ladderState(work.item);
  if (state !== "completed") return state === "running";
  // A ladder removes its row as it ends, so a row that is still here has come back, from a backup or a batch.
  const isBack = await db.transaction(work.workspaceId, (tx) => isLadderUnfinished(tx, work.item.id));
  if (isBack) await workflows.startLadder(work, { pressing, again: true });
  return isBack;
}
