import { existsSync } from "node:fs";
import { copyFile, lstat, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { LIMITS } from "../../domain/limits.js";
import { findHiddenEdits, listMarked } from "../marks.js";
import { gitPath, listWithGit } from "../run.js";
import { type Scratch, shownPath } from "../scratch.js";
import { makePatch, tooLarge } from "./diff.js";
import type { Omissions } from "./omissions.js";

const MOST_UNTRACKED = 10 * LIMITS.bundleFiles;
const WHAT = "The uncommitted changes";

/** All that differs from the commit `head`, as a patch: staged, unstaged and untracked. */
export async function uncommittedPatch(
  scratch: Scratch,
  head: string | undefined,
  omissions: Omissions,
): Promise<Buffer> {
  const others = (await listWithGit(scratch.checkout, "--others")).filter((path) => !omissions.exclusionOf(path));
  const untracked = others.filter((path) => !path.endsWith("/"));
  await requireRoom(scratch.checkout, untracked);

  // People mark a file to keep its edits to themselves.
  for (const path of await findHiddenEdits(scratch, await listMarked(scratch.checkout))) {
    if (!omissions.exclusionOf(shownPath(path))) omissions.add(shownPath(path), "changes that git is told to overlook");
  }

  await copyIndex(scratch);
  const base = head ?? (await scratch.emptyTree());
  if (untracked.length > 0) {
    await scratch.run(
      [
        "--literal-pathspecs",
        "-c",
        "core.sparseCheckout=false",
        "add",
        "--intent-to-add",
        "--pathspec-from-file=-",
        "--pathspec-file-nul",
      ],
      {
        input: untracked.join("\0"),
      },
    );
  }
  const changed = (await scratch.run(["diff-index", "-z", "--ignore-submodules=none", base, "--"])).toString();
  const submodules = [...changed.matchAll(/:(?:\d+ 160000|160000 \d+) [^\0]*\0([^\0]*)/g)].map(([, path = ""]) => path);
  for (const path of [...submodules, ...others.filter((path) => path.endsWith("/"))]) {
    omissions.add(path, "uncommitted changes to a repository of its own");
  }
  return makePatch(scratch, ["diff-index", "--ignore-submodules=all", base], omissions, WHAT);
}

async function copyIndex({ checkout, index: copy }: Scratch): Promise<void> {
  const index = await gitPath(checkout, "index");
  if (!existsSync(index)) return rm(copy, { force: true });
  const { mtimeMs } = await stat(index);
  await copyFile(index, copy);
  // Git looks closer at files as new as the index. A newer copy would hide an edit made in that same moment.
  await utimes(copy, new Date(), Math.floor(mtimeMs / 1000));
}

/** Git would read a huge file whole before printing any of it. */
async function requireRoom(checkout: string, untracked: string[]): Promise<void> {
  if (untracked.length > MOST_UNTRACKED) throw tooLarge(WHAT, `${untracked.length} files are untracked`);
  for (const path of untracked) {
    const { size } = await lstat(join(checkout, path));
    if (size > LIMITS.bundleFileBytes)
      throw tooLarge(WHAT, `${JSON.stringify(path)} is untracked, and too large by itself`, [path]);
  }
}
