import { ConstellationError } from "../../domain/errors.js";
import { LIMITS } from "../../domain/limits.js";
import { LocalError } from "../../domain/local-error.js";
import { type Commit, parseCommitObject, printCommitFile } from "../../domain/patches/commit.js";
import { askGit } from "../run.js";
import type { Scratch } from "../scratch.js";
import { makePatch } from "./diff.js";
import type { Omissions } from "./omissions.js";

const MAIN_BRANCHES = ["main", "master", "trunk"].map((name) => `refs/heads/${name}`);

/** Arguments for `git rev-list --not`: the commits that the receiver is taken to have. */
export async function findKnown(
  checkout: string,
  base: string | undefined,
  warn: (text: string) => void,
): Promise<string[]> {
  if (base !== undefined) {
    const id = await askGit(
      checkout,
      "rev-parse",
      "--verify",
      "--quiet",
      "--end-of-options",
      `${base.trim()}^{commit}`,
    );
    if (id && !id.startsWith("^")) return [id];
    throw new LocalError("not_found", `The base ${JSON.stringify(base)} is no commit, branch or tag of this checkout.`);
  }
  if (await askGit(checkout, "for-each-ref", "--count=1", "refs/remotes")) return ["--remotes"];
  // With nothing pushed, all of history would count. The branch's own commits are what is meant.
  const main = await askGit(checkout, "for-each-ref", "--count=1", "--format=%(refname)", ...MAIN_BRANCHES);
  if (main && main !== (await askGit(checkout, "symbolic-ref", "--quiet", "HEAD"))) return [main];
  if (await askGit(checkout, "rev-parse", "--verify", "--quiet", "HEAD^")) {
    warn(
      "No commits go along, since no remote branch shows which are pushed. To send some, give a base to start from.",
    );
  }
  return ["HEAD"];
}

/** The commits that lead to `head` and are not `known`, each after its parents. */
export async function listCommits(scratch: Scratch, head: string, known: string[]): Promise<Commit[]> {
  const listed = await scratch.line([
    "rev-list",
    "--topo-order",
    `--max-count=${LIMITS.bundleFiles}`,
    head,
    "--not",
    ...known,
    "--",
  ]);
  const ids = listed.split("\n").filter(Boolean).reverse();
  if (ids.length === LIMITS.bundleFiles) throw tooMany(`A bundle holds ${LIMITS.bundleFiles - 1} commits`);
  const objects = await scratch.read(ids);
  return ids.map((id, index) => {
    const commit = parseCommitObject(id, objects[index]?.toString("latin1") ?? "");
    if (commit) return commit;
    throw new LocalError("git_failed", `The commit ${id} cannot be read. Give a later base.`);
  });
}

/** The newest of the commits that `commits` build on. */
export async function findBase(scratch: Scratch, commits: Commit[]): Promise<string | undefined> {
  const own = new Set(commits.map(({ id }) => id));
  const bases = commits.flatMap(({ parents }) => parents).filter((id) => !own.has(id));
  return bases.length > 1 ? (await scratch.line(["merge-base", "--independent", ...bases])).split("\n")[0] : bases[0];
}

export async function commitFiles(scratch: Scratch, commits: Commit[], omissions: Omissions): Promise<Buffer[]> {
  const files: Buffer[] = [];
  let bytes = 0;
  for (const commit of commits) {
    const compare = ["diff-tree", "-r", "--ignore-submodules=none", await scratch.startOf(commit.parents), commit.tree];
    const patch = await makePatch(scratch, compare, omissions, `The changes of commit ${commit.id.slice(0, 7)}`);
    files.push(printCommitFile(commit, patch));
    bytes += patch.length;
    if (bytes > LIMITS.bundleBytes) throw tooMany(`A bundle holds ${LIMITS.bundleBytes / 2 ** 20} MiB`);
  }
  return files;
}

function tooMany(limit: string): ConstellationError {
  return new ConstellationError("too_large", `${limit}, and the commits are more. Push some, or give a later base.`);
}
