import { realpath } from "node:fs/promises";
import { join, relative } from "node:path";
import { ConstellationError } from "../../domain/errors.js";
import { faultOf } from "../../domain/invalid-input.js";
import { requireStorable } from "../../domain/jobs/commands.js";
import { branchFor } from "../../domain/jobs/naming.js";
import { JOB_DEFAULTS } from "../../domain/limits.js";
import { LocalError } from "../../domain/local-error.js";
import { type Job, NewJob } from "../../domain/schemas/jobs.js";
import { checkPlan } from "../../domain/tasks/plans.js";
import { count } from "../../domain/wording.js";
import {
  findCopies,
  followBranch,
  inspectStart,
  openRepository,
  publishCommit,
  type Repository,
  removeWorktrees,
  requireNewBranch,
} from "../../git/jobs/index.js";
import { checkBase } from "../landing/index.js";
import { slotEnvironment, withCli } from "./environment.js";
import { jobFolder, listRunners, noteCheckout, withRunnerFolder } from "./folders.js";
import { holdWorkerNumbers } from "./machine-locks.js";
import type { JobContext } from "./site.js";

export type JobRequest = Omit<NewJob, "base" | "branch"> & { branch?: string };

/** A job that nothing speaks against so far. */
export interface Proposal {
  job: NewJob;
  repository: Repository;
  copies: string[];
  uncommitted: string[];
}

const MOST_NAMESAKES = 100;
const PATHS_NAMED = 3;

/** Makes the refusals that cost no time, and changes nothing. */
export async function proposeJob(folder: string, request: JobRequest, signal: AbortSignal): Promise<Proposal> {
  const { check, setup, doneWhen, branch, remote, copy, protect } = request;
  requireStorable({ check, "set-up": setup, "done-when": doneWhen, branch, remote, copy, protect });
  if (request.plan) checkPlan(request.plan, request.maxTasks ?? JOB_DEFAULTS.maxTasks);
  const repository = await openRepository(folder, { remote, signal });
  const { base, uncommitted } = await inspectStart(repository);
  const job = { ...request, base, branch: await chooseBranch(repository, request) };
  const [issue] = NewJob.safeParse(job).error?.issues ?? [];
  if (issue) throw new ConstellationError("invalid_request", `The job's ${issue.path.join(".")} ${faultOf(issue)}.`);
  return { job, repository, uncommitted, copies: await findCopies(repository, copy ?? []) };
}

/** A name that the person did not choose is numbered until it is free. */
async function chooseBranch(repository: Repository, { branch, goal }: JobRequest): Promise<string> {
  if (branch !== undefined) return requireNewBranch(repository, branch).then(() => branch);
  for (let number = 1; ; number++) {
    const name = branchFor(goal) + (number > 1 ? `-${number}` : "");
    try {
      return await requireNewBranch(repository, name).then(() => name);
    } catch (error) {
      if (!(error instanceof LocalError) || error.code !== "branch_exists" || number === MOST_NAMESAKES) throw error;
    }
  }
}

/** Runs the set-up and the check on the base, and only if they pass makes the job and its branch. */
export async function startJob(context: JobContext, proposal: Proposal): Promise<Job> {
  const { client, home } = context;
  const { repository } = proposal;
  await warn(context, proposal);
  await tryBase(context, proposal);
  // The check may have taken long.
  await requireNewBranch(repository, proposal.job.branch);
  const job = await client.createJob(proposal.job);
  try {
    await publishCommit(repository, job.id, job.base);
    await followBranch(repository, job);
    await noteCheckout(jobFolder(home, job.id), repository);
    return job;
  } catch (error) {
    await client.cancelJob(job.id);
    throw error;
  }
}

async function warn({ folder, log }: JobContext, { job, repository, uncommitted }: Proposal): Promise<void> {
  const named = uncommitted.slice(0, PATHS_NAMED).join(", ") + (uncommitted.length > PATHS_NAMED ? ", …" : "");
  if (uncommitted.length > 0)
    log.note(`Uncommitted changes stay out of the job, in ${count(uncommitted.length, "path")}: ${named}`);
  const here = relative(repository.checkout, await realpath(folder));
  if (here !== "") log.note(`The job's commands run at the top of the repository, not in ${here}.`);
  log.note("The check runs code that agents wrote, with your rights on this machine.");
  log.note(`Running ${job.setup ? "the set-up and " : ""}the check on ${job.base.slice(0, 7)}, in a fresh worktree…`);
}

async function tryBase({ home, env, cli, log, signal }: JobContext, { job, repository, copies }: Proposal) {
  const parent = jobFolder(home, "starting");
  for (const { folder } of (await listRunners(parent)).dead) await removeWorktrees(repository, folder);
  const { numbers, release } = await holdWorkerNumbers(1);
  await withRunnerFolder(parent, repository, async ({ folder }) => {
    const own = slotEnvironment(await withCli(env, folder, cli), folder, numbers[0] ?? 1);
    await checkBase({ repository, folder: join(folder, "check"), copies, env: own, log, signal }, NewJob.parse(job));
  }).finally(release);
}
