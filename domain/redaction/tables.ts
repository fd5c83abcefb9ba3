import { classifyName, NAME_STEMS, type SecretName } from "./names.js";
import { matchAt, type Span } from "./span.js";
import { isSecretValue } from "./values.js";

const STEM = new RegExp(NAME_STEMS, "gi");
const MAX_HEADING = 1000;
const MAX_JUDGED = 256;
const HEADING_CELL = /^[-+]?\s*["'`]?(?:[A-Za-z_][\w .-]{0,40})?["'`]?\s*$/;
const CELLS = new Map([",", ";", "\t", "|", "│"].map((mark) => [mark, cellsSeparatedBy(mark)]));
const RULE = /^[-+=|:│─┼├┤\s]+$/;

const INSERT = /\binsert\s{1,8}into\s{1,8}\S{1,128}\s{0,8}\(([^()]{1,1000})\)\s{0,16}values\s{0,16}(?=\()/gi;
const SQL_VALUE = /\s{0,64}(?:'((?:[^'\n]|''){0,4096})'|[^\s,'()]{1,64}(?:\([^()]{0,256}\))?)\s{0,64}([,)])/dy;
const NEXT_TUPLE = /\s{0,8},\s{0,64}(?=\()/y;

type Columns = (SecretName | undefined)[];

/** Finds the values in a column with a secret-like name: of CSV, of a table that a program printed, or of an INSERT. */
export function findInTables(text: string): Span[] {
  return [...findInRows(text), ...findInInserts(text)];
}

function findInRows(text: string): Span[] {
  const spans: Span[] = [];
  for (let stem = matchAt(STEM, text, 0), from = 0; stem; stem = matchAt(STEM, text, from)) {
    const start = text.lastIndexOf("\n", stem.index) + 1;
    from = lineEnd(text, stem.index) + 1;
    const heading = from - start > MAX_HEADING ? undefined : readHeading(text.slice(start, from - 1));
    while (heading && from < text.length) {
      const end = lineEnd(text, from);
      const line = text.slice(from, end);
      if (!RULE.test(line)) {
        const cells = cellsOf(line, heading.mark);
        if (cells.length !== heading.columns.length) break;
        for (const [index, [cellStart, cellEnd]] of cells.entries())
          spans.push(...judge(text, from + cellStart, from + cellEnd, heading.columns[index]));
      }
      from = end + 1;
    }
  }
  return spans;
}

/** A line of plain names. One that ends in its mark, or has a space after a comma, is code. */
function readHeading(line: string): { mark: string; columns: Columns } | undefined {
  const mark = [...CELLS.keys()].find((one) => line.includes(one));
  if (mark === undefined || /[,;](?: |\r?$)/.test(line) || !line.split(mark).every((cell) => HEADING_CELL.test(cell)))
    return undefined;
  const names = cellsOf(line, mark).map(([start, end]) => line.slice(start, end));
  const columns = names.map((name) => (/^keys?$/i.test(name) ? undefined : classifyName(name)));
  return names.filter(Boolean).length > 1 && columns.some(Boolean) ? { mark, columns } : undefined;
}

function cellsSeparatedBy(mark: string): RegExp {
  return new RegExp(`(?: {0,64}"([^"]{0,4096})" {0,64}\\r?|([^${mark}]*))(?:([${mark}])|$)`, "dy");
}

/** Where each cell's text lies, without its quotes and padding. */
function cellsOf(line: string, mark: string): [start: number, end: number][] {
  const cells: [number, number][] = [];
  const pattern = CELLS.get(mark) as RegExp;
  for (let cell = matchAt(pattern, line, 0); cell; cell = cell[3] ? pattern.exec(line) : null) {
    const [start, end] = cell.indices?.[1] ?? cell.indices?.[2] ?? [0, 0];
    const padded = line.slice(start, end);
    const first = start + padded.length - padded.trimStart().length;
    cells.push([first, first + padded.trim().length]);
  }
  return cells;
}

function findInInserts(text: string): Span[] {
  const spans: Span[] = [];
  for (let insert = matchAt(INSERT, text, 0); insert; insert = INSERT.exec(text)) {
    const columns = (insert[1] ?? "").split(",").map((name) => classifyName(name.replace(/["`[\]\s]/g, "")));
    if (!columns.some(Boolean)) continue;
    for (let index = 0, value = matchAt(SQL_VALUE, text, INSERT.lastIndex + 1); value; ) {
      const [start, end] = value.indices?.[1] ?? [0, 0];
      spans.push(...judge(text, start, end, columns[index++]));
      INSERT.lastIndex = SQL_VALUE.lastIndex;
      if (value[2] === ")") {
        if (!matchAt(NEXT_TUPLE, text, SQL_VALUE.lastIndex)) break;
        [index, SQL_VALUE.lastIndex] = [0, NEXT_TUPLE.lastIndex + 1];
      }
      value = SQL_VALUE.exec(text);
    }
  }
  return spans;
}

function judge(text: string, start: number, end: number, column: SecretName | undefined): Span[] {
  if (!column) return [];
  const value = text.slice(start, Math.min(end, start + MAX_JUDGED));
  // A cell with spaces says something about a credential.
  return !/\s/.test(value) && isSecretValue(value, column.sensitivity, "loose")
    ? [{ start, end, kind: column.kind }]
    : [];
}

function lineEnd(text: string, index: number): number {
  const end = text.indexOf("\n", index);
  return end < 0 ? text.length : end;
}
