import { existsSync } from "node:fs";
import { copyFile, lstat, mkdtemp, rm, stat, utimes } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { ConstellationError } from "../../domain/errors.js";
import { LIMITS } from "../../domain/limits.js";
import { askGit, git, listWithGit } from "./git.js";

const MOST_UNTRACKED = 10 * LIMITS.bundleFiles;

/**
 * All that is not committed, as a patch for `git apply`: staged, unstaged and untracked, binary files included.
 * It works on a copy of the index, and with commands that the user's diff settings do not reach.
 */
export async function uncommittedPatch(checkout: string, warn: (text: string) => void): Promise<Buffer> {
  const others = await listWithGit(checkout, "--others");
  const untracked = others.filter((path) => !path.endsWith("/"));
  await requireRoom(checkout, untracked);

  const scratch = await mkdtemp(join(tmpdir(), "constellation-"));
  try {
    const env = { GIT_INDEX_FILE: join(scratch, "index"), GIT_LITERAL_PATHSPECS: "1" };
    const run = (words: string, input?: string): Promise<Buffer> =>
      git(checkout, ["-c", "core.splitIndex=false", "-c", "diff.suppressBlankEmpty=false", ...words.split(" ")], {
        env,
        input,
        maxBytes: LIMITS.bundleFileBytes,
      });
    await copyIndex(checkout, env.GIT_INDEX_FILE);
    if (untracked.length > 0) {
      await run("add --intent-to-add --pathspec-from-file=- --pathspec-file-nul", untracked.join("\0"));
    }
    const commit = await askGit(checkout, "rev-parse", "--verify", "--quiet", "HEAD");
    const base = commit ?? (await run("hash-object -t tree --stdin")).toString().trim();

    const changed = (await run(`diff-index -z --ignore-submodules=none ${base} --`)).toString();
    const submodules = [...changed.matchAll(/:\d+ 160000 [^\0]*\0([^\0]*)/g)].map(([, path]) => path);
    for (const path of [...submodules, ...others.filter((path) => path.endsWith("/"))]) {
      warn(`The patch leaves out ${path}, which is a repository of its own.`);
    }
    return await run(`diff-index --patch --binary --no-ext-diff --no-textconv --ignore-submodules=all ${base} --`);
  } catch (error) {
    throw error instanceof RangeError ? tooLarge() : error;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function copyIndex(checkout: string, copy: string): Promise<void> {
  const index = resolve(checkout, (await git(checkout, ["rev-parse", "--git-path", "index"])).toString().trimEnd());
  if (!existsSync(index)) return;
  const { mtimeMs } = await stat(index);
  await copyFile(index, copy);
  // Git looks closer at files as new as the index. A newer copy would hide an edit made in that same moment.
  await utimes(copy, new Date(), Math.floor(mtimeMs / 1000));
}

/** Git would read a huge file whole before printing any of it. */
async function requireRoom(checkout: string, untracked: string[]): Promise<void> {
  if (untracked.length > MOST_UNTRACKED) throw tooLarge(`${untracked.length} files are untracked`);
  for (const path of untracked) {
    const { size } = await lstat(join(checkout, path));
    if (size > LIMITS.bundleFileBytes) throw tooLarge(`${JSON.stringify(path)} is untracked, and too large by itself`);
  }
}

function tooLarge(cause = `they are over ${LIMITS.bundleFileBytes / 2 ** 20} MiB`): ConstellationError {
  return new ConstellationError(
    "too_large",
    `The uncommitted changes do not fit in a patch: ${cause}. Add what is generated to .gitignore, or name files instead.`,
  );
}
