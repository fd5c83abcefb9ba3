import { pastLocks } from "./ref-locks.js";
import { fetch, listRemote, push, pushLargeFiles } from "./remote.js";
import { isGitFailure, linesOf, type Repository, runGit } from "./repository.js";

export const refsOf = (job: string): string => `refs/constellation/${job}/`;
/** Named by its commit, so that it never moves: no two machines can disagree about it, and none need force it. */
export const commitRef = (job: string, commit: string) => `${refsOf(job)}commits/${commit}`;
/** Where the work of a task that did not land stays when its job has ended. */
export const unlandedRef = (job: string, task: string): string => `${refsOf(job)}unlanded/${task}`;

export async function changeRefs(repository: Repository, commands: string[]): Promise<void> {
  if (commands.length === 0) return;
  const input = commands.map((command) => `${command}\n`).join("");
  await pastLocks(repository, () => runGit(repository, ["update-ref", "--stdin"], { input }));
}

/** Keeps a commit from git's garbage collection. It does not leave this machine. */
export const keepCommit = (repository: Repository, job: string, commit: string): Promise<void> =>
  changeRefs(repository, [`update ${commitRef(job, commit)} ${commit}`]);

/** Keeps the edits of a run that failed or was stopped, on this machine, in place of that task's earlier ones. */
export const keepUnlanded = (repository: Repository, job: string, task: string, commit: string): Promise<void> =>
  changeRefs(repository, [`update ${unlandedRef(job, task)} ${commit}`]);

/** Keeps a commit, and lets the job's other machines fetch it. Call it before telling the server of the commit. */
export async function publishCommit(repository: Repository, job: string, commit: string): Promise<void> {
  await keepCommit(repository, job, commit);
  const { remote } = repository;
  if (!remote) return;
  await pushLargeFiles(repository, remote, [commit]);
  const ref = commitRef(job, commit);
  await push(repository, remote, [`${commit}:${ref}`]).catch(async (error) => {
    // Another machine may have pushed the same at the same moment.
    if (!isGitFailure(error) || !(await listRemote(repository, remote, ref)).has(ref)) throw error;
  });
}

/** Publishes those of `commits` that this machine has and the remote has not. */
export async function publishMissing(repository: Repository, job: string, commits: string[]): Promise<void> {
  const { remote } = repository;
  if (!remote) return;
  const lacking = await lackingCommits(repository, job, commits);
  const here = commits.filter((commit) => !lacking.includes(commit));
  if (here.length === 0) return;
  const there = await listRemote(repository, remote, commitRef(job, "*"));
  for (const commit of here) if (!there.has(commitRef(job, commit))) await publishCommit(repository, job, commit);
}

/** Fetches those of a job's commits that this machine lacks. Gives the ones that the remote does not have either. */
export async function fetchCommits(repository: Repository, job: string, commits: string[]): Promise<string[]> {
  const { remote } = repository;
  const lacking = await lackingCommits(repository, job, commits);
  if (!remote || lacking.length === 0) return lacking;
  try {
    await fetch(
      repository,
      remote,
      lacking.map((commit) => `${commitRef(job, commit)}:${commitRef(job, commit)}`),
    );
    return [];
  } catch (error) {
    if (!isGitFailure(error)) throw error;
    // A ref is missing or has become an `unlandedRef`, or another worker fetched it at the same moment.
    const there = await listRemote(repository, remote, `${refsOf(job)}*`);
    const refs = new Map([...there].map(([ref, commit]) => [commit, ref]));
    const offered = (await lackingCommits(repository, job, lacking)).filter((commit) => refs.has(commit));
    await fetch(
      repository,
      remote,
      offered.map((commit) => `${refs.get(commit)}:${commitRef(job, commit)}`),
    );
    return lackingCommits(repository, job, lacking);
  }
}

/** Those that this machine does not have. */
export async function lackingCommits(repository: Repository, job: string, commits: string[]): Promise<string[]> {
  if (commits.length === 0) return [];
  const lookUp = async (names: string[]) => {
    const input = names.map((name) => `${name}\n`).join("");
    return new Set(linesOf(await runGit(repository, ["cat-file", "--batch-check=%(objectname)"], { input })));
  };
  const kept = await lookUp(commits.map((commit) => commitRef(job, commit)));
  const unkept = commits.filter((commit) => !kept.has(commit));
  if (unkept.length === 0) return [];
  // One with no ref of its own may lie under another. But a killed fetch can leave a commit without its files.
  const present = await lookUp(unkept);
  const whole = new Set<string>();
  for (const commit of unkept.filter((one) => present.has(one))) {
    const walk = runGit(repository, ["rev-list", "--objects", "--quiet", commit, "--not", "--all"]);
    await walk.then(
      () => whole.add(commit),
      (error) => isGitFailure(error) || Promise.reject(error),
    );
  }
  return unkept.filter((commit) => !whole.has(commit));
}
