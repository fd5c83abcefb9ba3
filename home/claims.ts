import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../domain/limits.js";
import { LocalError } from "../domain/local-error.js";
import { homeFolder, setting } from "./folder.js";

/** A claim made on this machine, and who keeps its lease: a session's hooks, `task work`, or nobody yet. */
export interface LocalClaim {
  id: string;
  claim: number;
  keeper?: string;
  /** The `done` of a worker's command was refused for a person's reply. A script would not have read that. */
  isCorrected?: boolean;
}

export const WORKER = "task work";
/** Its note stays, so that a late report is not taken for that of the agent's next claim, on another machine. */
export const ENDED = "ended";

/** In a worker's command. The notes hold a task's latest claim on this machine, which may be another worker's. */
export const CLAIM_VARIABLE = "CONSTELLATION_CLAIM";

const folder = (): string => join(homeFolder(), "claims");

/** The claim stands whether or not it can be noted. */
export function noteClaim({ id, claim, isCorrected }: LocalClaim, keeper?: string): void {
  try {
    mkdirSync(folder(), { recursive: true, mode: 0o700 });
    writeFileSync(pathOf(id), JSON.stringify({ id, claim, keeper, isCorrected }));
  } catch {
    // `doctor` reports a home folder that cannot be written.
  }
}

/** A later claim's note stays. */
export function forgetClaim(own: LocalClaim): void {
  if (noteOf(own)) rmSync(pathOf(own.id), { force: true });
}

export function noteOf({ id, claim }: LocalClaim): LocalClaim | undefined {
  const noted = readNote(pathOf(id));
  return noted?.claim === claim ? noted : undefined;
}

/** For the environment of a command that a worker runs under this claim. */
export function claimVariable({ id, claim }: LocalClaim): Record<string, string> {
  return { [CLAIM_VARIABLE]: `${id}:${claim}` };
}

/** The number of this process's claim on a task, or else this machine's, for the call that does `act` with it. */
export function claimFor(typed: string, act: string): number | undefined {
  const own = ownClaim(typed);
  // A release uses no attempt, so the worker would run the same command for ever.
  if (act === "release" && own?.keeper === WORKER)
    throw new LocalError(
      "invalid_request",
      "A worker holds this task for its command. To give up on it, say fail, with the reason.",
    );
  return own?.claim;
}

/** Has the worker, if one keeps this claim, run its command again. */
export function noteCorrection(typed: string): void {
  const own = ownClaim(typed);
  if (own && noteOf(own)?.keeper === WORKER) noteClaim({ ...own, isCorrected: true }, WORKER);
}

function ownClaim(typed: string): LocalClaim | undefined {
  const id = typed.trim().toLowerCase();
  const [givenId, claim] = setting(CLAIM_VARIABLE)?.split(":") ?? [];
  return givenId === id ? { id, claim: Number(claim), keeper: WORKER } : readNote(pathOf(id));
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
