import { cp, lstat, mkdir, realpath, rm } from "node:fs/promises";
import { dirname, isAbsolute, join, normalize } from "node:path";
import { LocalError } from "../../domain/local-error.js";
import { entriesOf, type Repository, runGit } from "./repository.js";
import { resetSubmodules } from "./submodules.js";
import { gitIn, restoreRecord } from "./worktree-record.js";
import { isFolder, removeFolder } from "./worktrees.js";

/** The checkout's ignored files that `--copy` names, from its top folder. Refuses a glob that names none. */
export async function findCopies(repository: Repository, globs: string[]): Promise<string[]> {
  const found = new Set<string>();
  for (const glob of globs) {
    if (isAbsolute(glob) || /^\.\.([\\/]|$)/.test(normalize(glob))) {
      throw new LocalError("bad_copy", `--copy takes paths from the checkout's top folder, and "${glob}" is not one.`);
    }
    const listing = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", `:(glob)${glob}`];
    const paths = entriesOf(await runGit(repository, listing));
    if (paths.length === 0) {
      throw new LocalError("bad_copy", `--copy "${glob}" names no file in ${repository.checkout} that git ignores.`);
    }
    for (const path of paths) found.add(path.replace(/\/$/, ""));
  }
  return [...found];
}

/** Copies what `findCopies` found into a worktree. A file that the person has deleted since is left out. */
export async function copyInto({ checkout, signal }: Repository, folder: string, paths: string[]): Promise<void> {
  for (const path of paths) {
    signal.throwIfAborted();
    const [from, to] = [join(checkout, path), join(folder, path)];
    const original = await lstat(from).catch(() => undefined);
    if (!original) continue;
    await makeFolders(folder, dirname(path));
    const copy = await lstat(to).catch(() => undefined);
    if (copy?.size === original.size && Math.abs(copy.mtimeMs - original.mtimeMs) <= 1) continue;
    await removeFolder(to);
    // A link within what is copied stays one. One that leads elsewhere would dangle, or let a run write through it.
    const target = await realpath(from).catch(() => from);
    const staysInside = paths.some((other) => join(checkout, other) === target) || target === from;
    const source = staysInside || (await isFolder(target)) ? from : target;
    await cp(source, to, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true });
  }
}

/** Replaces a link on the way, since a copy would be written wherever that leads. */
async function makeFolders(top: string, path: string): Promise<void> {
  if (path === ".") return;
  await makeFolders(top, dirname(path));
  if (await isFolder(join(top, path))) return;
  await rm(join(top, path), { force: true });
  await mkdir(join(top, path));
}

/** What a set-up did that is no part of a task's work, nor of the tree to be checked. */
export interface SetupTraces {
  /** Tracked files that it changed, and that are now as they were. */
  restored: string[];
  /** Files that it made and git does not ignore, each with the time of its last change. */
  made: Map<string, number | undefined>;
}

/** To be called after the copying and the set-up, and before a run or a check. */
export async function undoSetup(repository: Repository, folder: string): Promise<SetupTraces> {
  await restoreRecord(repository, folder);
  const listing = ["ls-files", "-z", "-t", "--modified", "--others", "--exclude-standard"];
  const entries = entriesOf(await gitIn(repository, folder, listing));
  const tagged = (tag: string) => entries.filter((entry) => entry.startsWith(tag)).map((entry) => entry.slice(2));
  const restored = tagged("C");
  if (restored.length > 0) await gitIn(repository, folder, ["checkout-index", "--all", "--force"]);
  await resetSubmodules(repository, folder);
  const made = await Promise.all(tagged("?").map(async (path) => [path, await changedAt(folder, path)] as const));
  return { restored, made: new Map(made) };
}

/** The files of a set-up that nothing has written to since. */
export async function untouched(folder: string, { made }: SetupTraces): Promise<string[]> {
  const now = await Promise.all([...made.keys()].map((path) => changedAt(folder, path)));
  return [...made].filter(([, then], index) => then === now[index]).map(([path]) => path);
}

const changedAt = (folder: string, path: string) =>
  lstat(join(folder, path)).then(
    (found) => found.mtimeMs,
    () => undefined,
  );

/** All that is untracked, ignored or not. A folder with no tracked file in it is one entry. */
export async function listUntracked(repository: Repository, folder: string): Promise<string[]> {
  return entriesOf(await gitIn(repository, folder, ["ls-files", "-z", "--others", "--directory"]));
}

/** Removes the untracked files that have come since `listUntracked` gave `kept`. */
export async function removeUntracked(repository: Repository, folder: string, kept: string[]): Promise<void> {
  const known = new Set(kept);
  const added = (await listUntracked(repository, folder)).filter((path) => !known.has(path));
  for (const path of added) await removeFolder(join(folder, path));
}
