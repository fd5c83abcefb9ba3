import { normalize } from "./unicode.js";

// Whether two globs could name the same file. Where that is hard to tell the answer is yes: a task then waits its turn.

const ANY_DEPTH = "**";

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

/** Whether some sequence fits both patterns, in which a run stands for any number of items. */
function canMeet<Item>(a: ArrayLike<Item>, b: ArrayLike<Item>, run: Item, fit: (x: Item, y: Item) => boolean): boolean {
  // below[j]: whether what follows a[i] can meet b from j on.
  let below: boolean[] = [];
  for (let i = a.length; i >= 0; i--) {
    const row: boolean[] = new Array(b.length + 1);
    for (let j = b.length; j >= 0; j--) {
      const [x, y] = [a[i], b[j]];
      if (x === run || y === run) row[j] = Boolean(below[j] || row[j + 1]);
      else if (x === undefined || y === undefined) row[j] = x === y;
      else row[j] = Boolean(below[j + 1]) && fit(x, y);
    }
    below = row;
  }
  return Boolean(below[0]);
}

function namesMeet(a: string, b: string): boolean {
  if (!/[*?]/.test(a + b)) return a === b;
  return canMeet([...a], [...b], "*", (x, y) => x === y || x === "?" || y === "?");
}

/** A name that looks like a file's is a folder's after all, if the other glob goes on below it. */
function isAbove(a: string[], b: string[]): boolean {
  return a.length < b.length && a.every((segment, index) => segment === b[index]);
}

/** People also type several globs as one, with commas between. */
function parse(globs: string[]): string[][] {
  return globs.flatMap((glob) => (glob.includes("{") ? [glob] : glob.split(/\s*,\s*/)).filter(Boolean)).map(segmentsOf);
}

export function globsOverlap(some: string[], others: string[]): boolean {
  const parsed = parse(others);
  return parse(some).some((a) =>
    parsed.some((b) => isAbove(a, b) || isAbove(b, a) || canMeet(a, b, ANY_DEPTH, namesMeet)),
  );
}
