import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../domain/limits.js";
import { LocalError } from "../domain/local-error.js";
import { homeFolder } from "./folder.js";

/** A claim made on this machine, and who keeps its lease: a session's hooks, `task work`, or nobody yet. */
export interface LocalClaim {
  id: string;
  claim: number;
  keeper?: string;
}

export const WORKER = "task work";
/** Its note stays, so that a late report is not taken for that of the agent's next claim, on another machine. */
export const ENDED = "ended";

const folder = (): string => join(homeFolder(), "claims");

/** The claim stands whether or not it can be noted. */
export function noteClaim({ id, claim }: LocalClaim, keeper?: string): void {
  try {
    mkdirSync(folder(), { recursive: true, mode: 0o700 });
    writeFileSync(pathOf(id), JSON.stringify({ id, claim, keeper }));
  } catch {
    // `doctor` reports a home folder that cannot be written.
  }
}

export function forgetClaim(id: string): void {
  rmSync(pathOf(id), { force: true });
}

/** The number of this machine's claim on a task, for the call that does `act` with it. */
export function claimFor(id: string, act: string): number | undefined {
  const noted = readNote(pathOf(id.trim().toLowerCase()));
  // A release uses no attempt, so the worker would run the same command for ever.
  if (act === "release" && noted?.keeper === WORKER)
    throw new LocalError(
      "invalid_request",
      "A worker holds this task for its command. To give up on it, say fail, with the reason.",
    );
  return noted?.claim;
}

/** Those noted within the longest lease, each with its age. Older ones are cleared away. */
export function localClaims(): (LocalClaim & { ageMs: number })[] {
  if (!statSync(folder(), { throwIfNoEntry: false })) return [];
  return readdirSync(folder()).flatMap((name) => readNote(join(folder(), name)) ?? []);
}

function readNote(path: string): (LocalClaim & { ageMs: number }) | undefined {
  try {
    const ageMs = Date.now() - statSync(path).mtimeMs;
    if (ageMs < LIMITS.leaseSeconds * 1000) return { ...JSON.parse(readFileSync(path, "utf8")), ageMs };
    rmSync(path);
  } catch {
    // There is none, or another process is writing it.
  }
  return undefined;
}

function pathOf(id: string): string {
  return join(folder(), `${encodeURIComponent(id)}.json`);
}
