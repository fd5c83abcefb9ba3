import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { entriesOf, isGitFailure, lineOf, type Repository, runGit } from "./repository.js";
import { gitIn, placeOf, recordOf } from "./worktree-record.js";

export const SUBMODULE_MODE = "160000";

/**
 * Gives a worktree each submodule that the person has checked out, at the commit that its index names.
 * They are clones that borrow the person's objects. `git submodule update` would download each again for every
 * worktree, and write to the shared config.
 */
export function resetSubmodules(repository: Repository, folder: string, clean?: string[]): Promise<void> {
  return resetWithin(repository, { folder, source: repository.checkout, clean }, recordOf(repository, folder));
}

interface Copy {
  folder: string;
  /** The same folder in the person's checkout. */
  source: string;
  /** The git command that removes untracked files, if any are to go. */
  clean?: string[];
}

async function resetWithin(repository: Repository, { folder, source, clean }: Copy, gitDir: string) {
  if (!existsSync(join(folder, ".gitmodules"))) return;
  const entries = entriesOf(await runGit(repository, ["ls-files", "--stage", "-z"], placeOf(gitDir, folder)));
  for (const entry of entries.filter((one) => one.startsWith(SUBMODULE_MODE))) {
    const [, commit = "", path = ""] = /^\d+ (\w+) \d\t(.*)$/s.exec(entry) ?? [];
    await resetSubmodule(repository, { folder: join(folder, path), source: join(source, path), clean }, commit);
  }
}

async function resetSubmodule(outer: Repository, copy: Copy, commit: string): Promise<void> {
  const { folder, source, clean } = copy;
  const repository = { ...outer, settings: {} };
  const gitDir = join(folder, ".git");
  const run = (...args: string[]) => runGit(repository, args, placeOf(gitDir, folder));
  if (!existsSync(gitDir)) {
    if (!existsSync(join(source, ".git"))) return;
    await rm(folder, { recursive: true, force: true });
    await runGit(repository, [
      "clone",
      "--quiet",
      "--shared",
      "--no-checkout",
      "--origin=origin",
      "--",
      source,
      folder,
    ]);
    const url = lineOf(await runGit(repository, ["config", "remote.origin.url"], { folder: source, mayEndWith: 1 }));
    if (url) await run("config", "remote.origin.url", url);
  }
  const checkOut = () => run("checkout", "--quiet", "--force", "--detach", commit, "--");
  await checkOut().catch(async (error) => {
    if (!isGitFailure(error)) throw error;
    await run("fetch", "--quiet", "origin", commit);
    await checkOut();
  });
  if (clean) await run(...clean);
  await resetWithin(repository, copy, gitDir);
}

/** The submodules in which tracked files have been changed. A commit of the outer repository cannot hold that. */
export async function editedSubmodules(repository: Repository, folder: string): Promise<string[]> {
  if (!existsSync(join(folder, ".gitmodules"))) return [];
  const status = await gitIn(repository, folder, [
    "status",
    "--porcelain=v2",
    "-z",
    "--no-renames",
    "--ignore-submodules=untracked",
  ]);
  return entriesOf(status).flatMap((entry) => /^1 .. S.M. (?:\S+ ){5}(.*)$/s.exec(entry)?.[1] ?? []);
}
