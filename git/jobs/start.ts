import { LocalError } from "../../domain/local-error.js";
import { entriesOf, isGitFailure, lineOf, linesOf, type Repository, runGit } from "./repository.js";

export interface Start {
  /** The checkout's `HEAD`. */
  base: string;
  /** Changed and untracked paths, which stay out of the job. */
  uncommitted: string[];
}

/** Where a job would start from. Refuses a checkout with no commit, or whose commits cannot be signed. */
export async function inspectStart(repository: Repository): Promise<Start> {
  const base = lineOf(await runGit(repository, ["rev-parse", "--verify", "--quiet", "HEAD"], { mayEndWith: 1 }));
  if (!base) throw new LocalError("no_commit", "This repository has no commit for a job to start from. Commit first.");
  if (repository.signs) {
    await runGit(repository, ["commit-tree", "-S", "-m", "Try signing", `${base}^{tree}`]).catch((error) => {
      if (!isGitFailure(error)) throw error;
      throw new LocalError("cannot_sign", `commit.gpgSign is on, but git cannot sign a commit. ${error.message}`);
    });
  }
  const status = await runGit(repository, ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal"]);
  return { base, uncommitted: entriesOf(status).map((entry) => entry.slice(3)) };
}

/** Refuses a name that git does not take, or that a branch here or on the remote is in the way of. */
export async function requireNewBranch(repository: Repository, branch: string): Promise<void> {
  // It answers with another name for such as `@{-1}`.
  const checked = await runGit(repository, ["check-ref-format", "--branch", branch], { mayEndWith: 128 });
  if (branch === "" || branch === "@" || lineOf(checked) !== branch) {
    throw new LocalError(
      "bad_branch",
      `"${branch}" is not a name that git takes for a branch. Choose another with --branch.`,
    );
  }
  refuseClash(branch, await runGit(repository, ["for-each-ref", "--format=%(refname)", "refs/heads"]), "");
  const { remote } = repository;
  if (!remote) return;
  const listed = await runGit(repository, ["ls-remote", "--heads", remote]).catch((error) => {
    throw isGitFailure(error)
      ? new LocalError("no_remote", `The remote "${remote}" cannot be read. ${error.message}`)
      : error;
  });
  refuseClash(branch, listed, ` on ${remote}`);
}

function refuseClash(branch: string, listed: Buffer, where: string): void {
  // A ref is a file: `a` and `a/b` cannot both exist, nor `a` and `A` on many disks.
  const asFolder = (name: string) => `${name.toLowerCase()}/`;
  const taken = linesOf(listed)
    .map((line) => line.replace(/^.*?refs\/heads\//, ""))
    .find((name) => asFolder(name).startsWith(asFolder(branch)) || asFolder(branch).startsWith(asFolder(name)));
  if (taken === undefined) return;
  const clash = taken === branch ? "" : `, and git cannot keep "${branch}" beside it`;
  throw new LocalError(
    "branch_exists",
    `The branch "${taken}" already exists${where}${clash}. Choose another name with --branch.`,
  );
}
