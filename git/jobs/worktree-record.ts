import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { cp, lstat, mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import type { GitOptions } from "../run.js";
import { type Repository, runGit } from "./repository.js";

// Git's record of a worktree is a folder of three small files, described in gitrepository-layout(5). `git worktree add`
// writes them one by one, and other git commands fail on a record that is half made, for good if it was killed then. So
// it is written here and moved into place whole. Its name follows from the worktree's folder, whatever became of that.

const PREFIX = "constellation-";
const CLEAN_INDEX = "clean-index";
/** All else in a record is what a tool left: locks, a merge, rebase or bisection under way, sparse patterns. */
const LASTING = new Set(["HEAD", "commondir", "gitdir", "logs", "modules", "refs", "reftable", CLEAN_INDEX]);
/** The check must see the whole tree, and each edit must be seen, however the person's checkout is tuned. */
const WHOLE_TREE = { "core.sparseCheckout": "false", "core.splitIndex": "false", "core.ignoreStat": "false" };

export function recordOf({ common }: Repository, folder: string): string {
  return join(common, "worktrees", PREFIX + createHash("sha256").update(resolve(folder)).digest("hex").slice(0, 16));
}

/** Where a record is written, out of git's sight. */
export const draftOf = (repository: Repository, folder: string): string =>
  join(repository.common, basename(recordOf(repository, folder)));

/** The records of all worktrees: those of jobs, and the person's own. */
export async function listRecords({ common }: Repository): Promise<{ record: string; ofJob: boolean }[]> {
  const names = await readdir(join(common, "worktrees")).catch(() => []);
  return names.map((name) => ({ record: join(common, "worktrees", name), ofJob: name.startsWith(PREFIX) }));
}

/** A file of a record, or nothing if it is not there. */
export const readRecord = (record: string, name: string): Promise<string> =>
  readFile(join(record, name), "utf8").then(
    (text) => text.trimEnd(),
    () => "",
  );

/** Git in a job's worktree. It is told where everything is, so that it never settles on a repository further up. */
export function gitIn(repository: Repository, folder: string, args: string[], options: GitOptions = {}) {
  const settings = { ...repository.settings, ...WHOLE_TREE };
  return runGit({ ...repository, settings }, args, { ...options, ...placeOf(recordOf(repository, folder), folder) });
}

export const placeOf = (gitDir: string, folder: string) => ({
  folder,
  env: { GIT_DIR: gitDir, GIT_WORK_TREE: resolve(folder), GIT_INDEX_FILE: join(gitDir, "index") },
});

/** Makes an existing folder a worktree, or makes it one again. Nothing of a tool may still be running in it. */
export async function attach(repository: Repository, folder: string, commit: string): Promise<void> {
  const record = recordOf(repository, folder);
  const link = resolve(folder, ".git");
  if ((await readRecord(folder, ".git")) !== `gitdir: ${record}`) {
    await rm(link, { recursive: true, force: true });
    await writeFile(link, `gitdir: ${record}\n`);
  }
  if (await lstat(join(record, "HEAD")).catch(() => undefined)) return rm(join(record, "index.lock"), { force: true });

  const draft = draftOf(repository, folder);
  await mkdir(draft, { recursive: true });
  const hasTables = existsSync(join(repository.common, "reftable"));
  if (hasTables) await mkdir(join(draft, "reftable"), { recursive: true });
  await writeFile(join(draft, "HEAD"), hasTables ? "ref: refs/heads/.invalid\n" : `${commit}\n`);
  await writeFile(join(draft, "commondir"), "../..\n");
  await writeFile(join(draft, "gitdir"), `${link}\n`);
  await rm(record, { recursive: true, force: true });
  await mkdir(join(repository.common, "worktrees"), { recursive: true });
  await rename(draft, record);
}

/** Forgets all that was begun, staged or locked since `saveIndex`. */
export async function restoreRecord(repository: Repository, folder: string): Promise<void> {
  const record = recordOf(repository, folder);
  const names = await readdir(record);
  const left = names.filter((name) => !LASTING.has(name));
  await Promise.all(left.map((name) => rm(join(record, name), { recursive: true, force: true })));
  if (names.includes(CLEAN_INDEX)) await copyIndex(record, CLEAN_INDEX, "index");
}

/** With an index that no tool has touched, git still knows which files it need not write again. */
export const saveIndex = (repository: Repository, folder: string): Promise<void> =>
  copyIndex(recordOf(repository, folder), "index", CLEAN_INDEX);

// Git distrusts the entries that are as new as the index itself, so its time goes with it.
const copyIndex = (record: string, from: string, to: string) =>
  cp(join(record, from), join(record, to), { preserveTimestamps: true });
