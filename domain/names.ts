import { distance } from "fastest-levenshtein";
import { ConstellationError } from "./errors.js";
import { LIMITS } from "./limits.js";
import { normalize } from "./unicode.js";

// Handles are ASCII so that nobody can pass for someone else with look-alike letters.
const HANDLE = /^[a-z0-9](?:[a-z0-9._-]*[a-z0-9])?$/;
const CHANNEL_NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*$/u;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;

/** `@all` mentions a channel's members, so nobody may be called this. */
export const EVERYONE = "all";

/** The form in which handles and channel names are compared: no case, outer spaces or leading `#` or `@`. */
export function normalizeName(typed: string): string {
  return normalize(typed, "NFKC").replace(INVISIBLE, "").trim().replace(/^[#@]/, "").toLowerCase();
}

export function parseHandle(typed: string): string {
  const name = normalizeName(typed);
  if (name.length <= LIMITS.nameLength && HANDLE.test(name)) return name;
  throw new ConstellationError(
    "invalid_request",
    `A handle or agent name is 1 to ${LIMITS.nameLength} ASCII letters and digits, with ".", "_" or "-" between them ` +
      `and no spaces. Try "${slug(name) || "ada"}".`,
  );
}

export function parseChannelName(typed: string): string {
  const name = normalizeName(typed);
  if (name.length <= LIMITS.nameLength && CHANNEL_NAME.test(name)) return name;
  throw new ConstellationError(
    "invalid_request",
    `A channel name is 1 to ${LIMITS.nameLength} letters, digits, ".", "_" or "-", starts with a letter or digit ` +
      `and has no spaces. Try "${slug(name) || "billing"}".`,
  );
}

/** The nearest thing to `text` that can be a handle; empty when nothing of it can. */
export function slug(text: string): string {
  const words = normalize(text, "NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .match(/[a-z0-9]+/g);
  return (words ?? []).join("-").slice(0, LIMITS.nameLength).replace(/-$/, "");
}

/** `<owner>-<host name>`, numbered until it is free. */
export function deriveAgentName(owner: string, host: string, taken: ReadonlySet<string>): string {
  const suffix = slug(host.split(".")[0] ?? "") || "agent";
  const base = `${owner.slice(0, 32)}-${suffix.slice(0, 24)}`.replace(/-$/, "");
  let name = base;
  for (let number = 2; taken.has(name); number++) name = `${base}-${number}`;
  return name;
}

/** Up to three known names that `name` may have been meant as, closest first. */
export function nearMatches(name: string, known: readonly string[]): string[] {
  const tolerance = Math.max(2, Math.floor(name.length / 3));
  return known
    .map((candidate) => ({ candidate, edits: distance(name, candidate) }))
    .filter(({ candidate, edits }) => edits <= tolerance || (name.length > 2 && candidate.includes(name)))
    .sort((a, b) => a.edits - b.edits)
    .slice(0, 3)
    .map(({ candidate }) => candidate);
}

/** For a channel that is known only by its name, which for a direct conversation tells a reader nothing. */
export function channelLabel(name: string): string {
  return name.startsWith("dm:") ? "a direct conversation" : `#${name}`;
}
