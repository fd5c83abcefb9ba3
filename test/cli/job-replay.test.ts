import { chmodSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { replayAsJob } from "../../bench/replay/job.js";
import { checkoutOf, commit, git, put } from "../support/git.js";
import { useServer } from "../support/server.js";

const server = useServer({ worker: false });

test("a history that is run as a job ends with its tree, and one commit for each change", async () => {
  const checkout = checkoutOf({ ".gitignore": "*.log\n", "old/a.txt": "a\n", "dos ü.txt": "one\r\n", tool: "" });
  const at = (path) => join(checkout, path);
  git(checkout, "switch", "-c", "side");
  commit(checkout, "On the side", { "logo.bin": Buffer.from([0, 255, 1]), "dos ü.txt": "one\r\ntwo \r\n" });
  git(checkout, "switch", "invoices");
  chmodSync(at("tool"), 0o755);
  symlinkSync("../nowhere", at("link"));
  git(put(checkout, { "kept.log": "ignored, and yet committed" }), "add", "--force", "kept.log");
  commit(checkout, "A mode, a link and an ignored file");
  git(checkout, "merge", "--no-edit", "side");
  renameSync(at("old"), at("new"));
  commit(checkout, "Move a folder");
  commit(checkout, "Nothing");
  commit(checkout, "Add to the folder that was moved", { "old/b.txt": "b\n" });
  rmSync(at("new"), { recursive: true });
  commit(checkout, "A file where a folder was, and a protected one", { new: "a file", ".ci/run": "true\n" });

  const tree = git(checkout, "rev-parse", "HEAD^{tree}");
  const replayed = await replayAsJob((await server.team()).owner, checkout);
  expect(replayed).toEqual({ tasks: 6, changes: 5, landed: 5, approvals: 1, tree, wantedTree: tree });
  expect(git(checkout, "branch", "--format=%(refname:short)")).toBe("invoices\nside");
});
