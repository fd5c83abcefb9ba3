import type { Assignment } from "../../domain/schemas/runners.js";
import type { Task } from "../../domain/schemas/tasks.js";
import type { Draft } from "./draft.js";

export interface Kept {
  commit: string;
  /** Only if the task asks for nothing more than it did. */
  draft?: Draft;
}

/**
 * Finished work that was not handed in, since the server, the reviewer or the remote failed. The task's next claim needs no
 * new run, if it comes to this runner.
 */
export class UnsentWork {
  private readonly byTask = new Map<string, { task: Task; draft: Draft; words: string }>();

  put(assignment: Assignment, draft: Draft): void {
    const { task } = assignment;
    this.byTask.set(task.id, { task, draft, words: instructionsOf(assignment) });
  }

  take(assignment: Assignment): Kept | undefined {
    const { id, claim, attempts, pendingCommit } = assignment.task;
    const kept = this.byTask.get(id);
    this.byTask.delete(id);
    if (!kept || claim > kept.task.claim + 1 || attempts !== kept.task.attempts) return undefined;
    const { commit } = kept.draft;
    if (pendingCommit !== kept.task.pendingCommit && pendingCommit !== commit) return undefined;
    return { commit, draft: kept.words === instructionsOf(assignment) ? kept.draft : undefined };
  }

  forget(taskId: string): void {
    this.byTask.delete(taskId);
  }
}

/** With the result, since a run's own `task fail` counts only for the claim in which it was said. */
function instructionsOf({ task, messages }: Assignment): string {
  const byPeople = messages.filter(({ author }) => author.kind === "person");
  return JSON.stringify([task.resultId, messages[0]?.text, byPeople.at(-1)?.id]);
}
