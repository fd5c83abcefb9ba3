import { tryMerging } from "./commits.js";
import { lineOf, linesOf, type Repository, runGit } from "./repository.js";
import { gitIn } from "./worktree-record.js";
import { resetWorktree } from "./worktrees.js";

/** A commit that could become a job's head. */
export interface Candidate {
  commit: string;
  tree: string;
}

export interface Stack {
  /** For each commit that could be stacked, in order: the head with it and those before it. */
  stacked: Map<string, Candidate>;
  /** The files of each commit that conflicts with the head itself. One that only conflicts with the stack is in neither. */
  conflicts: Map<string, string[]>;
}

// A task whose change another has already made still gets its commit.
const PICK = ["cherry-pick", "--ff", "--keep-redundant-commits", "--cleanup=verbatim"];

/** Puts commits on `head`, one upon another, in a worktree that serves for nothing else meanwhile. */
export async function stackCommits(
  repository: Repository,
  folder: string,
  head: string,
  commits: string[],
): Promise<Stack> {
  const run = (...args: string[]) => gitIn(repository, folder, args);
  const pick = async (commit: string) => {
    const files = await tryMerging(repository, folder, [...PICK, commit]);
    if (files.length > 0) await run("reset", "--quiet", "--hard");
    return files;
  };
  await resetWorktree(repository, folder, head);
  const picked: string[] = [];
  const doubtful: string[] = [];
  const conflicts = new Map<string, string[]>();
  for (const commit of commits) {
    const files = await pick(commit);
    if (files.length === 0) picked.push(commit);
    else if (picked.length === 0) conflicts.set(commit, files);
    else doubtful.push(commit);
  }
  const made = linesOf(await run("rev-list", "--reverse", "--format=%T", `${head}..HEAD`, "--"));
  const stacked = new Map(
    picked.map((commit, at) => [
      commit,
      { commit: made[2 * at]?.slice("commit ".length) ?? "", tree: made[2 * at + 1] ?? "" },
    ]),
  );
  for (const commit of doubtful) {
    await run("reset", "--quiet", "--hard", head);
    const files = await pick(commit);
    if (files.length > 0) conflicts.set(commit, files);
  }
  return { stacked, conflicts };
}

/** `head` with a person's commits: those themselves if they follow it, or else a merge. */
export async function mergeCommits(
  repository: Repository,
  folder: string,
  { head, theirs, message }: { head: string; theirs: string; message: string },
): Promise<Candidate | { conflicts: string[] }> {
  await resetWorktree(repository, folder, head);
  const merge = ["merge", "--quiet", "--ff", "--no-edit", "--no-verify-signatures", "-m", message, theirs];
  const conflicts = await tryMerging(repository, folder, merge);
  if (conflicts.length > 0) return { conflicts };
  return candidateOf(repository, lineOf(await gitIn(repository, folder, ["rev-parse", "HEAD"])));
}

export async function candidateOf(repository: Repository, commit: string): Promise<Candidate> {
  return { commit, tree: lineOf(await runGit(repository, ["rev-parse", `${commit}^{tree}`])) };
}
