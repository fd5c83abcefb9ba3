import type { TaskReview } from "../../domain/outbox.js";
import type { Tx } from "../../store/database/queries.js";
import { markOverdue, readClocks } from "../../store/tasks/leases.js";
import { tell } from "./telling.js";
import { holdTasks } from "./transitions.js";

/** Does what has fallen due in the workspace: ends lapsed leases, and tells of each overdue task once. */
export async function meetDeadlines(tx: Tx): Promise<void> {
  await holdTasks(tx);
  for (const task of await markOverdue(tx)) {
    await tell(tx, task, [task.authorId, task.holderId ?? task.assigneeId], {
      reason: "task_overdue",
      taskId: task.id,
    });
  }
}

/** Meets the task's deadline if it has come, and says what to wait for next. */
export async function reviewTask(tx: Tx, id: string): Promise<TaskReview> {
  const before = await readReview(tx, id);
  if (!before.timer || before.timer.ms > 0) return before;
  await meetDeadlines(tx);
  return readReview(tx, id);
}

async function readReview(tx: Tx, id: string): Promise<TaskReview> {
  const clocks = await readClocks(tx, id);
  if (!clocks) return { state: "erased", attempts: 0, holderId: null, ended: true };
  const { leaseMs, dueMs, unfinished, ...task } = clocks;
  if (!unfinished) return { ...task, ended: true };
  const isLeaseFirst = leaseMs !== null && (dueMs === null || leaseMs <= dueMs);
  const ms = isLeaseFirst ? leaseMs : dueMs;
  const timer =
    ms === null ? undefined : ({ name: isLeaseFirst ? "The lease" : "The due time", ms: Math.ceil(ms) } as const);
  return { ...task, timer, ended: false };
}
