import type { Job } from "../../domain/schemas/jobs.js";
import type { HeadReport } from "../../domain/schemas/runners.js";
import { candidateOf, commitsBeyond, isGitFailure, madeByRuns, mergeCommits } from "../../git/jobs/index.js";
import type { Checker } from "./checker.js";
import { type LanderContext, listPaths, type Reports } from "./reports.js";

export interface Landing {
  context: LanderContext;
  checker: Checker;
  reports: Reports;
}

/** Lands what a person has committed to the branch, or pauses the job if that conflicts or fails the check. */
export async function landPersonsCommits(
  { context, checker, reports }: Landing,
  job: Job,
  theirs: string,
): Promise<void> {
  const { repository, folder, log } = context;
  const subject = `The commits on ${job.branch} up to ${theirs.slice(0, 12)}`;
  const [smuggled] = await madeByRuns(repository, await commitsBeyond(repository, job.head, theirs));
  if (smuggled) {
    const advice = `Take it off the branch, whose last checked commit is ${job.head}.`;
    return reports.ofHead(job, "branch", `A run has put ${smuggled} on ${job.branch}, past the queue. ${advice}`);
  }
  const message = `Merge the commits made on ${job.branch}`;
  const merged = await mergeCommits(repository, folder, { head: job.head, theirs, message }).catch((error) =>
    isGitFailure(error) ? error : Promise.reject(error),
  );
  if (merged instanceof Error) return reports.ofHead(job, "branch", `${subject} cannot be merged. ${merged.message}`);
  if ("conflicts" in merged) {
    const advice = `Run \`git merge ${job.head}\` on that branch, and resolve:`;
    return reports.ofHead(
      job,
      "branch",
      `${subject} conflict with the job's. ${advice}\n${listPaths(merged.conflicts)}`,
    );
  }
  const failure = await checker.checkUntilSure(`the commits made on ${job.branch}`, job, merged, { kind: "branch" });
  if (failure !== undefined) return reports.ofHead(job, "branch", `${subject} do not pass. ${failure}`);
  await reports.land(job, merged.commit, []);
  log.note(`${subject} have passed the check and landed.`);
}

/** Checks the last head in a fresh worktree, and then whether the goal is reached. */
export async function checkLastHead(
  { context, checker }: Landing,
  job: Job,
): Promise<Pick<HeadReport, "outcome" | "text">> {
  const head = await candidateOf(context.repository, job.head);
  const failure = await checker.checkUntilSure("the last commit, in a fresh worktree", job, head, {
    fresh: true,
    kind: "last",
  });
  if (failure !== undefined) return { outcome: "last_check", text: failure };
  const shortfall = job.doneWhen ? await checker.checkGoal(job.doneWhen, job, head) : undefined;
  return { outcome: shortfall === undefined ? "passed" : "done_when", text: shortfall };
}
