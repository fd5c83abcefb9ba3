// Files marked --assume-unchanged or --skip-worktree, whose edits no status or diff shows, and sparse checkouts.
import { lstatSync, type Stats } from "node:fs";
import { rm } from "node:fs/promises";
import { askGit, type GitOptions, git } from "./run.js";
import type { Entry, Scratch } from "./scratch.js";

const MARKS = ["assume-unchanged", "skip-worktree"] as const;

export interface Marked extends Entry {
  /** Latin-1, as in a `Change`. */
  path: string;
  marks: (typeof MARKS)[number][];
  /** A sparse checkout leaves it out, and has marked it for that. */
  isSparse: boolean;
}

export function placeOf(checkout: string, path: string): Buffer {
  return Buffer.concat([Buffer.from(`${checkout}/`), Buffer.from(path, "latin1")]);
}

export function entryAt(checkout: string, path: string): Stats | undefined {
  try {
    return lstatSync(placeOf(checkout, path), { throwIfNoEntry: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOTDIR") return undefined;
    throw error;
  }
}

/** Input for a git command with `-z --stdin`. */
export const nulList = (lines: string[]): Buffer => Buffer.from(lines.map((line) => `${line}\0`).join(""), "latin1");
const fromNulList = (output: Buffer): string[] => output.toString("latin1").split("\0").slice(0, -1);

async function isSparse(checkout: string): Promise<boolean> {
  return (await askGit(checkout, "config", "--type=bool", "core.sparseCheckout")) === "true";
}

export async function listMarked(checkout: string): Promise<Marked[]> {
  const [listed, sparse] = await Promise.all([git(checkout, ["ls-files", "-v", "--stage", "-z"]), isSparse(checkout)]);
  return fromNulList(listed).flatMap((line) => {
    const [, tag, mode = "", id = "", path = ""] = /^([hsS]) (\d+) (\w+) 0\t(.*)$/s.exec(line) ?? [];
    if (!tag) return [];
    const marks = MARKS.filter((mark) => tag !== (mark === "skip-worktree" ? "h" : "S"));
    return { path, mode, id, marks, isSparse: sparse && tag !== "h" && !entryAt(checkout, path) };
  });
}

export async function setMarks(checkout: string, files: Marked[], on: boolean): Promise<void> {
  for (const mark of MARKS) {
    const paths = files.filter(({ marks }) => marks.includes(mark)).map(({ path }) => path);
    if (paths.length === 0) continue;
    await git(checkout, ["update-index", `--${on ? "" : "no-"}${mark}`, "-z", "--stdin"], { input: nulList(paths) });
  }
}

/** Those of the marked files that differ from the index. */
export async function findHiddenEdits(scratch: Scratch, marked: Marked[]): Promise<string[]> {
  const files = marked.filter(({ isSparse }) => !isSparse);
  if (files.length === 0) return [];
  const run = await withIndexOf(scratch, files);
  await run(["update-index", "-q", "--refresh"], { mayEndWith: 1 });
  return fromNulList(await run(["diff-files", "--name-only", "-z", "--ignore-submodules=all"]));
}

/** Those of the paths that a sparse checkout leaves out, whether or not it has such files yet. */
export async function findOutsideSparse(scratch: Scratch, paths: string[]): Promise<string[]> {
  if (paths.length === 0 || !(await isSparse(scratch.checkout))) return [];
  const id = await scratch.line(["hash-object", "--stdin"]);
  const run = await withIndexOf(
    scratch,
    paths.map((path) => ({ path, mode: "100644", id })),
  );
  // Before 2.41 git has no command that answers this, but `rm` leaves alone what is outside.
  await run(["rm", "-r", "--cached", "--force", "--quiet", "--ignore-unmatch", "."], { mayEndWith: 1 });
  return fromNulList(await run(["ls-files", "-z"]));
}

/** Git with an index that holds these files alone, unmarked. */
async function withIndexOf(
  scratch: Scratch,
  files: (Entry & { path: string })[],
): Promise<(args: string[], options?: GitOptions) => Promise<Buffer>> {
  const env = { GIT_INDEX_FILE: `${scratch.index}-few` };
  await rm(env.GIT_INDEX_FILE, { force: true });
  const run = (args: string[], options?: GitOptions): Promise<Buffer> =>
    scratch.run(["-c", "core.ignoreStat=false", ...args], { ...options, env });
  const input = nulList(files.map(({ mode, id, path }) => `${mode} ${id}\t${path}`));
  await run(["update-index", "-z", "--index-info"], { input });
  return run;
}
