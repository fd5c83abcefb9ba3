import { randomUUID } from "node:crypto";
import { mkdir, readdir, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { explainingFileErrors, hasCode, StackError } from "./error.js";
import { folderId, ignoreMissing, prepareHome, readNote } from "./files.js";
import { currentScope, identifySelf, isRunning, type ProcessIdentity } from "./processes.js";

type Release = () => Promise<void>;

interface Claim {
  holder: ProcessIdentity;
  folderId: string;
}

const HEARTBEAT_MS = 500;
const SILENCE_MS = 4000;

/** Takes the home folder for this process. A holder that was killed is replaced at once. */
export function lockHome(home: string): Promise<Release> {
  return explainingFileErrors(async () => {
    await prepareHome(home);
    const lock = await tryLock(resolve(home, "up.lock"));
    if ("release" in lock) return lock.release;
    throw new StackError(
      `Constellation is already running for ${resolve(home)} (pid ${lock.heldBy}). ` +
        "Stop it first, or set CONSTELLATION_HOME to another folder to run a second one.",
    );
  });
}

/**
 * The lock is a folder with one uniquely named claim in it. A rename onto a folder succeeds only while that is
 * empty, and a dead claim is removed by its own name, so of many contenders exactly one wins. Lock libraries judge
 * by age alone: they wait after a kill, and take the lock from a holder that is merely suspended.
 */
export async function tryLock(lock: string): Promise<{ release: Release } | { heldBy: number }> {
  const name = randomUUID();
  const draft = `${lock}.${name}`;
  const mine: Claim = { holder: await identifySelf(), folderId: await folderId(dirname(lock)) };
  await mkdir(draft, { mode: 0o700 });
  try {
    await writeFile(join(draft, name), JSON.stringify(mine), { mode: 0o600 });
    while (!(await renameOntoEmpty(draft, lock))) {
      for (const other of (await readdir(lock).catch(ignoreMissing)) ?? []) {
        const file = join(lock, other);
        const claim = await readNote<Claim>(file);
        if (claim?.folderId === mine.folderId && (await isAlive(claim, file))) return { heldBy: claim.holder.pid };
        await rm(file, { force: true, recursive: true });
      }
    }
    return { release: keepAlive(join(lock, name)) };
  } finally {
    await rm(draft, { force: true, recursive: true });
  }
}

async function renameOntoEmpty(from: string, to: string): Promise<boolean> {
  try {
    await rename(from, to);
    return true;
  } catch (error) {
    if (hasCode(error, "ENOTEMPTY", "EEXIST")) return false;
    throw error;
  }
}

function keepAlive(file: string): Release {
  const beat = (): Promise<void> => utimes(file, new Date(), new Date()).catch(() => {});
  const timer = setInterval(beat, HEARTBEAT_MS).unref();
  return async () => {
    clearInterval(timer);
    await rm(file, { force: true });
  };
}

/** A holder in another container on the same volume cannot be seen, so its heartbeat speaks for it. */
async function isAlive({ holder }: Claim, file: string): Promise<boolean> {
  if (holder.scope === (await currentScope())) return isRunning(holder);
  const lastBeat = async (): Promise<number | undefined> => (await stat(file).catch(ignoreMissing))?.mtimeMs;
  const first = await lastBeat();
  const deadline = Math.min(first ?? 0, Date.now()) + SILENCE_MS;
  while (Date.now() < deadline) {
    await sleep(HEARTBEAT_MS / 5);
    const latest = await lastBeat();
    if (latest !== first) return latest !== undefined;
  }
  return false;
}
