import { randomUUID } from "node:crypto";
import { allPages } from "../../client/calls.js";
import { redactionWarnings } from "../../domain/digest/receipt.js";
import { ConstellationError } from "../../domain/errors.js";
import { LIMITS } from "../../domain/limits.js";
import type { Message } from "../../domain/schemas/messages.js";
import type { Task } from "../../domain/schemas/tasks.js";
import { claimVariable, forgetClaim, noteClaim, WORKER } from "../../home/claims.js";
import { runCommand } from "../command.js";
import { underLease } from "../lease.js";
import { OutputTail } from "../output-tail.js";
import { persist, type Runner, type RunnerOptions } from "../runner.js";
import { type TaskInput, taskPromptFor } from "./input.js";

export interface WorkOptions extends RunnerOptions {
  channel?: string;
  /** In seconds. */
  lease: number;
  /** Gets each task as it is after a run. */
  onResult(task: Task): Promise<void>;
}

export type Worker = Runner<WorkOptions>;

// Leaves room for the marks that redaction puts in.
const RESULT_BYTES = LIMITS.textBytes - 4096;
// The next attempt reads it, so it is kept short.
const FAILURE_BYTES = 4096;

/** Runs the command for a task just claimed, and reports. Returns the task as it then is, or nothing if it was taken away. */
export async function runTask(worker: Worker, task: Task): Promise<Task | undefined> {
  const { client, cleanupClient, options, stop } = worker;
  const { id, claim } = task;
  const renew = (signal: AbortSignal): Promise<unknown> =>
    unlessReported(worker, task, client.with({ signal }).renewTask(id, { claim }));
  noteClaim(task, WORKER);
  try {
    return await underLease({ seconds: options.lease, renew, lapses: true }, stop.signal, async (signal) => {
      const input = await persist(() => readInput(worker, task), signal);
      const { failed, text } = await attempt(worker, input, signal);
      return unlessReported(worker, task, report(worker, task, failed, text));
    });
  } catch (error) {
    const isBack = await cleanupClient.releaseTask(id, { claim }).then(Boolean, () => false);
    const cause = stop.signal.aborted ? "The worker is stopping." : (error as Error).message;
    say(worker, task, `${cause} ${isBack ? "The task is open again." : "Nothing was reported."}`);
    return undefined;
  } finally {
    forgetClaim(task);
  }
}

async function readInput(worker: Worker, task: Task): Promise<TaskInput> {
  const { client, options, readTrust } = worker;
  const { me, allows } = await readTrust();
  let withheld = 0;
  const mayBeGiven = ({ author }: Message): boolean => {
    if (options.showOthers || allows(author)) return true;
    if (withheld++ === 0)
      say(worker, task, `a message of ${author.display} is kept from the command. See --allow and --show-others.`);
    return false;
  };
  const messages = (await allPages((page) => client.thread(task.id, page))).filter(mayBeGiven);
  const dependencies: TaskInput["dependencies"] = [];
  for (const id of task.dependsOn) {
    // A guest's agent may not be able to read one in another channel.
    const dependency = await client.task(id).catch(nothingIfMissing);
    if (!dependency) continue;
    const result = dependency.resultId ? await client.message(dependency.resultId) : null;
    const isGiven = result !== null && mayBeGiven(result);
    const title = options.showOthers || allows(dependency.author) ? dependency.title : "";
    const bundleId = isGiven ? dependency.bundleId : null;
    dependencies.push({ task: { ...dependency, title, bundleId }, result: isGiven ? result : null });
  }
  return { agent: me, task, messages, dependencies, withheld };
}

/** Throws only if the command was interrupted, which is not the task's fault. */
async function attempt(
  worker: Worker,
  input: TaskInput,
  signal: AbortSignal,
): Promise<{ failed: boolean; text: string }> {
  const { options, env, folder, log } = worker;
  const { task } = input;
  const [result, everything] = [new OutputTail(), new OutputTail()];
  say(worker, task, `running the command for ${task.author.display}: ${task.title}`);
  try {
    await runCommand(options.exec, {
      input: options.json ? `${JSON.stringify(input)}\n` : taskPromptFor(input),
      folder,
      env: {
        ...env,
        ...claimVariable(task),
        CONSTELLATION_TASK: task.id,
        CONSTELLATION_THREAD: task.id,
        CONSTELLATION_CHANNEL: task.channel,
      },
      timeoutSeconds: options.timeout,
      signal,
      log(stream, chunk) {
        void log.output("stderr", chunk);
        everything.add(chunk);
        if (stream === "stdout") result.add(chunk);
      },
    });
    return { failed: false, text: result.text(RESULT_BYTES) || "Done. The command printed nothing." };
  } catch (error) {
    if (signal.aborted) throw error;
    return { failed: true, text: `${(error as Error).message}\n\n${everything.text(FAILURE_BYTES)}`.trim() };
  }
}

async function report(worker: Worker, task: Task, failed: boolean, text: string): Promise<Task> {
  const { client, stop } = worker;
  const sending = [task.id, { text, claim: task.claim }, { idempotencyKey: randomUUID() }] as const;
  const receipt = await persist(
    () => (failed ? client.failTask(...sending) : client.finishTask(...sending)),
    stop.signal,
  );
  for (const warning of redactionWarnings(receipt.redactions)) say(worker, task, warning);
  return receipt.task;
}

/** The command may say `done` or `fail` by itself, for instance to give a bundle. That ends the claim, and is no loss. */
async function unlessReported({ client }: Worker, claimed: Task, call: Promise<Task>): Promise<Task> {
  try {
    return await call;
  } catch (error) {
    if (!(error instanceof ConstellationError) || error.code !== "not_holder") throw error;
    const now = await client.task(claimed.id);
    if (now.claim === claimed.claim && now.resultId !== claimed.resultId) return now;
    throw new Error(now.state === "cancelled" ? "The task was cancelled." : "The worker no longer holds the task.");
  }
}

function nothingIfMissing(error: unknown): undefined {
  if (error instanceof ConstellationError && error.code === "not_found") return undefined;
  throw error;
}

function say({ log }: Worker, { id }: Task, text: string): void {
  log.note(`Task ${id}: ${text}`);
}
