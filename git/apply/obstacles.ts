import { accessSync, constants, existsSync, readdirSync } from "node:fs";
import { entryAt, findHiddenEdits, findOutsideSparse, type Marked, placeOf } from "../marks.js";
import { git, gitPath } from "../run.js";
import { type Change, isMissing, type Scratch, shownPath } from "../scratch.js";
import { notApplied } from "./refusals.js";

const UNFINISHED = {
  MERGE_HEAD: "a merge",
  CHERRY_PICK_HEAD: "a cherry-pick",
  REVERT_HEAD: "a revert",
  "rebase-merge": "a rebase",
  "rebase-apply": "a rebase or git am",
  "index.lock": "another git command",
};

export async function requireIdle(checkout: string): Promise<void> {
  for (const [name, what] of Object.entries(UNFINISHED)) {
    if (existsSync(await gitPath(checkout, name)))
      throw notApplied("in_the_way", `${what} is under way in this checkout. Finish it first.`);
  }
}

/** Git writes no file outside a sparse checkout, so a change there that no commit holds would be lost. */
export async function requireInsideSparse(scratch: Scratch, uncommitted: Change[]): Promise<void> {
  const outside = await findOutsideSparse(
    scratch,
    uncommitted.map(({ path }) => path),
  );
  if (outside.length === 0) return;
  throw notApplied(
    "in_the_way",
    "these uncommitted changes lie outside your sparse checkout. Widen it with git sparse-checkout add FOLDER.",
    outside.map(shownPath),
  );
}

/**
 * Refuses if `changes` to the files, or those to the index alone, would cost the receiver anything. Git itself would
 * overwrite an ignored file, and would carry on past one that it cannot delete.
 */
export async function requireClearWay(
  scratch: Scratch,
  changes: Change[],
  inIndex: Change[],
  marked: Marked[],
): Promise<void> {
  const { checkout } = scratch;
  const status = await git(checkout, [
    "status",
    "--porcelain",
    "-z",
    "--untracked-files=no",
    "--no-renames",
    "--ignore-submodules=dirty",
  ]);
  const touched = new Set([...changes, ...inIndex].map(({ path }) => path));
  const edited = status
    .toString("latin1")
    .split("\0")
    .map((entry) => entry.slice(3))
    .filter((path) => touched.has(path));

  const leaving = new Set(changes.filter(({ after }) => isMissing(after)).map(({ path }) => path));
  const ignoresCase = existsSync(`${checkout}/.GIT`);
  const fold = (path: string): string => (ignoresCase ? path.toLowerCase() : path);
  const leavingFolded = new Set([...leaving].map(fold));
  const goes = (path: string): boolean =>
    entryAt(checkout, path)?.isDirectory()
      ? readdirSync(placeOf(checkout, path), "latin1").every((name) => goes(`${path}/${name}`))
      : leavingFolded.has(fold(path));

  const obstacleTo = ({ path, before }: Change): string | undefined => {
    const steps = [...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index)), path];
    let folder = ".";
    for (const step of steps) {
      const entry = entryAt(checkout, step);
      if (!entry) break;
      if (step !== path && entry.isDirectory()) folder = step;
      else if ((step !== path || isMissing(before)) && !goes(step)) return `${step} is there already`;
      else break;
    }
    return isWritable(placeOf(checkout, folder)) ? undefined : `${folder}/ cannot be written to`;
  };

  const obstacles = new Set([
    ...edited.map((path) => `${path} has uncommitted changes`),
    ...(await findHiddenEdits(scratch, marked)).map((path) => `${path} has changes that git is told to overlook`),
    ...changes.flatMap((change) => obstacleTo(change) ?? []),
  ]);
  if (obstacles.size === 0) return;
  throw notApplied(
    "in_the_way",
    "files of this checkout are in the way. Commit, stash or move them.",
    [...obstacles].map(shownPath),
  );
}

function isWritable(folder: Buffer): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
