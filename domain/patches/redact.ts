import { type RedactedFile, redactFile } from "../redaction/bytes.js";
import { type Finding, MARKER, redact } from "../redaction/index.js";
import type { RedactedLine } from "../schemas/bundles.js";
import { type Allowance, binaryHunkAt } from "./binary.js";
import { fromLines, hunkLines, parsePatch, pathsOf, printPatch, type Section, toLines } from "./parse.js";

const PATH_KEPT = 1100;

/** What was found in one part of a patch. It is `stuck` if it stands in data that cannot be changed safely. */
interface Result {
  found: Finding[];
  lines: RedactedLine[];
  stuck: boolean;
}

/**
 * `redactFile` for a patch, which stays a patch: no sign, range or line break changes. The rules read each file as it
 * was before the change and as it is after it. Git packs a binary file's change, which would hide a credential from
 * the rules and could look like one to them, so those hunks are unpacked to be scanned, and are never changed.
 */
export function redactPatch(patch: Uint8Array, allowance: Allowance): RedactedFile {
  const sections = parsePatch(patch);
  const results: Result[] = [];
  let linesBefore = 0;
  for (const section of sections) {
    const paths = pathsOf(section).map((path) => redact(path));
    const [oldPath, newPath] = [paths[0], paths.at(-1)].map((path) =>
      path?.text.slice(0, PATH_KEPT).replaceAll("\0", "").toWellFormed(),
    );
    // Word by word, since a header's two paths could pass for a name and its value.
    if (
      redact(fromLines(section.header).toString().replace(/\s+/g, "\n.\n")).found.length > 0 ||
      paths.some(({ found }) => found.length > 0)
    ) {
      const result = redactText(section.header, 0, section.header.length, linesBefore);
      results.push({ ...result, lines: [{ path: newPath, line: 0, part: "name" }] });
    }
    results.push(redactHunks(section, oldPath, newPath));
    linesBefore += section.hunks.reduce((sum, { lines }) => sum + 1 + lines.length, section.header.length);
    for (const result of redactRest(section.rest, linesBefore, newPath, allowance)) results.push(result);
    linesBefore += section.rest.length;
  }

  const stuck = results.filter((result) => result.stuck && result.found.length > 0);
  const told = stuck.length > 0 ? stuck : results;
  const found = addUp(told.flatMap((result) => result.found));
  const bytes = stuck.length > 0 || found.length === 0 ? patch : printPatch(sections);
  return { bytes, found, lines: told.flatMap(({ lines }) => lines), binary: stuck.length > 0 };
}

/** Redacts `lines` from `start` to `end` in place. */
function redactText(lines: string[], start: number, end: number, linesBefore: number): Result {
  const result = redactFile(fromLines(lines.slice(start, end)));
  if (result.found.length > 0) for (const [index, line] of toLines(result.bytes).entries()) lines[start + index] = line;
  const moved = result.lines.map((changed) => ({ ...changed, line: linesBefore + start + changed.line }));
  return { found: result.found, lines: moved, stuck: result.binary };
}

function* redactRest(
  lines: string[],
  linesBefore: number,
  path: string | undefined,
  allowance: Allowance,
): Generator<Result> {
  let done = 0;
  for (let index = 0; index < lines.length; index++) {
    const hunk = binaryHunkAt(lines, index, allowance);
    if (!hunk) continue;
    yield redactText(lines, done, index, linesBefore);
    const { found } = redactFile(hunk.contents);
    yield { found, lines: found.length > 0 ? [{ path, line: 0, part: "binary" }] : [], stuck: true };
    done = hunk.end;
    index = hunk.end - 1;
  }
  if (done < lines.length) yield redactText(lines, done, lines.length, linesBefore);
}

/** A line of a hunk, or its heading. */
interface Row {
  place: RedactedLine;
  text: string;
  write(text: string): void;
}

function redactHunks({ hunks }: Section, oldPath?: string, newPath?: string): Result {
  const rows: Row[] = [];
  for (const hunk of hunks) {
    const { heading, lines } = hunk;
    const place: RedactedLine = { path: newPath, line: hunk.newStart, part: "heading" };
    // Git cuts a heading off after 80 bytes, even inside a character.
    const text = Buffer.from(fromLines([heading.trimStart()]).toString()).toString("latin1");
    rows.push({ place, text, write: (text) => (hunk.heading = ` ${text}`) });
    for (const { index, part, text, oldLine, newLine } of hunkLines(hunk)) {
      const place =
        part === "removed" ? { path: oldPath, line: oldLine, part } : { path: newPath, line: newLine, part };
      rows.push({ place, text, write: (text) => (lines[index] = lines[index]?.charAt(0) + text) });
    }
  }
  if (rows.length === 0) return { found: [], lines: [], stuck: false };

  const after = redactSide(rows.filter(({ place }) => place.part !== "removed"));
  const before = redactSide(rows.filter(({ place }) => place.part !== "added"));
  const changed = rows.filter((row) => after.changed.has(row) || before.changed.has(row));
  // What both sides found on a line that they share is one credential.
  const shared = new Map<string, number>();
  for (const row of changed) {
    const [newText, oldText] = [after.changed.get(row), before.changed.get(row)];
    row.write(newText && oldText ? common(newText, oldText) : (newText ?? oldText ?? ""));
    if (newText === undefined || oldText === undefined) continue;
    for (const [, kind = ""] of oldText.matchAll(MARKER)) shared.set(kind, (shared.get(kind) ?? 0) + 1);
  }
  const onlyBefore = before.found.map(({ kind, count }) => ({ kind, count: count - (shared.get(kind) ?? 0) }));
  return {
    found: [...after.found, ...onlyBefore.filter(({ count }) => count > 0)],
    lines: changed.map(({ place }) => place),
    stuck: after.stuck || before.stuck,
  };
}

function redactSide(rows: Row[]): { found: Finding[]; changed: Map<Row, string>; stuck: boolean } {
  // With a last line break, as in the file.
  const { bytes, found, lines, binary } = redactFile(fromLines([...rows.map(({ text }) => text), ""]));
  const texts = found.length > 0 ? toLines(bytes) : [];
  const changed = new Map<Row, string>();
  for (const { line } of lines) {
    const row = rows[line - 1];
    if (row) changed.set(row, texts[line - 1] ?? "");
  }
  return { found, changed, stuck: binary && found.length > 0 };
}

/** Two redactions of one line can differ, since the lines around it do. Then neither may be undone by the other. */
function common(first: string, second: string): string {
  if (first === second) return first;
  const start = Math.min(first.search(MARKER), second.search(MARKER));
  return first.slice(0, start) + (first.match(MARKER)?.[0] ?? "") + (first.endsWith("\r") ? "\r" : "");
}

function addUp(found: Finding[]): Finding[] {
  const counts = new Map<string, number>();
  for (const { kind, count } of found) counts.set(kind, (counts.get(kind) ?? 0) + count);
  return Array.from(counts, ([kind, count]) => ({ kind, count }));
}
