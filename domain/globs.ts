import { ConstellationError } from "./errors.js";
import { LIMITS } from "./limits.js";
import { normalize } from "./unicode.js";

// Whether two globs could name the same file. Where that is hard to tell the answer is yes: a task then waits its turn.

const ANY_DEPTH = "**";
const WILDCARD = /[*?]/;
const SURROGATE = /[\uD800-\uDFFF]/;
const INDEXED_DEPTH = 8;
/** About a millisecond's work, and some thousands of comparisons of ordinary globs. */
const SEARCH_STEPS = 40_000;

/** A glob as segments. A plain name without an extension may be a folder, so it covers what is inside it too. */
function segmentsOf(glob: string): string[] {
  const plain = normalize(glob, "NFC").toLowerCase().replaceAll("\\", "/");
  // Alternatives that span folders stand for any path from there on; others for any name.
  const spanning = /\{[^{}]*[/{]/.exec(plain);
  const known = spanning ? `${plain.slice(0, plain.lastIndexOf("/", spanning.index) + 1)}${ANY_DEPTH}` : plain;
  const segments = known
    .replace(/\{[^{}/]*\}|\[[^[\]/]*\]/g, "*")
    .split("/")
    .filter((segment) => segment !== "" && segment !== ".");
  const mayBeFolder = plain.endsWith("/") || !/[*?]|.\.[a-z]\w*$/.test(segments.at(-1) ?? "");
  return mayBeFolder ? [...segments, ANY_DEPTH] : segments;
}

/** People also type several globs as one, with commas between. A comma in braces belongs to its glob. */
export function splitGlobs(typed: string): string[] {
  const globs: string[] = [];
  let depth = 0;
  for (const piece of typed.split(",")) {
    globs.push(depth > 0 ? `${globs.pop()},${piece}` : piece);
    depth = Math.max(0, depth + piece.split("{").length - piece.split("}").length);
  }
  return globs.map((glob) => glob.trim()).filter(Boolean);
}

export function requireFewGlobs(typed: string[]): void {
  const { length } = typed.flatMap(splitGlobs);
  if (length <= LIMITS.taskPaths) return;
  throw new ConstellationError(
    "invalid_request",
    `"paths" holds ${length} globs, counting those between commas. A task has at most ${LIMITS.taskPaths}: use wider ones, such as "src/**".`,
  );
}

/** Counts down the work of one search. Once it is used up, everything meets. */
interface Effort {
  steps: number;
}

/** Whether some sequence fits both patterns, in which a run stands for any number of items. */
function canMeet(
  a: string | string[],
  b: string | string[],
  run: string,
  fit: (x: string, y: string, effort: Effort) => boolean,
  effort: Effort,
): boolean {
  const fits = (x = "", y = ""): boolean => effort.steps-- < 0 || fit(x, y, effort);
  // Up to the first run and after the last, the items pair off.
  let [start, endA, endB] = [0, a.length, b.length];
  for (; start < endA && start < endB && a[start] !== run && b[start] !== run; start++)
    if (!fits(a[start], b[start])) return false;
  for (; start < endA && start < endB && a[endA - 1] !== run && b[endB - 1] !== run; endA--, endB--)
    if (!fits(a[endA - 1], b[endB - 1])) return false;

  effort.steps -= (a.length + b.length) >> 2;
  const [runInA, runInB] = [a.includes(run), b.includes(run)];
  // Each one's runs can take in what is left of the other.
  if (runInA && runInB) return true;

  // Else it is a pattern and a plain sequence. At a mismatch the latest run takes one more item.
  const [pattern, patternEnd, plain, plainEnd] = runInA ? [a, endA, b, endB] : [b, endB, a, endA];
  let [i, j, lastRun, taken] = [start, start, -1, 0];
  while (j < plainEnd) {
    if (i < patternEnd && pattern[i] === run) [lastRun, taken] = [i++, j];
    else if (i < patternEnd && fits(pattern[i], plain[j])) [i, j] = [i + 1, j + 1];
    else if (lastRun < 0) return false;
    else [i, j] = [lastRun + 1, ++taken];
  }
  while (i < patternEnd && pattern[i] === run) i++;
  return i === patternEnd;
}

function namesMeet(a: string, b: string, effort: Effort): boolean {
  effort.steps -= (a.length + b.length) >> 4;
  if (!WILDCARD.test(a) && !WILDCARD.test(b)) return a === b;
  // A question mark stands for a whole character, which may be two code units.
  const [x, y] = SURROGATE.test(a) || SURROGATE.test(b) ? [[...a], [...b]] : [a, b];
  return canMeet(x, y, "*", lettersMeet, effort);
}

const lettersMeet = (x: string, y: string): boolean => x === y || x === "?" || y === "?";

/** A name that looks like a file's is a folder's after all, if the other glob goes on below it. */
function isAbove(a: string[], b: string[]): boolean {
  return a.length < b.length && a.every((segment, index) => segment === b[index]);
}

interface Entry<Value> {
  segments: string[];
  value: Value;
}

/** The globs that begin with one run of plain names. */
class Folder<Value> {
  readonly all: Entry<Value>[] = [];
  /** Those that have no further plain name. */
  readonly here: Entry<Value>[] = [];
  readonly inside = new Map<string, Folder<Value>>();
}

function plainStart(segments: string[]): string[] {
  const start = segments.slice(0, INDEXED_DEPTH);
  const wild = start.findIndex((segment) => WILDCARD.test(segment));
  return wild < 0 ? start : start.slice(0, wild);
}

/** Globs by the folders that they begin with, so that a search compares only those that could be in its way. */
export class GlobIndex<Value> {
  private readonly root = new Folder<Value>();

  add(typed: string, value: Value): void {
    for (const segments of splitGlobs(typed).map(segmentsOf)) {
      const entry = { segments, value };
      let folder = this.root;
      folder.all.push(entry);
      for (const name of plainStart(segments)) {
        const inner = folder.inside.get(name) ?? new Folder();
        folder.inside.set(name, inner);
        folder = inner;
        folder.all.push(entry);
      }
      folder.here.push(entry);
    }
  }

  /** The value of a glob that could overlap one of these. The work is bounded, whatever the globs. */
  find(globs: string[]): Value | undefined {
    const effort = { steps: SEARCH_STEPS };
    for (const glob of globs.flatMap(splitGlobs)) {
      const a = segmentsOf(glob);
      for (const entries of this.near(a)) {
        for (const { segments: b, value } of entries) {
          effort.steps -= 1 + (a.length >> 3);
          if (effort.steps < 0 || isAbove(a, b) || isAbove(b, a) || canMeet(a, b, ANY_DEPTH, namesMeet, effort))
            return value;
        }
      }
    }
    return undefined;
  }

  private near(segments: string[]): Entry<Value>[][] {
    const near: Entry<Value>[][] = [];
    let folder: Folder<Value> | undefined = this.root;
    for (const name of plainStart(segments)) {
      near.push(folder.here);
      folder = folder.inside.get(name);
      if (!folder) return near;
    }
    return [...near, folder.all];
  }
}
