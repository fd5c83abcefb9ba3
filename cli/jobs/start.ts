import { goalOf } from "../../domain/jobs/naming.js";
import { proposeJob, startJob } from "../../runner/jobs/start.js";
import { chooseProgram } from "../../runner/runs/program.js";
import { allowedIds, stopSignal } from "../exec/context.js";
import { CliError, UsageError } from "../failures/errors.js";
import { listed } from "../input/options.js";
import { readPlan } from "../input/plan.js";
import { note } from "../output/print.js";
import { safeLine } from "../output/safe-text.js";
import { channelMeant } from "../session/channels.js";
import { bareName } from "../session/session.js";
import { childEnvironment, jobContext } from "./context.js";
import { boundsOf, type StartOptions } from "./options.js";
import { requirePerson, runnersClient, workOn } from "./work.js";

export async function start(typedGoal: string | undefined, options: StartOptions): Promise<void> {
  const { check, setup, doneWhen, copy, protect, branch, remote, review, approvePlan, timeout } = options;
  requirePerson("Starting a job");
  const plan = options.plan === undefined ? undefined : await readPlan(options.plan);
  const goal = typedGoal?.trim() || (plan && goalOf(plan));
  if (!goal) throw new UsageError("Say what the job is for: give a goal before the options, or --plan FILE.");
  const signal = stopSignal();
  const allow = listed(options.allow ?? []).map(bareName);
  const terms = { check, setup, doneWhen, copy, protect, branch, remote, review, approvePlan, timeoutSeconds: timeout };
  const proposal = await proposeJob(process.cwd(), { ...terms, ...boundsOf(options), goal, plan, allow }, signal);
  const program = await chooseProgram(options, {
    env: childEnvironment(),
    folder: proposal.repository.checkout,
    hasBudget: options.budget !== undefined,
    hasMaxTokens: options.maxTokens !== undefined,
  });

  const client = await runnersClient(options, "Starting a job", signal);
  // A wrong name is found before the check, which may take long.
  await allowedIds(client, allow).catch((error) => {
    throw error instanceof UsageError ? new CliError("not_found", error.message) : error;
  });
  if (options.channel !== undefined) {
    proposal.job.channel = await channelMeant(client, options.channel);
    await client.channelMembers(proposal.job.channel, { limit: 1 });
  }
  const context = jobContext(client, signal);
  const job = await startJob(context, proposal).catch((error) => {
    throw signal.aborted ? new CliError("interrupted", "Stopped before the job began.") : error;
  });
  note(safeLine(`Job ${job.id} has started, on the branch ${job.branch}. Its channel is #${job.channel}.`));
  await workOn(context, job, { repository: proposal.repository, program }, options);
}
