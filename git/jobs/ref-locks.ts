import { readdir, realpath, rm, stat } from "node:fs/promises";
import { join, resolve, sep } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { isGitFailure, type Repository } from "./repository.js";

/** Git holds a ref's lock for moments. It holds that of all packed refs while it rewrites them, which can take longer. */
const ABANDONED_MS = { ref: 5000, packed: 30_000 };
const MOST_LOCKS = 1000;

/** Runs a change to a job's own refs. It waits for a lock in its way, and removes one that a killed git left. */
export async function pastLocks<Result>(repository: Repository, change: () => Promise<Result>): Promise<Result> {
  for (let met = 0; ; met++) {
    try {
      return await change();
    } catch (error) {
      const named = isGitFailure(error) && /Unable to create '(.+?\.lock)': File exists/.exec(error.message)?.[1];
      if (!named || met === MOST_LOCKS) throw error;
      const path = resolve(repository.checkout, named);
      const lock = await realpath(path).catch(() => path);
      // A remote's lock is not ours to remove.
      if (!lock.startsWith(repository.common + sep)) throw error;
      await outwait(lock, repository.signal);
    }
  }
}

/** Removes the locks that a killed git left on refs which nothing has changed since: these, and all under `folder`. */
export async function clearLocks({ common, signal }: Repository, folder: string, refs: string[]): Promise<void> {
  const inside = await readdir(join(common, folder), { recursive: true }).catch(() => []);
  const locks = [
    ...inside.filter((name) => name.endsWith(".lock")).map((name) => folder + name),
    ...refs.map((ref) => `${ref}.lock`),
  ];
  for (const lock of locks) await outwait(join(common, lock), signal);
}

async function outwait(lock: string, signal: AbortSignal): Promise<void> {
  const limit = lock.endsWith(`${sep}packed-refs.lock`) ? ABANDONED_MS.packed : ABANDONED_MS.ref;
  for (;;) {
    const found = await stat(lock).catch(() => undefined);
    if (!found) return;
    if (Math.abs(Date.now() - found.mtimeMs) > limit) return rm(lock, { force: true });
    await delay(100, undefined, { signal });
  }
}
