import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../domain/limits.js";
import { homeFolder } from "./folder.js";

/** A claim made on this machine, and who keeps its lease: a session's hooks, `task work`, or nobody yet. */
export interface LocalClaim {
  id: string;
  claim: number;
  keeper?: string;
}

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

/** Those noted within the longest lease, each with its age. Older ones are cleared away. */
export function localClaims(): (LocalClaim & { ageMs: number })[] {
  if (!statSync(folder(), { throwIfNoEntry: false })) return [];
  return readdirSync(folder()).flatMap((name) => {
    const path = join(folder(), name);
    try {
      const ageMs = Date.now() - statSync(path).mtimeMs;
      if (ageMs < LIMITS.leaseSeconds * 1000) return { ...JSON.parse(readFileSync(path, "utf8")), ageMs };
      rmSync(path);
    } catch {
      // Another process is writing or removing it.
    }
    return [];
  });
}

function pathOf(id: string): string {
  return join(folder(), `${encodeURIComponent(id)}.json`);
}
