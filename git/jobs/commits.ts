import { existsSync } from "node:fs";
import { join } from "node:path";
import { LocalError } from "../../domain/local-error.js";
import { entriesOf, isGitFailure, lineOf, type Repository, runGit } from "./repository.js";
import { editedSubmodules, resetSubmodules, SUBMODULE_MODE } from "./submodules.js";
import { type SetupTraces, untouched } from "./untracked.js";
import { attach, gitIn, readRecord, recordOf, saveIndex } from "./worktree-record.js";
import { isFolder, removeFolder } from "./worktrees.js";

export interface ChangedFile {
  path: string;
  /** A renamed file is one deleted and one added, so that both names are seen. */
  change: "added" | "changed" | "deleted";
  isSubmodule: boolean;
}

export interface Work {
  /** The commit that the run started from. */
  parent: string;
  title: string;
  /** The rest of the commit's message. */
  body?: string;
  setup?: SetupTraces;
}

/**
 * Makes one commit on `parent` of all that a tool left in a worktree, whether it committed that or not. Gives nothing
 * if nothing changed. No ref points at the commit yet.
 */
export async function commitWork(
  repository: Repository,
  folder: string,
  { parent, title, body, setup }: Work,
): Promise<{ commit: string; files: ChangedFile[] } | undefined> {
  if (!(await isFolder(folder))) throw new LocalError("worktree_gone", `The run removed its own folder, ${folder}.`);
  await attach(repository, folder, parent);
  const run = (...args: string[]) => gitIn(repository, folder, args);
  if (!existsSync(join(recordOf(repository, folder), "index"))) await run("read-tree", parent);
  const leftOut = setup ? await untouched(folder, setup) : [];
  const snapshot = () => writeTree(repository, folder, parent, leftOut);
  let { tree, files } = await snapshot();
  const edited = await editedSubmodules(repository, folder);
  if (edited.length > 0) {
    throw new LocalError("submodule_edited", `A job cannot change the files of a submodule: ${edited.join(", ")}.`);
  }

  // A tool that went back to an older commit did not mean to undo the tasks that have landed since.
  const start = await startOfWork(repository, folder, parent);
  if (start !== parent) {
    const own = lineOf(await run("commit-tree", "-p", start, "-m", "Work", tree));
    await run("checkout", "--quiet", "--force", "--detach", parent, "--");
    await gitIn(repository, folder, ["cherry-pick", "--no-commit", "-Xtheirs", own], { mayEndWith: 1 });
    ({ tree, files } = await snapshot());
  }
  if (files.length === 0) return undefined;
  const input = `${[title.replace(/\s+/g, " ").trim(), body?.trim()].filter(Boolean).join("\n\n")}\n`;
  const signing = repository.signs ? ["-S"] : [];
  return {
    commit: lineOf(await runGit(repository, ["commit-tree", ...signing, "-p", parent, tree], { input })),
    files,
  };
}

async function startOfWork(repository: Repository, folder: string, parent: string): Promise<string> {
  if ((await readRecord(recordOf(repository, folder), "HEAD")) === parent) return parent;
  const found = await gitIn(repository, folder, ["merge-base", parent, "HEAD"]).catch((error) => {
    // It is on a branch with no commit, or none in common.
    if (!isGitFailure(error)) throw error;
  });
  return found ? lineOf(found) : parent;
}

/** A repository that a tool made or cloned in the worktree is taken as plain files, unless `.gitmodules` names it. */
async function writeTree(repository: Repository, folder: string, parent: string, leftOut: string[]) {
  const run = (...args: string[]) => gitIn(repository, folder, args);
  const unstage = (paths: string[]) => {
    const input = paths.map((path) => `${path.replace(/\/$/, "")}\0`).join("");
    return (
      paths.length > 0 && gitIn(repository, folder, ["update-index", "--force-remove", "-z", "--stdin"], { input })
    );
  };
  const flatten = async (paths: string[]) => {
    const nested = paths.filter((path) => existsSync(join(folder, path, ".git")));
    for (const path of nested) await removeFolder(join(folder, path, ".git"));
    await unstage(nested);
    return nested.length > 0;
  };
  for (;;) {
    try {
      await run("add", "--all");
    } catch (error) {
      // Git refuses a nested repository that has no commit.
      if (await flatten(entriesOf(await run("ls-files", "-z", "--others", "--exclude-standard")))) continue;
      throw error;
    }
    await unstage(leftOut);
    const tree = lineOf(await run("write-tree"));
    const files = await changedFiles(repository, parent, tree);
    const added = files.filter((file) => file.isSubmodule && file.change === "added").map((file) => file.path);
    const declared = added.length > 0 ? await declaredSubmodules(repository, folder) : [];
    if (!(await flatten(added.filter((path) => !declared.includes(path))))) return { tree, files };
  }
}

async function declaredSubmodules(repository: Repository, folder: string): Promise<string[]> {
  const listing = ["config", "-z", "--file", ".gitmodules", "--get-regexp", "^submodule\\..*\\.path$"];
  const entries = entriesOf(await gitIn(repository, folder, listing, { mayEndWith: 1 }));
  return entries.map((entry) => entry.slice(entry.indexOf("\n") + 1));
}

const DIFF = ["diff-tree", "-r", "--no-renames", "--ignore-submodules=none"];

export async function changedFiles(repository: Repository, from: string, to: string): Promise<ChangedFile[]> {
  const output = await runGit(repository, [...DIFF, "-z", from, to, "--"]);
  return Array.from(
    output.toString().matchAll(/:\d+ (\d+) \w+ \w+ (\w)\0([^\0]*)\0/g),
    ([, mode, status, path = ""]) => ({
      path,
      change: status === "A" ? "added" : status === "D" ? "deleted" : "changed",
      isSubmodule: mode === SUBMODULE_MODE,
    }),
  );
}

/** What a commit of `commitWork` changes, as a patch. More than `maxBytes` of it is a `RangeError`. */
export function readDiff(repository: Repository, commit: string, { binary = false, maxBytes = 2 ** 26 } = {}) {
  return runGit(repository, [...DIFF, binary ? "--binary" : "--patch", `${commit}^`, commit, "--"], { maxBytes });
}

/**
 * Makes a commit's change, or with `revert` undoes it, in a worktree that was just reset. Gives the files in which it
 * conflicts, which then hold git's markers.
 */
export async function applyCommit(repository: Repository, folder: string, commit: string, { revert = false } = {}) {
  const conflicts = await tryMerging(repository, folder, [revert ? "revert" : "cherry-pick", "--no-commit", commit]);
  // A tool that cannot write to the index would otherwise be told for ever that the files are unmerged.
  if (conflicts.length > 0) {
    const input = conflicts.map((path) => `${path}\0`).join("");
    await gitIn(repository, folder, ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], { input });
  }
  await gitIn(repository, folder, ["cherry-pick", "--quit"]);
  await saveIndex(repository, folder);
  await resetSubmodules(repository, folder);
  return conflicts;
}

/** Runs a git command that merges, and gives the files that conflict. Any other failure is thrown. */
export async function tryMerging(repository: Repository, folder: string, args: string[]): Promise<string[]> {
  try {
    await gitIn(repository, folder, args);
    return [];
  } catch (error) {
    const unmerged = entriesOf(await gitIn(repository, folder, ["ls-files", "-z", "--unmerged"]));
    if (unmerged.length === 0) throw error;
    return [...new Set(unmerged.map((entry) => entry.slice(entry.indexOf("\t") + 1)))];
  }
}

/** Those of `paths` in which a commit has more conflict markers than its parent. */
export async function filesWithMarkers(repository: Repository, commit: string, paths: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const search = ["grep", "--count", "-z", "-I", "--no-color", "-E", "^(<{7,}|>{7,}) ", commit, `${commit}^`];
  const found = await runGit(repository, ["--literal-pathspecs", ...search, "--", ...paths], { mayEndWith: 1 });
  const counts = new Map(
    Array.from(found.toString().matchAll(/([^\0]*)\0(\d+)\n/g), ([, name, n]) => [name, Number(n)]),
  );
  return paths.filter((path) => (counts.get(`${commit}:${path}`) ?? 0) > (counts.get(`${commit}^:${path}`) ?? 0));
}
