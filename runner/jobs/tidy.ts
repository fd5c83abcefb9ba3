import { rm } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { allPages } from "../../client/calls.js";
import { LIMITS } from "../../domain/limits.js";
import { LocalError } from "../../domain/local-error.js";
import type { Job } from "../../domain/schemas/jobs.js";
import {
  type BranchState,
  fetchHead,
  followBranch,
  openRepository,
  type Repository,
  removeWorktrees,
  tidyRefs,
} from "../../git/jobs/index.js";
import { refsOf } from "../../git/jobs/refs.js";
import { askGit } from "../../git/run.js";
import { jobFolder, listRunners, notedAgents, notedCheckout } from "./folders.js";
import type { JobContext } from "./site.js";

const RUNNER_EXIT_MS = 20_000;
const POLL_MS = 100;

export const hasEnded = ({ state }: Job): boolean => state === "done" || state === "cancelled";

/** The checkout in which this machine works on a job: the one at `folder`, or else the one that it used before. */
export async function findRepository({ home, folder, signal }: JobContext, job: Job): Promise<Repository> {
  const open = (at: string): Promise<Repository> => openRepository(at, { remote: job.remote ?? undefined, signal });
  if (await knowsJob(folder, job)) return open(folder);
  const noted = await notedCheckout(jobFolder(home, job.id));
  if (noted && (await knowsJob(noted, job))) return open(noted);
  // With no remote, the commits of two checkouts could never meet.
  if (job.remote === null && job.runnerSeenAt !== null) {
    throw new LocalError(
      "wrong_checkout",
      `This job has no --remote, so it runs only in the checkout that has its branch, ${job.branch}. Run this there.`,
    );
  }
  return open(folder);
}

async function knowsJob(folder: string, { id, branch, base }: Job): Promise<boolean> {
  const refs = ["--count=1", "--contains", base, `refs/heads/${branch}`, refsOf(id)];
  return (await askGit(folder, "for-each-ref", ...refs)) !== undefined;
}

/** After a crash: repairs the branch, gives back what this machine's dead runners held, and clears their worktrees. */
export async function recover({ client, home }: JobContext, job: Job, repository: Repository): Promise<void> {
  await fetchHead(repository, job);
  // While the worktrees can still show which commits were made by runs.
  await followBranch(repository, job);
  for (const dead of (await listRunners(jobFolder(home, job.id))).dead) {
    // Someone else's runner is left to its leases.
    await client.leaveJob(job.id, { runner: dead.runner, agentIds: await notedAgents(dead) }).catch(() => undefined);
    await removeWorktrees(repository, dead.folder);
  }
}

/** For a job that has ended: leaves its branch at its head, what did not land under refs, and nothing else. */
export async function tidyJob({ client, home, log }: JobContext, job: Job, repository: Repository): Promise<void> {
  const tasks = await allPages((page) => client.tasks({ job: job.id, ...page, limit: LIMITS.pageItems }));
  const landed = tasks.filter(({ state }) => state === "done").map(({ id }) => id);
  const unlanded = tasks.flatMap(({ id, state, pendingCommit }) =>
    state !== "done" && pendingCommit ? { task: id, commit: pendingCommit } : [],
  );
  const { local, remote } = await tidyRefs(repository, job, { landed, unlanded });
  for (const advice of new Set([adviceOn(job, local), adviceOn(job, remote)])) if (advice) log.note(advice);
  const parent = jobFolder(home, job.id);
  const { live, dead } = await listRunners(parent);
  for (const { folder } of dead) await removeWorktrees(repository, folder);
  if (live.length === 0) await rm(parent, { recursive: true, force: true });
}

function adviceOn({ branch, head }: Job, found: BranchState): string | undefined {
  if (found.state === "checked_out") return found.advice;
  if (found.state === "current") return undefined;
  return `${branch} has commits that the job did not check, so it is left as it is. The job ended at ${head}.`;
}

/** For a person who has just ended a job: waits for this machine's runners to tidy up, and does what they have not. */
export async function tidyAfterEnding(context: JobContext, job: Job): Promise<void> {
  const { home, folder, signal } = context;
  const parent = jobFolder(home, job.id);
  for (const deadline = Date.now() + RUNNER_EXIT_MS; (await listRunners(parent)).live.length > 0; ) {
    if (Date.now() > deadline) return;
    await sleep(POLL_MS, undefined, { signal });
  }
  for (const at of [await notedCheckout(parent), folder]) {
    if (!at || !(await knowsJob(at, job))) continue;
    return tidyJob(context, job, await openRepository(at, { remote: job.remote ?? undefined, signal }));
  }
}
