import { LIMITS } from "../limits.js";
import type { Task } from "../schemas/tasks.js";
import { age } from "./text.js";

/** What there is to say of a task beside its state. */
export function taskDetails(task: Task): string[] {
  const { state, holder, assignee, leaseEndsAt, blockedBy, attempts, dueAt, bundleId } = task;
  const isOver = state === "done" || state === "cancelled";
  return [
    holder && leaseEndsAt
      ? `held by ${holder.name}, lease ends ${relative(leaseEndsAt)}`
      : assignee && `for ${assignee.name}`,
    state === "blocked" && `waits for ${blockedBy.join(" ")}`,
    !isOver && attempts > 0 && `${attempts} of ${LIMITS.taskAttempts} attempts used`,
    !isOver && task.urgent && "urgent",
    !isOver && dueAt && `due ${relative(dueAt)}`,
    bundleId && `bundle ${bundleId}`,
  ].flatMap((detail) => detail || []);
}

export function describeTask(task: Task): string {
  return `${[`Task ${task.id} is ${task.state}`, ...taskDetails(task)].join("; ")}.`;
}

function relative(timestamp: string): string {
  const time = Date.parse(timestamp);
  // A lease just taken for 30 minutes should not read as 29.
  return time > Date.now() ? `in ${age(new Date(Date.now() - 999).toISOString(), time)}` : `${age(timestamp)} ago`;
}
