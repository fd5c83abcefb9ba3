import { pathsInPatch } from "../paths.js";

// A patch can hold files of any encoding, so its lines are Latin-1 strings: one character for each byte.

export interface Hunk {
  /** Such as `@@ -1,2 +1,3 @@`. */
  range: string;
  /** The rest of that line: git's copy of an earlier line of the file. */
  heading: string;
  oldStart: number;
  newStart: number;
  /** With their signs. */
  lines: string[];
}

/** One file's change. What stands before the first of them is a section with only `rest`. */
export interface Section {
  header: string[];
  hunks: Hunk[];
  /** Binary hunks, and text that is no part of a change, such as a commit's message. */
  rest: string[];
}

/** A line of a hunk, with its numbers in the file before and after the change. */
export interface HunkLine {
  index: number;
  part: "added" | "removed" | "context";
  text: string;
  oldLine: number;
  newLine: number;
}

const PATCH_NAME = /\.(?:patch|diff)$/i;
const PATCH_START = /^(?:diff --git |From [0-9a-f]{40,64} |--- .*\r?\n\+\+\+ )/;
const RANGE = /^@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@/;
const NO_LINE_BREAK = /^\\ No newline at end of file\r?$/;
const GIT_HEADER =
  /^(?:(?:old|new|deleted file|new file) mode \d{6}|(?:dis)?similarity index \d{1,3}%|index [0-9a-f]{4,64}\.\.[0-9a-f]{4,64}(?: \d{6})?|(?:rename|copy) (?:from|to) .+)\r?$/;

export function isPatch({ path, content }: { path: string; content: Uint8Array }): boolean {
  return PATCH_NAME.test(path) || PATCH_START.test(new TextDecoder().decode(content.subarray(0, 2048)));
}

export function toLines(bytes: Uint8Array): string[] {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1").split("\n");
}

export function fromLines(lines: string[]): Buffer {
  return Buffer.from(lines.join("\n"), "latin1");
}

/** Takes any bytes, and `printPatch` gives them back. The last section's `rest` ends with what follows the last line break. */
export function parsePatch(patch: Uint8Array): Section[] {
  return parseLines(toLines(patch));
}

export function parseLines(lines: string[]): Section[] {
  let section: Section = { header: [], hunks: [], rest: [] };
  const sections = [section];
  const begin = (): void => {
    section = { header: [], hunks: [], rest: [] };
    sections.push(section);
  };
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? "";
    const inHeader = section.header.length > 0 && section.hunks.length + section.rest.length === 0;
    const range = RANGE.exec(line);
    if (line.startsWith("diff --git ")) {
      begin();
      section.header.push(line);
    } else if (line.startsWith("--- ") && lines[index + 1]?.startsWith("+++ ")) {
      if (!inHeader) begin();
      section.header.push(line, lines[++index] ?? "");
    } else if (inHeader && GIT_HEADER.test(line)) section.header.push(line);
    else if (range) {
      if (section.rest.length > 0) begin();
      const hunk = readHunk(lines, index, range);
      section.hunks.push(hunk);
      index += hunk.lines.length;
    } else section.rest.push(line);
  }
  return sections;
}

function readHunk(lines: string[], start: number, match: RegExpExecArray): Hunk {
  const [range, oldStart, oldCount = 1, newStart, newCount = 1] = match;
  let [oldLeft, newLeft] = [Number(oldCount), Number(newCount)];
  let end = start + 1;
  for (; end < lines.length; end++) {
    const line = lines[end] ?? "";
    if (NO_LINE_BREAK.test(line)) continue;
    // Editors strip the space from an empty context line.
    const sign = line === "" && end < lines.length - 1 ? " " : line[0];
    const [inOld, inNew] = [sign === " " || sign === "-", sign === " " || sign === "+"];
    if (!(inOld || inNew) || (inOld && oldLeft === 0) || (inNew && newLeft === 0)) break;
    if (inOld) oldLeft--;
    if (inNew) newLeft--;
  }
  const heading = (lines[start] ?? "").slice(range.length);
  return { range, heading, oldStart: Number(oldStart), newStart: Number(newStart), lines: lines.slice(start + 1, end) };
}

export function printPatch(sections: Section[]): Buffer {
  return fromLines(
    sections.flatMap(({ header, hunks, rest }) =>
      [header, ...hunks.flatMap(({ range, heading, lines }) => [[range + heading], lines]), rest].flat(),
    ),
  );
}

export function* hunkLines({ lines, oldStart, newStart }: Hunk): Generator<HunkLine> {
  let [oldLine, newLine] = [oldStart, newStart];
  for (const [index, line] of lines.entries()) {
    if (line.startsWith("\\")) continue;
    const part = line.startsWith("+") ? "added" : line.startsWith("-") ? "removed" : "context";
    yield { index, part, text: line.slice(1), oldLine, newLine };
    if (part !== "added") oldLine++;
    if (part !== "removed") newLine++;
  }
}

/** The file's path before the change, then its path after it if that is another. */
export function pathsOf({ header }: Section): string[] {
  return pathsInPatch(fromLines(header).toString());
}
