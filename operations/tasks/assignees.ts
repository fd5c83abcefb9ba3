import type { Tx } from "../../store/database/queries.js";
import { listHostedAmong } from "../../store/hosted/settings.js";
import { wakeHostedAssignee } from "../hosted/queue.js";
import { postNotice, withdrawNotice } from "../inbox/notices.js";

interface ReadyTask {
  id: string;
  channelId: string;
  assigneeId: string | null;
}

const readyKey = (taskId: string): string => `task ${taskId} is ready`;

/** Calls the assignees to these tasks as the transaction ends, in a few statements however many they are. */
export async function wakeAssignees(tx: Tx, tasks: ReadyTask[]): Promise<void> {
  const assigneeIds = [...new Set(tasks.flatMap(({ assigneeId }) => assigneeId ?? []))];
  if (assigneeIds.length === 0) return;
  const hostedIds = new Set(await listHostedAmong(tx, assigneeIds));
  for (const { id, channelId, assigneeId } of tasks) {
    if (!assigneeId) continue;
    if (hostedIds.has(assigneeId)) {
      wakeHostedAssignee(tx, assigneeId, { id, channelId });
      continue;
    }
    clearCalls(tx, assigneeId, id);
    const facts = { reason: "task_ready", taskId: id } as const;
    postNotice(tx, { recipientId: assigneeId, key: readyKey(id), facts, channelId, threadId: id });
  }
}

/** Acknowledges what called someone to a task, once that is dealt with or about to be said again. */
export function clearCalls(tx: Tx, readerId: string, taskId: string): void {
  withdrawNotice(tx, { recipientId: readerId, key: readyKey(taskId), messageId: taskId });
}
