import type { JobReview, TaskReview } from "../domain/outbox.js";
import { reviewJob } from "../operations/jobs/settle.js";
import { reviewTask } from "../operations/tasks/deadlines.js";
import type { Database } from "../store/database/database.js";

export interface TaskActivities {
  /** Ends a lease that has run out or tells of a due time that has passed, and says what to wait for next. */
  reviewTask(workspaceId: string, taskId: string): Promise<TaskReview>;
  /** Tells the author if the job has paused, ended or come to wait, and says what to wait for next. */
  reviewJob(workspaceId: string, jobId: string): Promise<JobReview>;
}

export function createTaskActivities({ db }: { db: Database }): TaskActivities {
  return {
    reviewTask: (workspaceId, taskId) => db.transaction(workspaceId, (tx) => reviewTask(tx, taskId)),
    reviewJob: (workspaceId, jobId) => db.transaction(workspaceId, (tx) => reviewJob(tx, jobId)),
  };
}
