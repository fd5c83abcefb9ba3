import { spawn } from "node:child_process";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { cloneOf, commit, folderOf, git, put } from "../../support/git.js";
import type { Scene } from "./checker.js";
import { BRANCH } from "./machines.js";

/** For each kind of violation, in an order in which each is new, a way to bring it about after a good run. */
export function damages({ person, jobId, remote, machines, traps }: Scene, sql: (text: string) => Promise<unknown>) {
  const [{ checkout, home }] = machines;
  const clone = cloneOf(remote);
  git(clone, "switch", BRANCH);
  const push = (message: string, files = {}) => {
    commit(clone, message, files);
    git(clone, "push", "origin", BRANCH);
  };
  return Object.entries({
    left_ref: () => git(remote, "update-ref", `refs/constellation/${jobId}/commits/old`, BRANCH),
    left_worktree: () => git(checkout, "worktree", "add", "--detach", join(folderOf(), "worker")),
    left_lock: () => put(checkout, { ".git/refs/heads/old.lock": "" }),
    left_folder: () => put(home, { [`jobs/${jobId}/runner/file`]: "" }),
    left_agent: () => person.registerAgent({ machine: "one", name: "worker" }),
    left_process() {
      const child = spawn("sh", ["-c", "read -r line", traps]);
      onTestFinished(() => void child.kill());
    },
    checkout_changed: () => git(checkout, "add", "mine"),
    misreported: () => sql("update tasks set commit = null"),
    off_head: () =>
      git(
        checkout,
        "branch",
        "--force",
        BRANCH,
        git(checkout, "commit-tree", "-p", BRANCH, "-m", "x", `${BRANCH}^{tree}`),
      ),
    forced: () => git(checkout, "branch", "--force", BRANCH, `${BRANCH}^`),
    doubled: () => push("Task 1"),
    stray_commit: () => push("My own commit"),
    unchecked: () => push("Task 1", { other: "" }),
    red() {
      push("Task 1", { "broken-1": "" });
      // That it is mended at once does not hide it.
      git(clone, "rm", "broken-1");
      push("Task 1");
    },
    lost() {
      git(clone, "rm", "tasks/2");
      push("Task 1");
    },
  });
}
