import type { Logger } from "pino";
import { upkeep } from "../operations/upkeep.js";
import type { Database } from "../store/database/database.js";
import { listWorkspacesWithRetention } from "../store/workspaces/retention.js";
import { pause } from "./pause.js";
import type { WorkflowClient } from "./workflow-client.js";

interface UpkeepDeps {
  db: Database;
  workflows: WorkflowClient;
  log: Logger;
}

const EVERY_MS = 60_000;

/** Tidies the database now and once a minute, until `stop` is aborted. Any number can run. */
export async function runUpkeep(deps: UpkeepDeps, stop: AbortSignal): Promise<void> {
  const { db, log } = deps;
  while (!stop.aborted) {
    await upkeep(db).catch((err) => log.warn({ err }, "The database's upkeep failed and will be tried again"));
    await pause(EVERY_MS, stop);
    if (stop.aborted) return;
    await keepRetentionScheduled(deps).catch((err) => log.warn({ err }, "Retention could not be scheduled yet"));
  }
}

/** The schedule is made when it is first needed, and again if Temporal has lost it. */
export async function keepRetentionScheduled({ db, workflows }: UpkeepDeps): Promise<void> {
  if ((await listWorkspacesWithRetention(db)).length > 0) await workflows.scheduleRetention();
}
