import { type BranchState, fetchHead, followBranch, followRemoteBranch, type JobBranch } from "./branch.js";
import { clearLocks } from "./ref-locks.js";
import { changeRefs, commitRef, fetchCommits, refsOf, unlandedRef } from "./refs.js";
import { listRemote, push } from "./remote.js";
import { isGitFailure, linesOf, type Repository, runGit } from "./repository.js";

export interface Tidied {
  local: BranchState;
  remote: BranchState;
}

interface Outcome {
  landed: string[];
  unlanded: { task: string; commit: string }[];
}

const MOST_TRIES = 5;

/**
 * For a job that has ended: brings its branch up to its head and removes its refs, here and on the remote. Each commit
 * of `unlanded` stays under its task's `unlandedRef`, on this machine alone if it was never published. Where the branch
 * cannot be moved, the head keeps a ref too. Safe to repeat.
 */
export async function tidyRefs(repository: Repository, job: JobBranch, { landed, unlanded }: Outcome): Promise<Tidied> {
  await fetchHead(repository, job);
  const commits = unlanded.map(({ commit }) => commit);
  const lacking = await fetchCommits(repository, job.id, commits);
  const outcome = { landed, unlanded: unlanded.filter(({ commit }) => !lacking.includes(commit)) };
  const local = await followBranch(repository, job);
  const remote = await followRemoteBranch(repository, job);

  const tracking = repository.remote ? [`refs/remotes/${repository.remote}/${job.branch}`] : [];
  await clearLocks(repository, refsOf(job.id), [`refs/heads/${job.branch}`, ...tracking]);
  const here = linesOf(await runGit(repository, ["for-each-ref", "--format=%(refname)", refsOf(job.id)]));
  const { kept, spent } = sortRefs(job, outcome, local, here);
  const updates = kept.map(([ref, commit]) => `update ${ref} ${commit}`);
  await changeRefs(repository, [...updates, ...spent.map((ref) => `delete ${ref}`)]);
  // Every machine does this as the job ends, so they get in each other's way.
  for (let tries = 1; ; tries++) {
    try {
      await tidyRemote(repository, job, outcome, remote);
      return { local, remote };
    } catch (error) {
      if (!isGitFailure(error) || tries === MOST_TRIES) throw error;
    }
  }
}

async function tidyRemote(repository: Repository, job: JobBranch, { landed, unlanded }: Outcome, branch: BranchState) {
  const { remote } = repository;
  if (!remote) return;
  const there = await listRemote(repository, remote, `${refsOf(job.id)}*`);
  const published = unlanded.filter(({ commit }) => there.has(commitRef(job.id, commit)));
  const { kept, spent } = sortRefs(job, { landed, unlanded: published }, branch, [...there.keys()]);
  const updates = kept.map(([ref, commit]) => `+${commit}:${ref}`);
  const deletions = spent.map((ref) => `:${ref}`);
  await push(repository, remote, updates);
  await push(repository, remote, deletions);
}

function sortRefs({ id, head }: JobBranch, { landed, unlanded }: Outcome, { state }: BranchState, refs: string[]) {
  const kept = new Map(unlanded.map(({ task, commit }) => [unlandedRef(id, task), commit]));
  if (state !== "current") kept.set(`${refsOf(id)}head`, head);
  const outdated = new Set(landed.map((task) => unlandedRef(id, task)));
  const isSpent = (ref: string) => outdated.has(ref) || !ref.startsWith(unlandedRef(id, ""));
  return { kept: [...kept], spent: refs.filter((ref) => !kept.has(ref) && isSpent(ref)) };
}
