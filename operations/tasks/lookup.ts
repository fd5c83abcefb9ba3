import { ConstellationError } from "../../domain/errors.js";
import { withRemedy } from "../../domain/remedies.js";
import type { OwnClaim, Task } from "../../domain/schemas/tasks.js";
import type { ChannelRow } from "../../store/channels/channels.js";
import { inOrder } from "../../store/database/queries.js";
import { findMessage } from "../../store/messages/read.js";
import { readTask } from "../../store/tasks/read.js";
import { findTask, type TaskRow } from "../../store/tasks/states.js";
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
  if (earlier) return readTask(tx, (await accessTask(scope, earlier.messageId)).id);
  const id = await change();
  if (id === null) return id as Extract<Id, null>;
  const [task] = await inOrder(readTask(tx, id), retries?.remember(id, null));
  return task;
}

export function requireHolder({ actor }: Scope, task: TaskRow, { claim = task.claim }: OwnClaim): void {
  if (task.holderId === actor.id && claim === task.claim) return;
  const now = task.state === "claimed" ? "held under another claim" : task.state;
  throw new ConstellationError(
    "not_holder",
    `You do not hold task ${task.id}: it is ${now}. If your lease ran out, stop working on it, or claim it again.`,
  );
}
