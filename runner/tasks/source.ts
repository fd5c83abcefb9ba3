import { setTimeout as sleep } from "node:timers/promises";
import { allPages } from "../../client/calls.js";
import { noteConnection } from "../../client/connection-notes.js";
import { isUnavailable } from "../../client/requester.js";
import { ConstellationError } from "../../domain/errors.js";
import type { Task } from "../../domain/schemas/tasks.js";
import { requireFolder } from "../processes/run.js";
import { RETRY_SECONDS } from "../runner.js";
import { mayNotTrigger } from "../trust.js";
import type { Worker } from "./worker.js";

// Who may trigger the command is read again this often, since the owner may have added an agent.
const WAIT_SECONDS = 20;

/** Claims only tasks whose authors may trigger the command, and says once why any other is left. */
export class TaskSource {
  private readonly said = new Set<string>();

  constructor(private readonly worker: Worker) {}

  /** Takes one of `last` only if no other is free. */
  async next(last: string[]): Promise<Task | undefined> {
    const { options, stop, folder } = this.worker;
    for (let wait = 0; ; wait = WAIT_SECONDS) {
      requireFolder(folder);
      try {
        const task = await this.claim(wait, last);
        if (task || options.once) return task;
      } catch (error) {
        const isPaused = error instanceof ConstellationError && error.code === "agent_paused";
        if (options.once || !(isPaused || isUnavailable(error))) throw error;
        this.sayOnce(isPaused ? "Nothing runs while the agent is paused." : "The server cannot be reached. Trying on.");
        await sleep(RETRY_SECONDS * 1000, undefined, { signal: stop.signal });
      }
    }
  }

  private async claim(wait: number, last: string[]): Promise<Task | undefined> {
    const { client, options, readTrust, log } = this.worker;
    const { channel, showOthers } = options;
    const { allows } = await readTrust();
    const authorIds = options.anyone
      ? undefined
      : (await allPages((page) => client.participants(page))).filter(allows).map(({ id }) => id);
    const task = await client.waitForTask(
      wait,
      { channel, authorIds, showOthers, last, leaseSeconds: options.lease },
      noteConnection(log.note),
    );
    if (task || options.anyone) return task;
    const { notAllowed } = await client.notePassedOver({ channel, authorIds, showOthers });
    for (const outsider of notAllowed) this.sayOnce(`Tasks stay open: ${mayNotTrigger(outsider)}`);
    return undefined;
  }

  private sayOnce(text: string): void {
    if (!this.said.has(text)) this.worker.log.note(text);
    this.said.add(text);
  }
}
