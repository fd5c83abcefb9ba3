import type { Principal } from "../../domain/actor.js";
import { LIMITS } from "../../domain/limits.js";
import type { NoticeFacts } from "../../domain/schemas/notices.js";
import { announce } from "../../store/database/events.js";
import { lockTasks } from "../../store/database/locks.js";
import { inOrder, type Statement, type Tx } from "../../store/database/queries.js";
import { enqueue } from "../../store/delivery/outbox.js";
import { findReaders } from "../../store/inbox/notices.js";
import { findParticipant } from "../../store/members/participants.js";
import {
  anyLapsed,
  listDependants,
  listHeldByLeavers,
  listLapsed,
  type Move,
  moveTask,
  type TaskRow,
  unassignLeavers,
  updateDependants,
} from "../../store/tasks/states.js";
import { type AuditActor, recordAudit } from "../../store/workspaces/audit.js";
import { postNotice } from "../inbox/notices.js";
import { wakeAssignees } from "./assignees.js";

// How a task moves from state to state, and who hears of it. All but the first two expect the tasks' lock.

/** Takes the tasks' lock and ends the leases that have run out. So who holds a task is right without Temporal. */
export async function holdTasks(tx: Tx): Promise<void> {
  const [, lapsed] = await inOrder(lockTasks(tx), listLapsed(tx));
  for (const task of lapsed) {
    await auditTask(tx, "server", "lapse", task);
    await useAttempt(tx, task, undefined);
  }
}

/** For a read, which takes the lock only if there is something to do. */
export async function catchUpOnLapses(tx: Tx): Promise<void> {
  if (await anyLapsed(tx)) await holdTasks(tx);
}

export function hasEnded({ state }: TaskRow): boolean {
  return state === "done" || state === "cancelled";
}

/** The task is open again, or failed if that was its last attempt. */
export function useAttempt(
  tx: Tx,
  task: TaskRow,
  actorId: string | undefined,
  result?: Move["result"],
): Promise<TaskRow> {
  const attempts = task.attempts + 1;
  return move(tx, task, { state: attempts < LIMITS.taskAttempts ? "open" : "failed", attempts, result }, actorId);
}

export async function cancel(tx: Tx, by: Principal, task: TaskRow): Promise<void> {
  await move(tx, task, { state: "cancelled" }, by.id);
  await auditTask(tx, by, "cancel", task);
  const concerned = [task.authorId, task.holderId ?? (task.state === "open" ? task.assigneeId : null)];
  await tell(
    tx,
    task,
    concerned.filter((id) => id !== by.id),
    { reason: "task_cancelled", taskId: task.id, by: by.name },
  );
}

export async function freeTasksOfLeavers(tx: Tx, channelIds: string[]): Promise<void> {
  for (const [task, count] of byAuthor(await unassignLeavers(tx, channelIds)))
    await tell(tx, task, [task.authorId], { reason: "task_unassigned", taskId: task.id, count });
  for (const task of await listHeldByLeavers(tx, channelIds)) {
    await move(tx, task, { state: "open" }, undefined);
    await auditTask(tx, "server", "release", task);
  }
  await announce(tx, { tasksOf: tx.workspaceId });
}

/** Moves a task, and sees to those that depend on it, to its workflow and to whoever should wake, which `actorId` need not. */
export async function move(tx: Tx, was: TaskRow, to: Move, actorId: string | undefined): Promise<TaskRow> {
  const [task, , dependants = []] = await inOrder(
    moveTask(tx, was.id, to),
    nudgeWorkflow(tx, was),
    to.state === "done" || was.state === "done" ? updateDependants(tx, was.id, to.state === "done") : undefined,
  );
  const opened = [...(task.assigneeId === actorId ? [] : [task]), ...dependants].filter(
    ({ state }) => state === "open",
  );
  await wakeAssignees(tx, opened);
  if (was.state === "done") await reportReopened(tx, task.id);
  if (task.state === "failed") await reportFailure(tx, task);
  if (task.state === "failed" || task.state === "cancelled") await reportStranded(tx, task.id, task.state);
  // Also for an ended task, whose paths are free now.
  await announce(tx, { tasksOf: tx.workspaceId, channel: { id: task.channelId } });
  return task;
}

/** Has the task's workflow look at it again, and starts one if none runs. */
export function nudgeWorkflow(tx: Tx, { id, channelId }: TaskRow, hasDeadline = false): Statement<unknown> {
  const work = { kind: "task", taskId: id, workspaceId: tx.workspaceId, channelId, threadId: id } as const;
  return enqueue(tx, work, { pressing: hasDeadline });
}

export function auditTask(
  tx: Tx,
  actor: AuditActor,
  act: "cancel" | "claim" | "create" | "done" | "fail" | "lapse" | "release" | "reopen",
  { id, channelId }: TaskRow,
  detail: object = {},
): Statement<unknown> {
  return recordAudit(tx, actor, `task.${act}`, id, { ...detail, channelId });
}

export async function tell(
  tx: Tx,
  { id, channelId }: TaskRow,
  ids: (string | null)[],
  facts: NoticeFacts,
): Promise<void> {
  for (const recipientId of await findReaders(
    tx,
    ids.flatMap((one) => one ?? []),
  )) {
    postNotice(tx, { recipientId, facts, channelId, threadId: id });
  }
}

async function reportFailure(tx: Tx, task: TaskRow): Promise<void> {
  const author = await findParticipant(tx, "server", task.authorId);
  await tell(tx, task, [task.authorId, author?.ownerId ?? null], { reason: "task_failed", taskId: task.id });
}

async function reportStranded(tx: Tx, dependencyId: string, state: "failed" | "cancelled"): Promise<void> {
  for (const [task, count] of byAuthor(await listDependants(tx, dependencyId, "blocked")))
    await tell(tx, task, [task.authorId], { reason: "task_stranded", taskId: task.id, count, dependencyId, state });
}

/** Those who are building on its result keep their claims, and judge for themselves. */
async function reportReopened(tx: Tx, dependencyId: string): Promise<void> {
  for (const task of await listDependants(tx, dependencyId, "claimed"))
    await tell(tx, task, [task.holderId, task.authorId], {
      reason: "dependency_reopened",
      taskId: task.id,
      dependencyId,
    });
}

/** For one notice to each author in each channel: the first of their tasks there, and how many they are. */
function byAuthor(tasks: TaskRow[]): [first: TaskRow, count: number][] {
  const groups = new Map<string, [TaskRow, number]>();
  for (const task of tasks) {
    const key = `${task.authorId} ${task.channelId}`;
    const [first, count] = groups.get(key) ?? [task, 0];
    groups.set(key, [first, count + 1]);
  }
  return [...groups.values()];
}
