import { readFileSync } from "node:fs";
import { join } from "node:path";
import { commitWork, openRepository, resetWorktree } from "../../git/jobs/index.js";
import { checkoutOf, type Files, folderOf, git, put } from "../support/git.js";

export const START = { ".gitignore": "cache/\n.env\n", "a.txt": "a\n", "src/b.txt": "b\n" };

export function open(checkout: string, remote?: string) {
  git(checkout, "config", "user.name", "Owner");
  git(checkout, "config", "user.email", "owner@example.com");
  return openRepository(checkout, { remote, signal: new AbortController().signal });
}

/** A checkout, and a worktree of it at its head. */
export async function project(checkout = checkoutOf(START), remote?: string) {
  const repository = await open(checkout, remote);
  const base = git(checkout, "rev-parse", "HEAD");
  const parent = folderOf();
  const folder = join(parent, "worker 1");
  await resetWorktree(repository, folder, base);
  /** A task's commit that writes `files`. */
  async function work(title: string, files: Files, on = base) {
    await resetWorktree(repository, folder, on);
    put(folder, files);
    return (await commitWork(repository, folder, { parent: on, title })).commit;
  }
  return { checkout, repository, base, parent, folder, work };
}

export function remoteOf(checkout: string) {
  const remote = folderOf();
  git(remote, "clone", "--bare", checkout, ".");
  git(checkout, "remote", "add", "origin", remote);
  return remote;
}

export const read = (...path: string[]) => readFileSync(join(...path), "utf8");
export const jobRefs = (folder: string) =>
  git(folder, "for-each-ref", "--format=%(refname) %(objectname)", "refs/constellation").split("\n").filter(Boolean);
