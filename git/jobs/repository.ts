import { realpath } from "node:fs/promises";
import { resolve } from "node:path";
import { LocalError } from "../../domain/local-error.js";
import { findCheckout, type GitOptions, git } from "../run.js";

/** A person's checkout, as a job uses it. It is plain data: to tidy up after an abort, copy it with another signal. */
export interface Repository {
  /** Its top folder. */
  checkout: string;
  /** The folder with the objects and refs that all its worktrees share. */
  common: string;
  /** Without one, nothing is pushed or fetched. */
  remote?: string;
  /** Identity and signing as they were when it was opened, since a tool's `git config` in a worktree changes them. */
  settings: Record<string, string>;
  signs: boolean;
  signal: AbortSignal;
}

const LEAST_GIT = { major: 2, minor: 29 };
const LIMIT_MINUTES = 10;
const OWN_SETTINGS = {
  "gc.auto": "0",
  "maintenance.auto": "false",
  "rerere.enabled": "false",
  "submodule.recurse": "false",
};

/** Git in a folder of the repository, with a time limit and no question at the terminal. */
export async function runGit(
  { checkout, settings, signal }: Pick<Repository, "checkout" | "settings" | "signal">,
  args: string[],
  options: GitOptions & { folder?: string } = {},
): Promise<Buffer> {
  const limit = AbortSignal.timeout(LIMIT_MINUTES * 60_000);
  const pinned = Object.entries({ ...OWN_SETTINGS, ...settings }).flatMap(([key, value]) => ["-c", `${key}=${value}`]);
  // A run can name a filter in the shared config, which git would then start with these.
  const tokens = Object.keys(process.env).filter((name) => /^CONSTELLATION_.*TOKEN$/.test(name));
  const env = { ...Object.fromEntries(tokens.map((name) => [name, ""])), GIT_TERMINAL_PROMPT: "0", LANGUAGE: "en" };
  try {
    return await git(options.folder ?? checkout, [...pinned, ...args], {
      ...options,
      env: { ...env, ...options.env },
      signal: AbortSignal.any([signal, limit]),
    });
  } catch (error) {
    if (!limit.aborted || signal.aborted) throw error;
    throw new LocalError("git_failed", `git ${args[0]} did not end within ${LIMIT_MINUTES} minutes.`);
  }
}

export const isGitFailure = (error: unknown): error is LocalError =>
  error instanceof LocalError && error.code === "git_failed";

export const lineOf = (output: Buffer): string => output.toString().trimEnd();
export const linesOf = (output: Buffer): string[] => output.toString().split("\n").filter(Boolean);
/** The entries of output made with `-z`. */
export const entriesOf = (output: Buffer): string[] => output.toString().split("\0").slice(0, -1);

/** Refuses, with the cause, a folder in which a job could not commit, or could not reach `remote` by that name. */
export async function openRepository(
  folder: string,
  { remote, signal }: { remote?: string; signal: AbortSignal },
): Promise<Repository> {
  requireVersion(lineOf(await runGit({ checkout: folder, settings: {}, signal }, ["version"])));
  const checkout = await findCheckout(folder);
  if (!checkout) {
    throw new LocalError("not_a_checkout", `${folder} is not in a git checkout. Run this in the project's folder.`);
  }
  const place = { checkout, settings: {}, signal };
  const [common, signing, signs, remotes] = await Promise.all([
    runGit(place, ["rev-parse", "--git-common-dir"]).then(lineOf),
    runGit(place, ["config", "-z", "--get-regexp", "^(user\\.signingkey|gpg\\..*)$"], { mayEndWith: 1 }),
    runGit(place, ["config", "--type=bool", "--default=false", "commit.gpgSign"]).then(lineOf),
    runGit(place, ["remote"]).then(linesOf),
  ]);
  if (remote !== undefined && !remotes.includes(remote)) {
    const known = remotes.length > 0 ? `It has: ${remotes.join(", ")}.` : "Add one with `git remote add NAME URL`.";
    throw new LocalError("no_remote", `This checkout has no remote named "${remote}". ${known}`);
  }
  const settings = {
    ...Object.fromEntries(entriesOf(signing).map((entry) => entry.split("\n", 2))),
    ...(await readIdentity(place, "author")),
    ...(await readIdentity(place, "committer")),
    "commit.gpgSign": signs,
    ...(remote && { "remote.lfsDefault": remote }),
  };
  return {
    checkout,
    common: await realpath(resolve(checkout, common)),
    remote,
    settings,
    signs: signs === "true",
    signal,
  };
}

function requireVersion(said: string): void {
  const [major = 0, minor = 0] = (said.match(/\d+/g) ?? []).map(Number);
  if (major > LEAST_GIT.major || (major === LEAST_GIT.major && minor >= LEAST_GIT.minor)) return;
  throw new LocalError("old_git", `Jobs need git ${LEAST_GIT.major}.${LEAST_GIT.minor} or later, and this is ${said}.`);
}

async function readIdentity(place: Pick<Repository, "checkout" | "signal">, role: "author" | "committer") {
  // Git would otherwise make an address up from the machine's name.
  const settings = { "user.useConfigOnly": String(!process.env.EMAIL) };
  const said = await runGit({ ...place, settings }, ["var", `GIT_${role.toUpperCase()}_IDENT`], { mayEndWith: 128 });
  const [, name, email] = /^(.+) <(.*)>/.exec(said.toString()) ?? [];
  if (name && email !== undefined) return { [`${role}.name`]: name, [`${role}.email`]: email };
  throw new LocalError(
    "no_identity",
    "git has no identity to commit with. Set it with `git config --global user.name NAME` and `git config --global user.email ADDRESS`.",
  );
}
