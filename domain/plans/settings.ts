import { distance } from "fastest-levenshtein";
import { LIMITS } from "../limits.js";
import { normalize } from "../unicode.js";
import { type Draft, planError, quote } from "./draft.js";

// A task's `after`, `paths` and `approval` lines. They are read from the source, since Markdown takes a glob for emphasis.

type Key = "after" | "paths" | "approval";

export interface Setting {
  key: Key;
  value: string;
  /** The key as it is written, if that only resembles `key`. */
  misspelt?: string;
}

const KEYS = new Map<string, Key>([
  ["after", "after"],
  ["depends on", "after"],
  ["blocked by", "after"],
  ["paths", "paths"],
  ["approval", "approval"],
  ["needs approval", "approval"],
]);

/** Ordinary words, which are keys only before a value that fits. */
const LOOSE_KEYS = new Map<string, Key>([
  ...["depends", "dependencies", "dependency", "deps", "needs", "requires", "prerequisites"].map(
    (word) => [word, "after"] as const,
  ),
  ["path", "paths"],
  ["requires approval", "approval"],
  ["approval required", "approval"],
]);

const BULLET = /^\s*[-*+•]\s+/;
const KEY_LINE = /^([*_`]{0,3})([a-z][a-z _-]{1,19}?)(\1)? ?[:=：](.*)$/is;
const NOTHING = /^(?:|none|nothing|no|n\/a|[-–—]|\[\s*\])\.?$/i;
const EVERYTHING = /^(?:all|everything)(?: (?:of|the|tasks|above|previous|earlier|others?))*$/;
const POSITION = /^(\d{1,9})(?:-(\d{1,9}))?$/;

export const withoutBullet = (line: string): string => line.replace(BULLET, "").trim();

export function readSetting(line: string): Setting | undefined {
  const text = withoutBullet(line).replace(/^(after|depends on) (?=#?\d[\d\s,#-]*$)/i, "$1:");
  const [, mark = "", word = "", closed, rest = ""] = KEY_LINE.exec(text) ?? [];
  if (!word) return undefined;
  // Emphasis closes after the key, after the colon or after the value.
  const unmarked = !mark || closed ? rest : rest.startsWith(mark) ? rest.slice(mark.length) : withoutEnd(rest, mark);
  const value = unmarked.trim();
  const name = word.toLowerCase().replace(/[ _-]+/g, " ");

  const key = KEYS.get(name);
  if (key) return { key, value };
  const loose = LOOSE_KEYS.get(name);
  if (loose) return fits(loose, value) ? { key: loose, value } : undefined;
  for (const [known, meant] of KEYS) {
    if (distance(name, known) <= 2 && name[0] === known[0] && fits(meant, value))
      return { key: meant, value, misspelt: word };
  }
  return undefined;
}

function withoutEnd(text: string, end: string): string {
  return text.trimEnd().endsWith(end) ? text.trimEnd().slice(0, -end.length) : text;
}

export function fits(key: Key, value: string): boolean {
  if (key === "after") return Boolean(readPositions(value)?.length);
  if (key === "approval") return readYesOrNo(value) !== undefined;
  return /[/*]/.test(value) && readGlobs(value).every((glob) => !/\s/.test(glob));
}

export function applySetting(draft: Draft, { key, value, misspelt }: Setting, line: number): void {
  if (misspelt) throw planError(line, `${quote(misspelt)} is not a key. Did you mean "${key}"?`);
  if (/[\s,;](?:after|paths|approval) ?:/i.test(value)) throw planError(line, "give each key a line of its own.");
  if (key === "after") {
    const positions = readPositions(value);
    if (!positions) {
      throw planError(line, `"after" takes positions, such as "1, 3-5", or "all", and not ${quote(value)}.`);
    }
    for (const position of positions) draft.after.push({ line, position });
  } else if (key === "paths") {
    for (const glob of readGlobs(value)) draft.paths.push({ line, glob });
  } else {
    const yes = readYesOrNo(value);
    if (yes === undefined) throw planError(line, `"approval" takes "yes" or "no", and not ${quote(value)}.`);
    draft.needsApproval ||= yes;
  }
}

/** A value without its markup, a remark in brackets or a full stop. */
function plain(value: string): string {
  return normalize(value, "NFKC")
    .toLowerCase()
    .replace(/\([^()\d]*\)|[*_`"'[\]]/g, "")
    .replace(/\s+/g, " ")
    .replace(/ ?[.。] ?$/, "")
    .trim();
}

function readPositions(value: string): Draft["after"][number]["position"][] | undefined {
  const text = plain(value);
  if (NOTHING.test(text)) return [];
  if (EVERYTHING.test(text)) return ["all"];
  if (/^(?:the )?previous(?: task| step| one)?$/.test(text)) return ["previous"];
  const words = text
    .replace(/#|\b(?:task|step|item)s?\b/g, "")
    .replace(/(?<=\d) {0,2}(?:[-–—~]|\.\.|to|through) {0,2}(?=\d)/g, "-")
    .split(/[ ,;&+、،]|\band\b/)
    .filter(Boolean);
  const positions = new Set<number>();
  for (const word of words) {
    const [, from, to = from] = POSITION.exec(word) ?? [];
    if (!from || Number(to) < Number(from)) return undefined;
    // No plan has more positions than lines, so a longer range is refused for its end.
    const last = Math.min(Number(to), Number(from) + LIMITS.planLines);
    for (let position = Number(from); position <= last; position++) positions.add(position);
    if (positions.size > LIMITS.planLines) break;
  }
  return positions.size > 0 ? [...positions] : undefined;
}

function readYesOrNo(value: string): boolean | undefined {
  const text = plain(value);
  if (/^(?:yes|y|true|required|needed)$/.test(text)) return true;
  return /^(?:no|n|false|none|not (?:required|needed))$/.test(text) ? false : undefined;
}

const QUOTED = /`([^`]+)`|"([^"]+)"|“([^“”]+)”|(?<![^\s,[])'([^']+)'/g;
/** Up to the next comma, but for those between a glob's braces. */
const UNQUOTED = /(?:\{[^{}]*\}|[^,;，、،])+/g;

function readGlobs(value: string): string[] {
  if (NOTHING.test(value)) return [];
  const list = value.replace(/^\[(.*)\]$/s, (whole, inner: string) => (/^[^[]*\]/.test(inner) ? whole : inner));
  return (list.match(UNQUOTED) ?? []).flatMap((part) => {
    const quoted = [...part.matchAll(QUOTED)].map((match) => match.slice(1).join("").trim());
    if (quoted.length > 0) return quoted;
    const text = part
      .replace(/\s\([^()]*\)\s*$/, "")
      .replace(/\\(?=[_[\]])|(?<![\w-])\\(?=\*)/g, "")
      .replace(/(?<=[\w*])\.\s*$/, "")
      .replace(/^["`]|["`]\s*$/g, "")
      .trim();
    // A space parts two paths, and stays in one such as "docs/Getting started.md" or "My Files/a.ts".
    const words = text.split(/\s+/).filter((word) => word !== "and" && word !== "");
    const apart = words.every((word) => /[/*.]/.test(word)) && !/^[^.*\s]*[^.*\s/]\s[^/]*$/.test(text);
    return apart ? words : text.replace(/^and\s+/, "").split(/\sand\s/);
  });
}
