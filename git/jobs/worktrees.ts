import { chmod, lstat, mkdir, readdir, rm } from "node:fs/promises";
import { dirname, join, resolve, sep } from "node:path";
import type { Repository } from "./repository.js";
import { resetSubmodules } from "./submodules.js";
import {
  attach,
  draftOf,
  gitIn,
  listRecords,
  readRecord,
  recordOf,
  restoreRecord,
  saveIndex,
} from "./worktree-record.js";

/**
 * Makes `folder` a worktree that holds exactly `commit`, on no branch, whatever was done to it before and whether or
 * not it exists. Ignored files stay if they may, unless they must go with a folder that git cannot clean.
 */
export async function resetWorktree(
  repository: Repository,
  folder: string,
  commit: string,
  { keepIgnored = true } = {},
): Promise<void> {
  if (await isFolder(folder)) {
    try {
      return await checkOut(repository, folder, commit, keepIgnored);
    } catch {
      repository.signal.throwIfAborted();
    }
  }
  await freshWorktree(repository, folder, commit);
}

/** The same, in a folder that is made anew. */
export async function freshWorktree(repository: Repository, folder: string, commit: string): Promise<void> {
  await removeWorktree(repository, folder);
  await mkdir(folder, { recursive: true });
  await checkOut(repository, folder, commit, false);
}

async function checkOut(repository: Repository, folder: string, commit: string, keepIgnored: boolean): Promise<void> {
  await attach(repository, folder, commit);
  await restoreRecord(repository, folder);
  await gitIn(repository, folder, ["checkout", "--quiet", "--force", "--detach", commit, "--"]);
  await saveIndex(repository, folder);
  const clean = ["clean", keepIgnored ? "-ffdq" : "-ffdqx"];
  await gitIn(repository, folder, clean);
  await resetSubmodules(repository, folder, clean);
}

export async function removeWorktree(repository: Repository, folder: string): Promise<void> {
  await removeFolder(folder);
  await removeFolder(recordOf(repository, folder));
}

/** Removes `parent` and every job's worktree in it, also those whose folder is already gone. */
export async function removeWorktrees(repository: Repository, parent: string): Promise<void> {
  for (const name of await readdir(parent).catch(() => [])) await removeFolder(draftOf(repository, join(parent, name)));
  await removeFolder(parent);
  for (const { record, ofJob } of await listRecords(repository)) {
    if (!ofJob) continue;
    const folder = dirname(await readRecord(record, "gitdir"));
    if ((folder + sep).startsWith(resolve(parent) + sep)) await removeFolder(record);
  }
}

/** A link to a folder is none: git would clean what it leads to. */
export const isFolder = (path: string): Promise<boolean> =>
  lstat(path).then(
    (found) => found.isDirectory(),
    () => false,
  );

export async function removeFolder(folder: string | Buffer): Promise<void> {
  const remove = () => rm(folder, { recursive: true, force: true, maxRetries: 3 });
  // Some tools, such as Go, leave folders that may not be written to.
  await remove().catch(() => makeWritable(folder.toString()).then(remove));
}

async function makeWritable(folder: string): Promise<void> {
  if (!(await isFolder(folder))) return;
  await chmod(folder, 0o700);
  for (const name of await readdir(folder)) await makeWritable(join(folder, name));
}
