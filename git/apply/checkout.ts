import { rmdirSync, unlinkSync } from "node:fs";
import { posix } from "node:path";
import { askGit, git } from "../run.js";
import { type Change, indexInfo, isMissing, type Scratch, shownPath } from "../scratch.js";
import { placeOf, requireClearWay } from "./obstacles.js";
import { type State, treeOf } from "./rebuild.js";
import { notApplied } from "./refusals.js";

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
 * is undone. Returns the files that were written without the filter that git would have run for them.
 */
export async function moveCheckout(scratch: Scratch, move: Move): Promise<string[]> {
  const { checkout } = scratch;
  const [oldTree, committedTree] = [await treeOf(scratch, move.from), await treeOf(scratch, move.to.commit)];
  const changes = await scratch.changes(oldTree, move.to.tree);
  const inIndex = await scratch.changes(oldTree, committedTree);
  move.guard?.(changes.map(({ path }) => shownPath(path)));
  await requireClearWay(checkout, changes, inIndex);

  await git(checkout, ["update-index", "-q", "--refresh"], { mayEndWith: 1 });
  await scratch.keepObjects();
  // A filter is a program, which the bundle could choose in .gitattributes or could just have rewritten.
  const filters = await listFilters(checkout);
  const settings = filters.flatMap((name) =>
    ["clean=", "smudge=", "process=", "required=false"].flatMap((off) => ["-c", `filter.${name}.${off}`]),
  );
  const run = (args: string[], input?: Buffer): Promise<Buffer> => git(checkout, [...settings, ...args], { input });
  try {
    await run(["read-tree", "-m", "-u", "--no-recurse-submodules", oldTree, move.to.tree]);
    await run(["read-tree", "-m", "-i", move.to.tree, committedTree]);
    await moveHead(checkout, move);
  } catch (error) {
    for (const { path, before } of changes) if (isMissing(before)) remove(checkout, path);
    await run(["update-index", "-z", "--index-info"], indexInfo([...changes, ...inIndex], "before"));
    await git(checkout, ["checkout-index", "-f", "-u", "-z", "--stdin"], { input: pathList(changes, "before") });
    throw notApplied("git_failed", "git could not update the checkout.", (error as Error).message.split("\n"));
  }
  if (filters.length === 0) return [];
  const attributes = await run(["check-attr", "-z", "--stdin", "filter"], pathList(changes, "after"));
  return [...attributes.toString().matchAll(/([^\0]*)\0filter\0([^\0]*)\0/g)].flatMap(([, path = "", name = ""]) =>
    filters.includes(name) ? path : [],
  );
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
  return Buffer.from(
    changes.flatMap((change) => (isMissing(change[side]) ? [] : `${change.path}\0`)).join(""),
    "latin1",
  );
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
