import type { Logger } from "pino";
import { lastingWorkOf } from "../domain/jobs.js";
import type { Database } from "../store/database/database.js";
import { findClimbers } from "../store/delivery/ladder.js";
import { type ClaimedJob, claimJobs, isLadderUnfinished, removeJob, reofferJobs } from "../store/delivery/outbox.js";
import { ensureFannedOut } from "../store/inbox/fan-out.js";
import { pause } from "./pause.js";
import type { WorkflowClient } from "./workflow-client.js";

export interface DispatcherDeps {
  db: Database;
  workflows: WorkflowClient;
  log: Logger;
  /** Readies a namespace that is seen for the first time, or in which starts fail. */
  prepareNamespace(): Promise<void>;
}

/** How many jobs are being handed to Temporal at once. A ladder holds no slot once it has started. */
const SLOTS = 4;
const POLL_MS = 200;
const LOAD_WINDOW_MS = 500;
const BUSY_SHARE = 0.8;
const RETRY_MS = 1000;
const NAMESPACE_CHECK_MS = 5000;

/** Hands whatever is in the outbox to Temporal until `stop` is aborted. Any number can run at once. */
export async function runDispatcher(deps: DispatcherDeps, stop: AbortSignal): Promise<void> {
  const { db, workflows, log } = deps;
  let knownNamespace: string | undefined;
  let checkedAt = 0;
  let failing = false;
  const backlogSlots = paceBacklog();

  while (!stop.aborted) {
    try {
      if (failing || Date.now() - checkedAt > NAMESPACE_CHECK_MS) {
        const namespace = await workflows.namespaceId();
        if (namespace !== knownNamespace || failing) {
          await deps.prepareNamespace();
          // Starts may have failed or been forgotten. Offering one that is running does no harm.
          await reofferJobs(db);
        }
        knownNamespace = namespace;
        checkedAt = Date.now();
      }
      const jobs = await claimJobs(db, SLOTS, backlogSlots());
      const results = await Promise.allSettled(jobs.map((job) => dispatch(deps, job)));
      const errors = results.flatMap((result) => (result.status === "rejected" ? [result.reason] : []));
      // A job that failed waits out its lease, and holds up no other. If Temporal is the cause, this throws.
      if (errors.length > 0) {
        await workflows.namespaceId();
        await deps.prepareNamespace();
        log.warn({ err: errors[0], jobs: errors.length }, "Outbox jobs failed and will be offered again");
      }
      if (failing) log.info("The outbox is moving again");
      failing = false;
      if (jobs.length < SLOTS || errors.length > 0) await pause(POLL_MS, stop);
    } catch (err) {
      if (!failing && !stop.aborted) log.warn({ err }, "The outbox is waiting for Temporal or Postgres");
      failing = true;
      await pause(RETRY_MS, stop);
    }
  }
}

/** While this process is saturated, as in a burst of sends, the backlog only trickles: nobody is waiting on it. */
function paceBacklog(): () => number {
  let since = performance.eventLoopUtilization();
  let busy = false;
  return () => {
    const { idle, active, utilization } = performance.eventLoopUtilization(since);
    if (idle + active < LOAD_WINDOW_MS) return busy ? 0 : SLOTS;
    since = performance.eventLoopUtilization();
    busy = utilization > BUSY_SHARE;
    return busy ? 1 : SLOTS;
  };
}

async function dispatch({ db, workflows }: DispatcherDeps, { id, job }: ClaimedJob): Promise<void> {
  if (job.kind === "deliver") {
    if (await workflows.startLadder(job)) return;
    const state = await workflows.ladderState(job.item);
    if (state === "running") return;
    // A ladder removes its row as it ends, so a row that is still here has come back, as from a backup.
    if (state === "completed" && (await db.transaction(job.workspaceId, (tx) => isLadderUnfinished(tx, job.item.id)))) {
      return void (await workflows.startLadder(job, { again: true }));
    }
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
