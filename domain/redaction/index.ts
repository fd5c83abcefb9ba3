import { findAssignments } from "./assignments.js";
import { findCookies, findInContexts } from "./contexts.js";
import { findEncoded } from "./encoded.js";
import { findKubernetesSecrets } from "./kubernetes/index.js";
import { findPrivateKeys } from "./private-keys.js";
import { MASK, type Span } from "./span.js";
import { findInTables } from "./tables.js";
import { findTokens } from "./tokens.js";

export interface Finding {
  kind: string;
  count: number;
}

type Finder = (text: string) => Span[];

/** Where two finders overlap, the earlier one names the kind. */
const PLAIN_FINDERS = [
  findPrivateKeys,
  findTokens,
  findKubernetesSecrets,
  findInContexts,
  findCookies,
  findAssignments,
  findInTables,
];
const FINDERS: Finder[] = [
  ...PLAIN_FINDERS,
  (text) => findEncoded(text, (decoded) => findSecrets(withoutNoise(decoded), PLAIN_FINDERS)),
];
/** What stands in place of a credential. The group is its kind. */
export const MARKER = /\[redacted:([a-z-]{1,40})\]/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal colour starts with ESC
const COLOUR = /(?:\x1b|\\{1,4}(?:u001[bB]|x1[bB]|033|e))\[[\d;]{0,24}m/g;
/** A replacement can uncover a neighbour, so the result is scanned again. The bound keeps crafted input linear. */
const MAX_PASSES = 5;

/**
 * Replaces each credential in `text` with `[redacted:KIND]`, and counts them by kind.
 * Everything else stays as it was, line breaks included, and redacting the result changes nothing.
 */
export function redact(text: string): { text: string; found: Finding[] } {
  const counts = new Map<string, number>();
  let result = text;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const spans = findSecrets(withoutNoise(result), FINDERS);
    if (spans.length === 0) break;
    const parts: string[] = [];
    let copied = 0;
    for (const { start, end, kind, continued } of spans) {
      parts.push(result.slice(copied, start), `[redacted:${kind}]`);
      copied = end;
      if (!continued) counts.set(kind, (counts.get(kind) ?? 0) + 1);
    }
    result = parts.join("") + result.slice(copied);
  }
  return { text: result, found: Array.from(counts, ([kind, count]) => ({ kind, count })) };
}

/** Where the credentials in `text` stand, in order. */
export function findCredentials(text: string): Span[] {
  return findSecrets(withoutNoise(text), FINDERS);
}

/** The text as the rules should read it, with every character still in its place. */
function withoutNoise(text: string): string {
  return text.replace(MARKER, ({ length }) => MASK.repeat(length)).replace(COLOUR, ({ length }) => " ".repeat(length));
}

/** What all the finders report, in order and with overlaps joined. */
function findSecrets(text: string, finders: Finder[]): Span[] {
  const ranked: { span: Span; rank: number }[] = [];
  finders.forEach((find, rank) => {
    for (const span of find(text)) ranked.push({ span, rank });
  });
  ranked.sort((a, b) => a.span.start - b.span.start);

  const joined: typeof ranked = [];
  for (const next of ranked) {
    const last = joined.at(-1);
    if (!last || next.span.start >= last.span.end) {
      joined.push(next);
      continue;
    }
    const { start } = last.span;
    const end = Math.max(last.span.end, next.span.end);
    if (next.rank < last.rank) Object.assign(last, next);
    Object.assign(last.span, { start, end });
  }
  return joined.map(({ span }) => span);
}
