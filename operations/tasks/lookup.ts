import { ConstellationError } from "../../domain/errors.js";
import { withRemedy } from "../../domain/remedies.js";
import type { OwnClaim, Task } from "../../domain/schemas/tasks.js";
import type { ChannelRow } from "../../store/channels/channels.js";
import { inOrder } from "../../store/database/queries.js";
import { findParticipant } from "../../store/members/participants.js";
import { findMessage } from "../../store/messages/read.js";
import { readTask } from "../../store/tasks/read.js";
import type { TaskRow } from "../../store/tasks/rows.js";
import { findTask } from "../../store/tasks/states.js";
import { accessJob, requireCrew } from "../jobs/lookup.js";
import type { Retries } from "../messages/retries.js";
import type { Scope } from "../operation.js";
import { holdTasks } from "./transitions.js";

export interface TaskRef extends TaskRow {
  channel: ChannelRow;
  threadId: string;
}

/** A hidden task gets the answer of a missing one. */
export async function accessTask({ tx, actor }: Scope, id: string): Promise<TaskRef> {
  const [message, task] = await inOrder(findMessage(tx, actor, id), findTask(tx, id));
  if (message && task) return { ...task, channel: message.channel, threadId: id };
  throw withRemedy("not_found", "No task has this id.", { action: "list_tasks" });
}

/**
 * Makes a change that posts nothing, under the tasks' lock. `change` gives the id of the task that it changed, if any.
 * A retry changes nothing, and gives that task as it now is.
 */
export async function changeOnce<Id extends string | null>(
  scope: Scope,
  retries: Retries | undefined,
  change: () => Promise<Id>,
): Promise<Task | Extract<Id, null>> {
  const { tx } = scope;
  await holdTasks(tx);
  const earlier = await retries?.findEarlier();
  if (earlier) return readTask(tx, scope.actor, (await accessTask(scope, earlier.messageId)).id);
  const id = await change();
  if (id === null) return id as Extract<Id, null>;
  const [task] = await inOrder(readTask(tx, scope.actor, id), retries?.remember(id, null));
  return task;
}

export function requireHolder({ actor }: Scope, task: TaskRow, { claim = task.claim }: OwnClaim): void {
  if (task.holderId !== actor.id || claim !== task.claim) throw notHolder(task);
}

/** A task that the caller holds or, in a job, that a worker of this runner's holds. A run's own token will not do. */
export async function accessHeld(scope: Scope, id: string, claim: number | undefined): Promise<TaskRef> {
  const task = await accessTask(scope, id);
  if (!task.jobId) {
    requireHolder(scope, task, { claim });
    return task;
  }
  requireCrew(scope, await accessJob(scope, task.jobId), "speak for a job's worker");
  const worker = task.holderId ? await findParticipant(scope.tx, "server", task.holderId) : undefined;
  if (worker?.ownerId !== scope.actor.id || claim !== task.claim) throw notHolder(task);
  return task;
}

function notHolder({ id, state }: TaskRow): ConstellationError {
  const now = state === "claimed" ? "held under another claim" : state;
  return new ConstellationError(
    "not_holder",
    `You do not hold task ${id}: it is ${now}. If your lease ran out, stop working on it, or claim it again.`,
  );
}

export async function accessDependencies(
  scope: Scope,
  { channel, jobId }: { channel: ChannelRow; jobId?: string | null },
  ids: string[],
): Promise<TaskRef[]> {
  const dependencies: TaskRef[] = [];
  for (const id of new Set(ids)) {
    const dependency = await accessTask(scope, id);
    const refuse = (why: string): ConstellationError => new ConstellationError("invalid_request", why);
    if (dependency.channelId !== channel.id && dependency.channel.kind !== "public")
      throw refuse(`Task ${id} is private, so only tasks in its own channel can depend on it.`);
    if (dependency.role === "plan") throw refuse(`${id} is a job. Name the tasks of it that must come first.`);
    if (jobId && dependency.jobId !== jobId)
      throw refuse(`Task ${id} is not in job ${jobId}, so its work would not be on the job's branch.`);
    dependencies.push(dependency);
  }
  return dependencies;
}
