import { setTimeout as sleep } from "node:timers/promises";
import type { Trouble } from "../domain/schemas/tasks.js";
import { judgeRun, NEW_TOOL, needsPerson, type RunFacts, tasksToTryLast } from "../domain/tasks/broken-tool.js";

export type RunVerdict = { outcome: "finished" | "failed" } | { outcome: "broken"; trouble: Trouble; restMs: number };

/** Timers stand still while a laptop sleeps, so a long rest looks at the clock this often. */
const CLOCK_MS = 30_000;

/** One worker's memory of how its tool has been doing. The rule is in domain/tasks/broken-tool.ts. */
export class ToolHealth {
  /** It keeps failing, and has not said that this will pass. */
  needsPerson = false;
  private record = NEW_TOOL;
  private restEndsAt = 0;

  constructor(private readonly options: { once?: boolean } = {}) {}

  /** For a run that was not interrupted. `text` says what went wrong, and goes to the server with a broken run. */
  judge(run: RunFacts, text: string): RunVerdict {
    const now = Date.now();
    const { outcome, restMs, record } = judgeRun(this.record, run, now, this.options.once);
    this.record = record;
    this.needsPerson = needsPerson(record, run);
    this.restEndsAt = now + restMs;
    if (outcome !== "broken") return { outcome };
    const retryAt = new Date(this.restEndsAt).toISOString();
    return { outcome, restMs, trouble: { text, runs: record.brokenInARow, retryAt } };
  }

  get tasksToTryLast(): string[] {
    return tasksToTryLast(this.record);
  }

  /** Until the worker may take a task again, or `signal` aborts. */
  async rest(signal: AbortSignal): Promise<void> {
    while (!signal.aborted && Date.now() < this.restEndsAt)
      await sleep(Math.min(this.restEndsAt - Date.now(), CLOCK_MS), undefined, { signal }).catch(() => undefined);
  }
}
