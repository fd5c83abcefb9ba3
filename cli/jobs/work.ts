import { hostname } from "node:os";
import type { ConstellationClient } from "../../client/client.js";
import type { Job } from "../../domain/schemas/jobs.js";
import type { Repository } from "../../git/jobs/index.js";
import { runJob } from "../../runner/jobs/run.js";
import type { JobContext } from "../../runner/jobs/site.js";
import { findRepository, hasEnded } from "../../runner/jobs/tidy.js";
import { chooseProgram, type Program } from "../../runner/runs/program.js";
import { stopSignal, terminalLog } from "../exec/context.js";
import { CliError, EXIT } from "../failures/errors.js";
import { count } from "../output/format.js";
import { formatJobState, goalLine } from "../output/jobs.js";
import { note, printResult } from "../output/print.js";
import { hint } from "../session/hints.js";
import { decidingClient, requirePersonPresent } from "../session/session.js";
import { personRequired } from "../session/terminal.js";
import { printReport } from "./actions.js";
import { jobContext } from "./context.js";
import { detach, WORKING } from "./detach.js";
import type { RunOptions } from "./options.js";
import { startOwnServer } from "./own-server.js";
import { showProgress } from "./progress.js";

export function requirePerson(action: string): void {
  requirePersonPresent(action, "runs agents' code with your rights");
}

/** A person's, on a server that is running. */
export async function runnersClient(
  options: RunOptions,
  action: string,
  signal: AbortSignal,
): Promise<ConstellationClient> {
  await startOwnServer(options, signal);
  const client = await decidingClient(options, action);
  const me = await client.me();
  if (me.kind !== "person")
    throw personRequired(`${action} is for a person, and this token is the agent ${me.display}'s.`);
  return client;
}

export async function work(id: string, options: RunOptions): Promise<void> {
  requirePerson("Working on a job");
  const signal = stopSignal();
  const client = await runnersClient(options, "Working on a job", signal);
  const job = await client.job(id);
  const context = jobContext(client, signal);
  const repository = await findRepository(context, job);
  const program = await chooseProgram(options, {
    env: context.env,
    folder: repository.checkout,
    hasBudget: job.budgetUsd !== null,
    hasMaxTokens: job.maxTokens !== null,
  });
  if (!hasEnded(job)) showTerms(job, repository);
  await workOn(context, job, { repository, program }, options);
}

/** What this machine agrees to. */
function showTerms(job: Job, { checkout }: Repository): void {
  const { id, author, setup, check, doneWhen, copy } = job;
  terminalLog.note(`Job ${id} of ${author.display}, in ${checkout}: ${goalLine(job)}`);
  const terms = { "Its set-up": setup, "Its check": check, "Done when": doneWhen, "It copies": copy.join(" ") };
  for (const [label, command] of Object.entries(terms)) if (command) terminalLog.note(`${label}:`, command);
  note("These run here, on code that agents wrote, with your rights on this machine.");
}

/** Runs a job in this process or in the background, says how it stands then, and sets the exit code. */
export async function workOn(
  context: JobContext,
  job: Job,
  { repository, program }: { repository: Repository; program: Program },
  options: RunOptions,
): Promise<void> {
  if (options.detach && !hasEnded(job)) return detach(context, job, program, options);
  const { workers, once, lease: leaseSeconds } = options;
  const goOn = `constellation job work ${job.id}`;
  const progress = showProgress();
  const last = await runJob({ ...context, log: progress.log }, job, repository, {
    program,
    workers,
    machine: hostname() || "machine",
    once,
    leaseSeconds,
    onStart(look) {
      progress.log.note(`${WORKING} ${count(workers, "worker")}.`);
      progress.follow(look);
    },
  })
    .catch(hint({ unauthenticated: `The workers here have stopped, and what has landed is kept. Then run "${goOn}".` }))
    .finally(progress.end);

  await printReport(context.client.with({ retries: 0, timeoutMs: 5000 }), last, options).catch(() =>
    printResult(options, last, formatJobState(last)),
  );
  if (last.state === "done") return;
  if (last.state === "cancelled") throw new CliError("cancelled", `Job ${last.id} was cancelled.`);
  if (context.signal.aborted) throw new CliError("interrupted", `Stopped before the job's end. To go on: ${goOn}`);
  const cause = ["waiting", "paused"].includes(last.state) ? "" : ", since every worker here keeps failing at once";
  throw new CliError(
    "waits_on_person",
    `Job ${last.id} waits on a person${cause}. "constellation digest" says what to do. After that, go on with: ${goOn}`,
    EXIT.waitRanOut,
  );
}
