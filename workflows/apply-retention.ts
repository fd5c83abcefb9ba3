import { continueAsNew, proxyActivities, workflowInfo } from "@temporalio/workflow";
import type { RetentionActivities, Sweep } from "../activities/retention.js";
import { UNTIL_POSTGRES_ANSWERS } from "./retries.js";

const { listSweeps, sweep } = proxyActivities<RetentionActivities>({
  startToCloseTimeout: "15 min",
  // What keeps failing in one workspace waits for the next run, and holds up no other.
  retry: { ...UNTIL_POSTGRES_ANSWERS, maximumAttempts: 10 },
});

/** Removes what is past each workspace's retention. The workspaces take turns. */
export async function applyRetention(unfinished?: Sweep[]): Promise<void> {
  const queue = unfinished ?? (await listSweeps());
  for (let next = queue.shift(); next; next = queue.shift()) {
    const [result] = await Promise.allSettled([sweep(next)]);
    if (result.status === "fulfilled" && result.value) queue.push(result.value);
    if (workflowInfo().continueAsNewSuggested) return continueAsNew<typeof applyRetention>(queue);
  }
}
