import { LocalError } from "../../domain/local-error.js";
import { pastLocks } from "./ref-locks.js";
import { fetchCommits, lackingCommits, refsOf } from "./refs.js";
import { fetch, listRemote, push, pushLargeFiles } from "./remote.js";
import { isGitFailure, lineOf, linesOf, type Repository, runGit } from "./repository.js";
import { listRecords, readRecord } from "./worktree-record.js";

export interface JobBranch {
  id: string;
  branch: string;
  /** The server's record. */
  head: string;
}

export type BranchState =
  | { state: "current" }
  /** The person has it checked out, so it stays behind. `advice` says how to catch up. */
  | { state: "checked_out"; advice: string }
  /** It has commits that `head` lacks: a person's, unless the job has moved on since `head` was read. */
  | { state: "diverged"; tip: string };

/** Makes sure that this machine has the job's head. */
export async function fetchHead(repository: Repository, job: JobBranch): Promise<void> {
  if ((await fetchCommits(repository, job.id, [job.head])).length === 0) return;
  const { remote, checkout } = repository;
  // The base, or the head of a job that had ended, has no ref but the branch.
  if (remote) await fetchRemoteTip(repository, remote, job);
  if ((await lackingCommits(repository, job.id, [job.head])).length === 0) return;
  const why = remote ? `nor on ${remote}` : "and the job has no remote to fetch it from";
  throw new LocalError("no_head", `The job's newest commit, ${job.head}, is not in ${checkout}, ${why}.`);
}

async function fetchRemoteTip(repository: Repository, remote: string, { id, branch }: JobBranch) {
  const ref = `refs/heads/${branch}`;
  const tip = (await listRemote(repository, remote, ref)).get(ref);
  if (!tip || (await lackingCommits(repository, id, [tip])).length === 0) return tip;
  await fetch(repository, remote, [`+${ref}:${refsOf(id)}remote-branch`]);
  return tip;
}

/** Moves this machine's branch forward to the job's head, or makes it there. Call `fetchHead` first. */
export async function followBranch(repository: Repository, { branch, head }: JobBranch): Promise<BranchState> {
  const ref = `refs/heads/${branch}`;
  const readTip = async () =>
    lineOf(await runGit(repository, ["rev-parse", "--verify", "--quiet", ref], { mayEndWith: 1 }));
  for (let tip = await readTip(); tip !== head; ) {
    const added = tip ? await commitsBeyond(repository, head, tip) : [];
    if (added.length > 0 && (await madeByRuns(repository, added)).length < added.length)
      return { state: "diverged", tip };
    if (await isInUse(repository, ref)) {
      const advice = `${branch} is checked out, so it is left where it is. To catch up, run there: git merge --ff-only ${head}`;
      return { state: "checked_out", advice };
    }
    try {
      await pastLocks(repository, () =>
        runGit(repository, ["update-ref", "-m", "constellation: land", ref, head, tip]),
      );
      break;
    } catch (error) {
      const seen = tip;
      tip = await readTip();
      if (tip === seen) throw error;
    }
  }
  return { state: "current" };
}

export async function commitsBeyond(repository: Repository, head: string, tip: string): Promise<string[]> {
  return linesOf(await runGit(repository, ["rev-list", tip, `^${head}`, "--"]));
}

/** Whether a worktree of the person's has the branch checked out, or is rebasing or bisecting it. */
async function isInUse(repository: Repository, ref: string): Promise<boolean> {
  const linked = (await listRecords(repository)).filter(({ ofJob }) => !ofJob).map(({ record }) => record);
  for (const record of [repository.common, ...linked]) {
    const names = ["HEAD", "rebase-merge/head-name", "rebase-apply/head-name", "BISECT_START"];
    const [head, ...begun] = await Promise.all(names.map((name) => readRecord(record, name)));
    if (head === `ref: ${ref}` || begun.some((name) => name === ref || `refs/heads/${name}` === ref)) return true;
    // Where refs are kept in tables, only git can tell.
    if (head !== "ref: refs/heads/.invalid") continue;
    const asked = await runGit(repository, ["--git-dir", record, "symbolic-ref", "--quiet", "HEAD"], { mayEndWith: 1 });
    if (lineOf(asked) === ref) return true;
  }
  return false;
}

/**
 * A tool can switch to the job's branch in its worktree and commit there, or push to it. That is its task's work, which lands through
 * the queue and its approvals or not at all, and must not pass for a person's.
 */
export async function madeByRuns(repository: Repository, commits: string[]): Promise<string[]> {
  const made = new Set<string>();
  for (const { record, ofJob } of await listRecords(repository)) {
    if (!ofJob) continue;
    const log = ["--git-dir", record, "rev-list", "--walk-reflogs", "--grep-reflog=^commit", "HEAD", "--"];
    for (const commit of linesOf(await runGit(repository, log, { mayEndWith: 128 }))) made.add(commit);
  }
  return commits.filter((commit) => made.has(commit));
}

/** Moves the remote's branch forward to the job's head, or makes it there. */
export async function followRemoteBranch(repository: Repository, job: JobBranch): Promise<BranchState> {
  const { remote } = repository;
  if (!remote) return { state: "current" };
  await pushLargeFiles(repository, remote, [job.head]);
  for (let tries = 1; ; tries++) {
    try {
      await push(repository, remote, [`${job.head}:refs/heads/${job.branch}`]);
      return { state: "current" };
    } catch (error) {
      const tip = isGitFailure(error) && (await fetchRemoteTip(repository, remote, job));
      if (tip && (await commitsBeyond(repository, job.head, tip)).length > 0) return { state: "diverged", tip };
      // Another machine may have been moving it too.
      if (!tip || tries === 3) throw error;
    }
  }
}
