import { existsSync } from "node:fs";
import { join } from "node:path";
import { parsePatch, pathsOf } from "../../domain/patches/parse.js";
import { askGit } from "../run.js";
import type { Scratch } from "../scratch.js";
import type { Omissions } from "./omissions.js";

/** Notes the contents that patches only point at: those in Git LFS, and a submodule's commits that are not pushed. */
export async function noteContentsElsewhere(
  scratch: Scratch,
  patches: Uint8Array[],
  omissions: Omissions,
): Promise<void> {
  const files = new Set<string>();
  // The newest first, since a path keeps its first reason.
  for (const section of patches.toReversed().flatMap(parsePatch)) {
    const header = section.header.join("\n");
    const id = /^index \w+\.\.(?!0+\b)(\w+)/m.exec(header)?.[1];
    const path = pathsOf(section).at(-1);
    if (!id || !path) continue;
    if (!/^(?:index \S+|new file mode) 160000$/m.test(header)) files.add(path);
    else if (await isUnpushed(join(scratch.checkout, path), id)) {
      omissions.add(path, `the submodule's commit ${id.slice(0, 7)}, which the sender has to push`);
    }
  }
  const input = [...files].sort().join("\0");
  const filters = await scratch.run(["check-attr", "-z", "--stdin", "filter"], { input });
  for (const [, path = "", filter] of filters.toString().matchAll(/([^\0]*)\0filter\0([^\0]*)\0/g)) {
    if (filter === "lfs") omissions.add(path, "its contents in Git LFS, which the sender has to commit and push");
  }
}

async function isUnpushed(submodule: string, commit: string): Promise<boolean> {
  if (!existsSync(join(submodule, ".git"))) return false;
  return (await askGit(submodule, "rev-list", "--max-count=1", commit, "--not", "--remotes", "--")) !== undefined;
}
