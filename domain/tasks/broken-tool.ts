// A tool that is logged out or over its quota fails every task at once. That must not use up the tasks' attempts.

/** EX_TEMPFAIL, by which a command says "not now". */
export const TRY_LATER = 75;
const BROKEN_RUNS_TO_TELL = 3;

const QUICK_MS = 30_000;
/** By how many runs in a row were broken. The last goes on for ever. */
const RESTS_MS = [2000, 15_000, 600_000];
/** No tool's limit lasts longer, so a later time is a mistake. */
const LONGEST_REST_MS = 7 * 86_400_000;
const TASKS_REMEMBERED = 100;

export interface RunFacts {
  taskId: string;
  succeeded: boolean;
  exitCode: number | null;
  timedOut: boolean;
  durationMs: number;
  /** It left a change in its folder. */
  changed: boolean;
  /** The tool is known to be at fault: it reported a usage limit, could not be started, or gave no verdict. */
  toolAtFault?: boolean;
  /** The tool reported a usage limit. */
  overLimit?: boolean;
  /** When the tool said that it will work again, in milliseconds since 1970. */
  retryAt?: number;
}

/** What one worker has seen of its tool. */
export interface ToolRecord {
  brokenInARow: number;
  /** The tasks that failed here, oldest first. */
  failures: { taskId: string; hasWorkedSince: boolean }[];
}

export const NEW_TOOL: ToolRecord = { brokenInARow: 0, failures: [] };

export interface Judgement {
  /** "failed" uses an attempt. "broken" gives the task back without one. */
  outcome: "finished" | "failed" | "broken";
  restMs: number;
  record: ToolRecord;
}

/** With `once` nobody will try later, so only the tool's own word counts. */
export function judgeRun(record: ToolRecord, run: RunFacts, now: number, once = false): Judgement {
  const others = record.failures.filter(({ taskId }) => taskId !== run.taskId);
  if (run.succeeded) {
    const failures = others.map(({ taskId }) => ({ taskId, hasWorkedSince: true }));
    return { outcome: "finished", restMs: 0, record: { brokenInARow: 0, failures } };
  }
  const failures = [...others, { taskId: run.taskId, hasWorkedSince: false }].slice(-TASKS_REMEMBERED);
  const saysSo = run.toolAtFault || run.retryAt !== undefined || (run.exitCode === TRY_LATER && !run.timedOut);
  const isTasksFault = record.failures.some(({ taskId, hasWorkedSince }) => taskId === run.taskId && hasWorkedSince);
  const looksSo = run.durationMs < QUICK_MS && !run.timedOut && !run.changed && !isTasksFault;
  if (!saysSo && (once || !looksSo)) return { outcome: "failed", restMs: 0, record: { brokenInARow: 0, failures } };

  const brokenInARow = record.brokenInARow + 1;
  const statedMs = (run.retryAt ?? now) - now;
  const restMs = statedMs > 0 ? Math.max(restAfter(1), Math.min(statedMs, LONGEST_REST_MS)) : restAfter(brokenInARow);
  return { outcome: "broken", restMs, record: { brokenInARow, failures } };
}

/** Whether the worker's owner is told: after three broken runs, or at once if the tool names a longer rest than theirs. */
export function isWorthTelling({ runs, retryAt }: { runs: number; retryAt?: string }, now: number): boolean {
  return (
    runs >= BROKEN_RUNS_TO_TELL || (retryAt !== undefined && Date.parse(retryAt) > now + restAfter(BROKEN_RUNS_TO_TELL))
  );
}

/** Whether waiting is unlikely to help, given the latest run and the record after it. */
export function needsPerson({ brokenInARow }: ToolRecord, run: RunFacts): boolean {
  const saysLater = run.overLimit || run.retryAt !== undefined || run.exitCode === TRY_LATER;
  return brokenInARow >= BROKEN_RUNS_TO_TELL && !saysLater;
}

function restAfter(brokenRuns: number): number {
  return RESTS_MS[Math.min(brokenRuns, RESTS_MS.length) - 1] ?? 0;
}

/** The tasks to take only if no other is free. Finishing another is what shows whose fault a failure was. */
export function tasksToTryLast({ failures }: ToolRecord): string[] {
  return failures.flatMap(({ taskId, hasWorkedSince }) => (hasWorkedSince ? [] : taskId));
}
