import { randomUUID } from "node:crypto";
import { allPages } from "../../client/calls.js";
import { redactionWarnings } from "../../domain/digest/receipt.js";
import { ConstellationError } from "../../domain/errors.js";
import { LocalError } from "../../domain/local-error.js";
import type { Task } from "../../domain/schemas/tasks.js";
import { claimVariable, forgetClaim, noteClaim, noteOf, WORKER } from "../../home/claims.js";
import { underLease } from "../lease.js";
import { runInPlace } from "../run-in-place.js";
import { persist } from "../runner.js";
import { failureText, type RunResult, resultText } from "../runs/perform.js";
import { programName } from "../runs/program.js";
import type { ToolHealth } from "../tool-health.js";
import { type TaskInput, taskPromptFor } from "./input.js";
import { readInput } from "./read-input.js";
import { say, type Worker } from "./worker.js";

export interface ClaimEnd {
  /** As it now is. */
  task: Task;
  /** How long the worker must rest, if it gave the task back because its tool is broken. */
  restMs?: number;
}

/** Works on a task just claimed, and reports. Gives nothing if the task was taken away. */
export async function runTask(worker: Worker, task: Task, health: ToolHealth): Promise<ClaimEnd | undefined> {
  const { cleanupClient, options, stop } = worker;
  const lease = { seconds: options.lease, renew: (signal: AbortSignal) => renew(worker, task, signal), lapses: true };
  try {
    return await underLease(lease, stop.signal, async (signal) => {
      for (let isCorrected = false; ; isCorrected = true) {
        const end = await runOnce(worker, task, health, isCorrected, signal);
        if (end) return end;
        say(worker, task, "a person replied during the run, so there is another.");
      }
    });
  } catch (error) {
    const isBack = await cleanupClient.releaseTask(task.id, { claim: task.claim }).then(Boolean, () => false);
    if (error instanceof LocalError && error.code === "folder_gone") stop.abort(error);
    const cause = stop.signal.aborted ? "The worker is stopping." : (error as Error).message;
    say(worker, task, `${cause} ${isBack ? "The task is given back." : "Nothing was reported."}`);
    return undefined;
  } finally {
    forgetClaim(task);
  }
}

/** Gives nothing if a reply came that the run was not given. */
async function runOnce(
  worker: Worker,
  task: Task,
  health: ToolHealth,
  isCorrected: boolean,
  signal: AbortSignal,
): Promise<ClaimEnd | undefined> {
  const { client, cleanupClient, options, log, stop } = worker;
  const { id, claim } = task;
  noteClaim(task, WORKER);
  const input = { ...(await persist(() => readInput(worker, task), signal)), isCorrected };
  say(worker, task, `running ${programName(options.program)} for ${task.author.display}: ${task.title}`);
  const { run, facts } = await runInPlace(worker, {
    role: "work",
    input: options.json ? `${JSON.stringify(input)}\n` : taskPromptFor(input),
    env: {
      ...claimVariable(task),
      CONSTELLATION_TASK: id,
      CONSTELLATION_THREAD: id,
      CONSTELLATION_CHANNEL: task.channel,
    },
    signal,
    echo: (chunk) => log.output("stderr", chunk),
    record: { client: cleanupClient, taskId: id, claim },
  });
  if (run.outcome === "interrupted") throw new Error(run.reason);

  const wasRefused = noteOf(task)?.isCorrected;
  if (wasRefused || !facts.succeeded) {
    const now = await persist(() => renew(worker, task, signal), signal);
    if (now.state !== "claimed") return { task: now };
    if (wasRefused) return undefined;
  }
  // A tool that can ask a question works.
  const changed = facts.changed || (!facts.succeeded && (await persist(() => hasAsked(worker, input), signal)));
  const verdict = health.judge({ ...facts, taskId: id, changed }, failureText(run));
  if (verdict.outcome === "broken") {
    say(worker, task, `${run.reason} The tool may be at fault, so that uses no attempt.`);
    const sending = [id, { claim, trouble: verdict.trouble }, { idempotencyKey: randomUUID() }] as const;
    const released = persist(() => client.releaseTask(...sending), stop.signal);
    return { task: await unlessReported(worker, task, released), restMs: verdict.restMs };
  }
  const reported = await unlessReported(worker, task, report(worker, input, run));
  return reported && { task: reported };
}

function renew(worker: Worker, task: Task, signal: AbortSignal): Promise<Task> {
  return unlessReported(worker, task, worker.client.with({ signal }).renewTask(task.id, { claim: task.claim }));
}

async function hasAsked({ client }: Worker, { agent, task, messages }: TaskInput): Promise<boolean> {
  const seen = messages.at(-1)?.seq ?? 0;
  const thread = await allPages((page) => client.thread(task.id, page));
  return thread.some(({ seq, author, awaitingReply }) => seq > seen && awaitingReply && author.id === agent.id);
}

/** Gives nothing if a reply came that the run was not given. */
async function report(worker: Worker, input: TaskInput, run: RunResult): Promise<Task | undefined> {
  const { client, stop } = worker;
  const { task, messages } = input;
  const failed = run.outcome !== "finished";
  const result = [run.result || "Done. The command printed nothing.", ...run.refused].join("\n\n");
  const text = failed ? failureText(run) : resultText({ ...run, result });
  const sending = [task.id, { text, claim: task.claim }, { idempotencyKey: randomUUID() }] as const;
  try {
    const receipt = await persist(
      () => (failed ? client.failTask(...sending) : client.finishTask(...sending)),
      stop.signal,
    );
    for (const warning of redactionWarnings(receipt.redactions)) say(worker, task, warning);
    return receipt.task;
  } catch (error) {
    if (!(error instanceof ConstellationError) || error.code !== "new_instructions") throw error;
    // The server does not know of those that came between the claim and the start of the run.
    const wereGiven = error.facts.replies?.every((reply) => messages.some(({ id }) => id === reply.id));
    return wereGiven ? report(worker, input, run) : undefined;
  }
}

/** The command may say `done` or `fail` by itself, for instance to give a bundle. That ends the claim, and is no loss. */
async function unlessReported<Answer>(
  { client }: Worker,
  claimed: Task,
  call: Promise<Answer>,
): Promise<Answer | Task> {
  try {
    return await call;
  } catch (error) {
    if (!(error instanceof ConstellationError) || error.code !== "not_holder") throw error;
    const now = await client.task(claimed.id);
    if (now.claim === claimed.claim && now.resultId !== claimed.resultId) return now;
    throw new Error(now.state === "cancelled" ? "The task was cancelled." : "The worker no longer holds the task.");
  }
}
