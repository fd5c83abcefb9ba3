import {
  condition,
  continueAsNew,
  defineSignal,
  proxyLocalActivities,
  setHandler,
  workflowInfo,
} from "@temporalio/workflow";
import type { TaskActivities } from "../activities/tasks.js";
import type { TaskReview } from "../domain/outbox.js";
import { CHANGED_SIGNAL } from "./names.js";

export interface TaskInput {
  workspaceId: string;
  taskId: string;
}

// A task that nobody takes is looked at now and then, in case its workspace was erased.
const IDLE = { name: "A claim", ms: 7 * 24 * 60 * 60_000 };
const HISTORY_EVENTS = 1000;

const { reviewTask } = proxyLocalActivities<TaskActivities>({
  startToCloseTimeout: "30 s",
  retry: { initialInterval: "500 ms", maximumInterval: "10 s" },
});

/** Runs a task's lease and due timers until it ends. Postgres decides who holds it; a reopened task gets a new run. */
export async function followTask(input: TaskInput): Promise<TaskReview> {
  let changed = false;
  setHandler(defineSignal(CHANGED_SIGNAL), () => {
    changed = true;
  });

  while (workflowInfo().historyLength < HISTORY_EVENTS) {
    changed = false;
    const task = await reviewTask(input.workspaceId, input.taskId);
    if (changed) continue;
    if (task.ended) return task;
    const { name, ms } = task.timer ?? IDLE;
    await condition(() => changed, Math.min(Math.max(ms, 1), IDLE.ms), { summary: name });
  }
  return continueAsNew<typeof followTask>(input);
}
