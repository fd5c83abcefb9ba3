import { findDeniedPaths, redactFiles, refusePaths } from "../../domain/bundle-checks.js";
import { type Commit, printCommitFile } from "../../domain/patches/commit.js";
import type { NewBundle } from "../../domain/schemas/bundles.js";
import type { Scratch } from "../scratch.js";
import { makePatch } from "./diff.js";
import { Omissions } from "./omissions.js";
import { summarize } from "./work.js";

/** A bundle of one commit that has one parent. Throws what the server would refuse it for, before anything is sent. */
export async function bundleOfCommit(git: Pick<Scratch, "run">, commit: Commit): Promise<NewBundle> {
  const [base = ""] = commit.parents;
  const compare = ["diff-tree", "-r", "--ignore-submodules=none", base, commit.tree];
  const content = printCommitFile(commit, await makePatch(git, compare, new Omissions(), "The changes"));
  const path = `commits/001-${commit.id.slice(0, 7)}.patch`;
  refusePaths(findDeniedPaths([{ path, content }]));
  redactFiles([{ path, content }]);
  const summary = summarize(commit);
  return {
    title: summary.subject || commit.id,
    files: [{ path, content: content.toString("base64"), encoding: "base64" }],
    git: { commit: commit.id, base, commits: [{ file: path, ...summary }] },
  };
}
