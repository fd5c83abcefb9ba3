import { findDeniedPaths, redactFiles, refusePaths } from "../../domain/bundle-checks.js";
import { type Commit, printCommitFile } from "../../domain/patches/commit.js";
import type { NewBundle } from "../../domain/schemas/bundles.js";
import type { Scratch } from "../scratch.js";
import { makePatch } from "./diff.js";
import { Omissions } from "./omissions.js";
import { summarize } from "./work.js";

/**
 * A bundle of one commit that has one parent. Throws what the server would refuse it for, before anything is sent. With
 * `isRedacted`, its credentials are taken out here, and not by the server.
 */
export async function bundleOfCommit(
  git: Pick<Scratch, "run">,
  commit: Commit,
  isRedacted = false,
): Promise<NewBundle> {
  const [base = ""] = commit.parents;
  const compare = ["diff-tree", "-r", "--ignore-submodules=none", base, commit.tree];
  const content = printCommitFile(commit, await makePatch(git, compare, new Omissions(), "The changes"));
  const path = `commits/001-${commit.id.slice(0, 7)}.patch`;
  refusePaths(findDeniedPaths([{ path, content }]));
  const [redacted] = redactFiles([{ path, content }]);
  const sent = isRedacted && redacted ? Buffer.from(redacted.content) : content;
  const summary = summarize(commit);
  return {
    title: summary.subject || commit.id,
    notes: isRedacted ? "Credentials in this diff were replaced before it left the worker's machine." : undefined,
    files: [{ path, content: sent.toString("base64"), encoding: "base64" }],
    git: { commit: commit.id, base, commits: [{ file: path, ...summary }] },
  };
}
