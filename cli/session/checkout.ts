import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve, sep } from "node:path";

/** A further checkout of a repository, as `git worktree add` makes it. */
export interface Worktree {
  folder: string;
  /** The checkout that it was made from, or the repository itself if that is bare. */
  origin: string;
}

/** The top of the git checkout, else the current folder. A home folder kept in git is no checkout. */
export function currentCheckout(): string {
  for (let folder = process.cwd(); folder !== dirname(folder) && folder !== homedir(); folder = dirname(folder)) {
    if (existsSync(join(folder, ".git"))) return folder;
  }
  return process.cwd();
}

/** Read from git's own files, since starting git would double the time that a hook takes. */
export function currentWorktree(): Worktree | undefined {
  const folder = currentCheckout();
  const link = join(folder, ".git");
  if (!statSync(link, { throwIfNoEntry: false })?.isFile()) return undefined;
  const own = resolve(folder, readFileSync(link, "utf8").replace("gitdir:", "").trim());
  // A submodule has such a link too, but shares no repository.
  if (!existsSync(join(own, "commondir"))) return undefined;
  const repository = resolve(own, readFileSync(join(own, "commondir"), "utf8").trim());
  return { folder, origin: basename(repository) === ".git" ? dirname(repository) : repository };
}

export function isWithin(path: string, folder: string): boolean {
  return (path + sep).startsWith(folder.endsWith(sep) ? folder : folder + sep);
}
