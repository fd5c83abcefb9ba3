import { LIMITS } from "../limits.js";
import type { Task } from "../schemas/tasks.js";
import { hasEnded, isIn, UNFINISHED } from "../tasks/states.js";
import { age } from "./text.js";

/** What there is to say of a task beside its state and its reason. */
export function taskDetails(task: Task): string[] {
  const { state, holder, assignee, leaseEndsAt, attempts, dueAt, bundleId, commit } = task;
  const isOver = hasEnded(task);
  return [
    holder && leaseEndsAt
      ? `held by ${holder.name}, lease ends ${relative(leaseEndsAt)}`
      : assignee && `for ${assignee.name}`,
    isIn(UNFINISHED, task) && attempts > 0 && `${attempts} of ${LIMITS.taskAttempts} attempts used`,
    !isOver && task.urgent && "urgent",
    !isOver && dueAt && `due ${relative(dueAt)}`,
    state === "done" && commit && `commit ${commit.slice(0, 7)}`,
    bundleId && `bundle ${bundleId}`,
  ].flatMap((detail) => detail || []);
}

/** A job's own task is done once the job is planned, which above the job's thread would read as the job's end. */
export function speaksForThread({ id, jobId, state }: Task): boolean {
  return id !== jobId || state !== "done";
}

export function describeTask(task: Task): string {
  return `${[`Task ${task.id} is ${task.state}`, ...taskDetails(task)].join("; ")}.${task.reason ? ` ${task.reason}` : ""}`;
}

function relative(timestamp: string): string {
  const time = Date.parse(timestamp);
  // A lease just taken for 30 minutes should not read as 29.
  return time > Date.now() ? `in ${age(new Date(Date.now() - 999).toISOString(), time)}` : `${age(timestamp)} ago`;
}
