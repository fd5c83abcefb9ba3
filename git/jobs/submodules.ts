import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { entriesOf, isGitFailure, lineOf, type Repository, runGit } from "./repository.js";
import { placeOf } from "./worktree-record.js";

export const SUBMODULE_MODE = "160000";

/**
 * Gives a worktree each submodule that the person has checked out in `source`, at the commit that its index names.
 * They are clones that borrow the person's objects. `git submodule update` would download each again for every
 * worktree, and write to the shared config.
 */
export async function resetSubmodules(repository: Repository, folder: string, gitDir: string, source: string) {
  if (!existsSync(join(folder, ".gitmodules"))) return;
  const entries = entriesOf(await runGit(repository, ["ls-files", "--stage", "-z"], placeOf(gitDir, folder)));
  for (const entry of entries.filter((one) => one.startsWith(SUBMODULE_MODE))) {
    const [, commit = "", path = ""] = /^\d+ (\w+) \d\t(.*)$/s.exec(entry) ?? [];
    await resetSubmodule(repository, join(folder, path), commit, join(source, path));
  }
}

async function resetSubmodule(outer: Repository, folder: string, commit: string, source: string): Promise<void> {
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
  await run("clean", "-ffdq");
  await resetSubmodules(repository, folder, gitDir, source);
}
