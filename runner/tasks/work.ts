import { setTimeout as sleep } from "node:timers/promises";
import { allPages } from "../../client/calls.js";
import { noteConnection } from "../../client/connection-notes.js";
import { isUnavailable } from "../../client/requester.js";
import { ConstellationError } from "../../domain/errors.js";
import { LIMITS } from "../../domain/limits.js";
import type { Task } from "../../domain/schemas/tasks.js";
import { duration } from "../../domain/wording.js";
import { RETRY_SECONDS, type RunnerContext, withRunner } from "../runner.js";
import { mayNotTrigger } from "../trust.js";
import { runTask, type Worker, type WorkOptions } from "./task-run.js";

// Who may trigger the command is read again this often, since the owner may have added an agent.
const WAIT_SECONDS = 20;

// By how many different tasks have failed in a row. A command that is logged out or over its quota fails them all, and
// must not use up the night's attempts in a minute.
const REST_SECONDS = [0, 2, 15, 60, 300, 600];

/** Claims tasks and runs the command for each, until a signal or, with `--once`, until none is free. Returns how many it left unfinished. */
export async function runWorker(context: RunnerContext, options: WorkOptions): Promise<number> {
  const unfinished = new Set<string>();
  await withRunner(context, options, async (worker) => {
    const { log, stop } = worker;
    const source = new TaskSource(worker);
    const work = async (): Promise<void> => {
      const failing = new Set<string>();
      let lostInARow = 0;
      for (let task = await source.next(); task; task = await source.next()) {
        const ended = await runTask(worker, task);
        if (ended) await options.onResult(ended);
        if (ended?.state === "done") unfinished.delete(task.id);
        else unfinished.add(task.id);
        if (ended?.state === "done") failing.clear();
        else if (ended && !options.once) failing.add(task.id);
        // A task that is taken away may have used no attempt, so nothing else would end this.
        lostInARow = ended ? 0 : lostInARow + 1;
        if (options.once && lostInARow > 1) return;
        const rest = REST_SECONDS[Math.min(failing.size + lostInARow, REST_SECONDS.length - 1)] ?? 0;
        if (failing.size > 1)
          log.note(`${failing.size} tasks in a row have failed here. The next comes in ${duration(rest * 1000)}.`);
        await sleep(rest * 1000, undefined, { signal: stop.signal });
      }
    };
    await Promise.all(Array.from({ length: options.parallel }, () => work().catch((error) => stop.abort(error))));
  });
  return unfinished.size;
}

/** Claims only tasks whose authors may trigger the command, and says once why any other is left. */
class TaskSource {
  private readonly said = new Set<string>();

  constructor(private readonly worker: Worker) {}

  async next(): Promise<Task | undefined> {
    const { options, stop } = this.worker;
    for (let wait = 0; ; wait = WAIT_SECONDS) {
      try {
        const task = await this.claim(wait);
        if (task || options.once) return task;
      } catch (error) {
        const isPaused = error instanceof ConstellationError && error.code === "agent_paused";
        if (options.once || !(isPaused || isUnavailable(error))) throw error;
        this.sayOnce(isPaused ? "Nothing runs while the agent is paused." : "The server cannot be reached. Trying on.");
        await sleep(RETRY_SECONDS * 1000, undefined, { signal: stop.signal });
      }
    }
  }

  private async claim(wait: number): Promise<Task | undefined> {
    const { client, options, readTrust, log } = this.worker;
    const { channel } = options;
    const { me, allows } = await readTrust();
    const authorIds = options.anyone
      ? undefined
      : (await allPages((page) => client.participants(page))).filter(allows).map(({ id }) => id);
    const task = await client.waitForTask(
      wait,
      { channel, authorIds, leaseSeconds: options.lease },
      noteConnection(log.note),
    );
    if (task || options.anyone) return task;
    const { items } = await client.tasks({ channel, state: "open", limit: LIMITS.pageItems });
    for (const { author, reopenedBy } of items.filter(({ assignee }) => (assignee ?? me).id === me.id)) {
      const stranger = [author, reopenedBy ?? author].find((one) => !allows(one));
      if (stranger) this.sayOnce(`Tasks stay open: ${mayNotTrigger(stranger)}`);
    }
    return undefined;
  }

  private sayOnce(text: string): void {
    if (!this.said.has(text)) this.worker.log.note(text);
    this.said.add(text);
  }
}
