import { existsSync } from "node:fs";
import { join } from "node:path";
import { pastLocks } from "./ref-locks.js";
import { linesOf, type Repository, runGit } from "./repository.js";

/** So many names fit on a command line on every system. */
const AT_ONCE = 100;
const PUSH = ["push", "--quiet", "--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no"];
const FETCH = ["fetch", "--quiet", "--no-tags", "--no-prune", "--no-recurse-submodules", "--no-write-fetch-head"];

async function inParts(repository: Repository, command: string[], names: string[]): Promise<void> {
  for (let from = 0; from < names.length; from += AT_ONCE) {
    await pastLocks(repository, () => runGit(repository, [...command, ...names.slice(from, from + AT_ONCE)]));
  }
}

export const push = (repository: Repository, remote: string, refspecs: string[]): Promise<void> =>
  inParts(repository, [...PUSH, "--", remote], refspecs);

/** Changes no ref but those named, not even one that tracks the remote. */
export const fetch = (repository: Repository, remote: string, refspecs: string[]): Promise<void> =>
  inParts(repository, [...FETCH, "--refmap=", "--", remote], refspecs);

/** Git LFS does this in a hook, and hooks are off. */
export async function pushLargeFiles(repository: Repository, remote: string, commits: string[]): Promise<void> {
  if (existsSync(join(repository.common, "lfs", "objects")))
    await inParts(repository, ["lfs", "push", remote], commits);
}

/** The remote's refs that match a pattern, each with its commit. */
export async function listRemote(
  repository: Repository,
  remote: string,
  pattern: string,
): Promise<Map<string, string>> {
  const lines = linesOf(await runGit(repository, ["ls-remote", "--refs", "--", remote, pattern]));
  return new Map(lines.map((line) => line.split("\t")).map(([commit = "", ref = ""]) => [ref, commit]));
}
