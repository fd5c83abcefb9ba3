import { setTimeout as sleep } from "node:timers/promises";
import { LocalError } from "../../domain/local-error.js";
import type { TaskState } from "../../domain/schemas/tasks.js";
import { duration } from "../../domain/wording.js";
import { findCheckout } from "../../git/run.js";
import { type RunnerContext, withRunner } from "../runner.js";
import { ToolHealth } from "../tool-health.js";
import { TaskSource } from "./source.js";
import { runTask } from "./task-run.js";
import type { Worker, WorkOptions } from "./worker.js";

// By how many different tasks have failed in a row. A tool can also be broken in a way that takes minutes to show.
const REST_SECONDS = [0, 2, 15, 60, 300, 600];

/** The state in which each task was left that is not done. None, for one that was taken away. */
export type Unfinished = Map<string, TaskState | undefined>;

/** Claims tasks and runs the command for each, until a signal or, with `once`, until none is free. */
export async function runWorker(context: RunnerContext, options: WorkOptions): Promise<Unfinished> {
  if (options.parallel > 1 && (await findCheckout(context.folder))) {
    throw new LocalError(
      "usage",
      "With --parallel the runs would edit this one checkout at the same time. Use `constellation job start --workers N`, " +
        "which gives each its own, or start a worker in each of several git worktrees.",
    );
  }
  const unfinished: Unfinished = new Map();
  await withRunner(context, options, async (worker) => {
    const source = new TaskSource(worker);
    const slot = (): Promise<void> =>
      workOneAtATime(worker, source, unfinished).catch((error) => worker.stop.abort(error));
    await Promise.all(Array.from({ length: options.parallel }, slot));
  });
  return unfinished;
}

async function workOneAtATime(worker: Worker, source: TaskSource, unfinished: Unfinished): Promise<void> {
  const { options, log, stop } = worker;
  const health = new ToolHealth(options);
  const failing = new Set<string>();
  let lostInARow = 0;
  for (;;) {
    const claimed = await source.next(health.tasksToTryLast);
    if (!claimed) return;
    const { task, restMs } = (await runTask(worker, claimed, health)) ?? {};
    if (task) await options.onResult(task);
    if (task?.state === "done") unfinished.delete(claimed.id);
    else if (options.once) unfinished.set(claimed.id, task?.state);

    // Neither a task that is taken away nor one that is given back uses an attempt, so nothing else would end this.
    lostInARow = task ? 0 : lostInARow + 1;
    if (options.once && (lostInARow > 1 || restMs !== undefined)) return;
    if (restMs !== undefined) {
      log.note(`The next run comes in ${duration(restMs)}.`);
      await health.rest(stop.signal);
      continue;
    }
    if (task?.state === "done" || task?.state === "waiting") failing.clear();
    else if (task && !options.once) failing.add(task.id);
    const rest = REST_SECONDS[Math.min(failing.size + lostInARow, REST_SECONDS.length - 1)] ?? 0;
    if (failing.size > 1)
      log.note(`${failing.size} tasks in a row have failed here. The next comes in ${duration(rest * 1000)}.`);
    await sleep(rest * 1000, undefined, { signal: stop.signal });
  }
}
