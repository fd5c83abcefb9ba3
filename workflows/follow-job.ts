import {
  condition,
  continueAsNew,
  defineSignal,
  proxyLocalActivities,
  setHandler,
  workflowInfo,
} from "@temporalio/workflow";
import type { TaskActivities } from "../activities/tasks.js";
import type { JobReview } from "../domain/outbox.js";
import { CHANGED_SIGNAL } from "./names.js";

export interface JobInput {
  workspaceId: string;
  jobId: string;
}

// A job that waits on a person is looked at now and then, in case its workspace was erased.
const IDLE_MS = 7 * 24 * 60 * 60_000;
const HISTORY_EVENTS = 1000;

const { reviewJob } = proxyLocalActivities<TaskActivities>({
  startToCloseTimeout: "60 s",
  retry: { initialInterval: "500 ms", maximumInterval: "10 s" },
});

/** Keeps a job's deadline, and has its author told of a pause or an end even if no runner is there to cause that. */
export async function followJob(input: JobInput): Promise<JobReview> {
  let changed = false;
  setHandler(defineSignal(CHANGED_SIGNAL), () => {
    changed = true;
  });

  while (workflowInfo().historyLength < HISTORY_EVENTS) {
    changed = false;
    const job = await reviewJob(input.workspaceId, input.jobId);
    if (changed) continue;
    if (job.ended) return job;
    await condition(() => changed, job.deadlineMs ?? IDLE_MS, { summary: `The job is ${job.state}` });
  }
  return continueAsNew<typeof followJob>(input);
}
