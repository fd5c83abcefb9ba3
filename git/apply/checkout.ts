import { rmdirSync, unlinkSync } from "node:fs";
import { posix } from "node:path";
import { entryAt, listMarked, nulList, placeOf, setMarks } from "../marks.js";
import { askGit, git } from "../run.js";
import { type Change, indexInfo, isMissing, type Scratch, shownPath } from "../scratch.js";
import { requireClearWay, requireInsideSparse } from "./obstacles.js";
import { type State, treeOf } from "./rebuild.js";
import { notApplied } from "./refusals.js";

const SUBMODULE = "160000";

export interface Move {
  from: string | undefined;
  to: State;
  /** A new branch to switch to. Otherwise the current one moves. */
  branch: string | undefined;
  /** For the reflog. */
  reason: string;
  /** May refuse the paths that would be written or deleted. */
  guard?(paths: string[]): void;
}

/**
 * The one step that changes the checkout. The receiver's uncommitted changes to other files stay, and if it fails it
 * is undone. Returns what the receiver should know of the result.
 */
export async function moveCheckout(scratch: Scratch, move: Move): Promise<string[]> {
  const { checkout } = scratch;
  const [oldTree, committedTree] = [await treeOf(scratch, move.from), await treeOf(scratch, move.to.commit)];
  const changes = await scratch.changes(oldTree, move.to.tree);
  const inIndex = await scratch.changes(oldTree, committedTree);
  move.guard?.(changes.map(({ path }) => shownPath(path)));
  const uncommitted = await scratch.changes(committedTree, move.to.tree);
  await requireInsideSparse(scratch, uncommitted);
  const touched = new Set([...changes, ...inIndex].map(({ path }) => path));
  const marked = (await listMarked(checkout)).filter(({ path }) => touched.has(path));
  await requireClearWay(scratch, changes, inIndex, marked);

  await scratch.keepObjects();
  // A filter is a program, which the bundle could choose in .gitattributes or could just have rewritten.
  const filters = await listFilters(checkout);
  const settings = filters.flatMap((name) =>
    ["clean=", "smudge=", "process=", "required=false"].flatMap((off) => ["-c", `filter.${name}.${off}`]),
  );
  const run = (args: string[], input?: Buffer): Promise<Buffer> => git(checkout, [...settings, ...args], { input });
  // Git would neither write a marked file nor see that it is unchanged.
  const unmarked = marked.filter(({ isSparse }) => !isSparse);
  let stamps: string[] | undefined;
  try {
    await setMarks(checkout, unmarked, false);
    await git(checkout, ["update-index", "-q", "--refresh"], { mayEndWith: 1 });
    stamps = changes.map(({ path }) => stampOf(checkout, path));
    await run(["read-tree", "-m", "-u", "--no-recurse-submodules", oldTree, move.to.tree]);
    await run(["read-tree", "-m", "-i", move.to.tree, committedTree]);
    const deleted = new Set(inIndex.filter(({ after }) => isMissing(after)).map(({ path }) => path));
    await setMarks(
      checkout,
      unmarked.filter(({ path }) => !deleted.has(path)),
      true,
    );
    await moveHead(checkout, move);
  } catch (error) {
    // Only what git wrote is undone. It may have stopped because another of the files holds an edit.
    const written = changes.filter(({ path }, index) => stamps && stamps[index] !== stampOf(checkout, path));
    for (const { path, before } of written) if (isMissing(before)) remove(checkout, path);
    await run(["update-index", "-z", "--index-info"], indexInfo([...changes, ...inIndex], "before"));
    await git(checkout, ["checkout-index", "-f", "-u", "-z", "--stdin"], { input: pathList(written, "before") });
    await setMarks(checkout, marked, true);
    throw notApplied("git_failed", "git could not update the checkout.", (error as Error).message.split("\n"));
  }

  const attributes =
    filters.length > 0 ? await run(["check-attr", "-z", "--stdin", "filter"], pathList(changes, "after")) : "";
  const isMarked = new Set(unmarked.map(({ path }) => path));
  return [
    ...[...attributes.toString().matchAll(/([^\0]*)\0filter\0([^\0]*)\0/g)]
      .filter(([, , name = ""]) => filters.includes(name))
      .map(([, path]) => `${path} is written as git stores it. Its filter runs when you check it out again.`),
    ...uncommitted
      .filter(({ path }) => isMarked.has(path))
      .map(({ path }) => `${shownPath(path)} now has uncommitted changes, which git is told to overlook.`),
    ...changes
      .filter(({ after }) => after.mode === SUBMODULE)
      .map(({ path }) => `The submodule ${shownPath(path)} has another commit. Run git submodule update --init.`),
  ];
}

/** Changes whenever the file is written. */
function stampOf(checkout: string, path: string): string {
  const entry = entryAt(checkout, path);
  return entry ? `${entry.ino} ${entry.ctimeMs} ${entry.size} ${entry.mode}` : "";
}

async function moveHead(checkout: string, { from, to, branch, reason }: Move): Promise<void> {
  const ref = branch === undefined ? "HEAD" : `refs/heads/${branch}`;
  // Git refuses if the ref is not where it was; "" stands for one that does not exist.
  if (to.commit)
    await git(checkout, ["update-ref", "-m", reason, ref, to.commit, branch === undefined ? (from ?? "") : ""]);
  if (branch === undefined) return;
  await git(checkout, ["symbolic-ref", "-m", reason, "HEAD", ref]).catch(async (error) => {
    await git(checkout, ["update-ref", "-d", ref]);
    throw error;
  });
}

async function listFilters(checkout: string): Promise<string[]> {
  const keys = (await askGit(checkout, "config", "--name-only", "--get-regexp", "^filter\\..+\\.")) ?? "";
  return [...new Set(keys.match(/(?<=^filter\.).+(?=\.)/gm))];
}

function pathList(changes: Change[], side: "before" | "after"): Buffer {
  return nulList(changes.filter((change) => !isMissing(change[side])).map(({ path }) => path));
}

/** Removes a new file, and the folders that this leaves empty. */
function remove(checkout: string, path: string): void {
  try {
    unlinkSync(placeOf(checkout, path));
    for (let folder = posix.dirname(path); folder !== "."; folder = posix.dirname(folder))
      rmdirSync(placeOf(checkout, folder));
  } catch {
    // It was not written yet, or its folder holds more.
  }
}
