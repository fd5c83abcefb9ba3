import type { TaskReview } from "../domain/outbox.js";
import { reviewTask } from "../operations/tasks/deadlines.js";
import type { Database } from "../store/database/database.js";

export interface TaskActivities {
  /** Ends a lease that has run out or tells of a due time that has passed, and says what to wait for next. */
  reviewTask(workspaceId: string, taskId: string): Promise<TaskReview>;
}

export function createTaskActivities({ db }: { db: Database }): TaskActivities {
  return { reviewTask: (workspaceId, taskId) => db.transaction(workspaceId, (tx) => reviewTask(tx, taskId)) };
}
