import { execFile } from "node:child_process";
import { realpath } from "node:fs/promises";
import { devNull } from "node:os";
import { resolve as resolvePath } from "node:path";
import { LocalError } from "../domain/local-error.js";
import type { GitState } from "../domain/schemas/bundles.js";

export interface GitOptions {
  input?: string | Uint8Array;
  env?: Record<string, string>;
  /** More output than this is a `RangeError`. */
  maxBytes?: number;
  /** An exit code that is an answer, and no failure. */
  mayEndWith?: number;
  /** Ends git with SIGTERM, on which it removes its lock files. The call rejects with the reason. */
  signal?: AbortSignal;
}

const LABEL_LENGTH = 250;
/** Hooks and file monitors are often scripts of the project, which a bundle can change. */
const RUN_NOTHING = ["-c", `core.hooksPath=${devNull}`, "-c", "core.fsmonitor=false"];

/** Git's standard output, as bytes. */
export function git(folder: string, args: string[], options: GitOptions = {}): Promise<Buffer> {
  // These two would override the folder and the options given here. Git sets the first for its hooks.
  const { GIT_DIR, GIT_DIFF_OPTS, ...inherited } = process.env;
  const env = { ...inherited, ...(inherited.GIT_WORK_TREE && { GIT_DIR }), GIT_OPTIONAL_LOCKS: "0", ...options.env };
  const settings = { cwd: folder, env, encoding: "buffer", maxBuffer: options.maxBytes ?? 2 ** 28 } as const;
  return new Promise((resolve, reject) => {
    const child = execFile(
      "git",
      ["--no-replace-objects", ...RUN_NOTHING, ...args],
      { ...settings, signal: options.signal },
      (error, stdout, stderr) => {
        if (!error || (options.mayEndWith !== undefined && error.code === options.mayEndWith)) resolve(stdout);
        else if (options.signal?.aborted) reject(options.signal.reason);
        else if (error instanceof RangeError) reject(error);
        else reject(new LocalError("git_failed", `git failed: ${stderr.toString().trim() || error.message}`));
      },
    );
    child.stdin?.on("error", () => undefined).end(options.input);
  });
}

/** One line of output, or undefined if git has no answer. */
export function askGit(folder: string, ...args: string[]): Promise<string | undefined> {
  return git(folder, args).then(
    (output) => output.toString().replace(/\n$/, "") || undefined,
    () => undefined,
  );
}

/** What `git ls-files` lists in a folder, leaving out what git ignores. */
export async function listWithGit(folder: string, ...kinds: string[]): Promise<string[]> {
  const output = await git(folder, ["ls-files", "-z", "--exclude-standard", ...kinds]);
  return output.toString().split("\0").slice(0, -1);
}

/** The top folder of the checkout that holds `folder`. */
export async function findCheckout(folder: string): Promise<string | undefined> {
  const top = await askGit(folder, "rev-parse", "--show-toplevel");
  return top && realpath(top);
}

export async function readGitState(checkout: string): Promise<GitState> {
  const [branch, commit, remote, status] = await Promise.all([
    askGit(checkout, "branch", "--show-current"),
    askGit(checkout, "rev-parse", "--verify", "--quiet", "HEAD"),
    askGit(checkout, "ls-remote", "--get-url"),
    askGit(checkout, "status", "--porcelain", "--untracked-files=normal"),
  ]);
  return {
    branch: branch?.slice(0, LABEL_LENGTH),
    commit,
    // A token often stands where the user's name would.
    remote: remote?.replace(/^(https?:\/\/)[^/]*@/i, "$1"),
    dirty: status !== undefined,
  };
}

/** Where git keeps one of its own files, such as `index`. */
export async function gitPath(checkout: string, name: string): Promise<string> {
  return resolvePath(checkout, (await git(checkout, ["rev-parse", "--git-path", name])).toString().trimEnd());
}
