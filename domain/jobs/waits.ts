import type { Wait } from "../schemas/timeline.js";
import type { Life } from "../tasks/life.js";

/** What a change of state does to a job's record of waits. */
export interface WaitChange extends Pick<Wait, "taskId" | "commit"> {
  jobId: string;
  /** How the wait that is under way ends, if one is. */
  outcome: string | null;
  begins: Wait["kind"] | null;
}

export function waitChangeOf(was: Life, task: Life): WaitChange[] {
  const { id: taskId, jobId, state, cause } = task;
  const [ends, begins] = [kindOf(was), kindOf(task)];
  if (!jobId || ends === begins) return [];
  const outcome = ends && (ends === "landing" && cause?.kind === "sent_back" ? cause.why : state);
  return [{ jobId, taskId, begins, outcome, commit: ends === "landing" && state === "done" ? task.commit : null }];
}

const kindOf = ({ state }: Life): WaitChange["begins"] => (state === "waiting" || state === "landing" ? state : null);
