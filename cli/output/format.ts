import { safeLine } from "./safe-text.js";

export function count(number: number, one: string, many = `${one}s`): string {
  return `${number} ${number === 1 ? one : many}`;
}

const UNITS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["m", 60_000],
  ["s", 1000],
] as const;

/** A length of time in its largest unit. Intl would cost more start-up time than the request. */
export function duration(ms: number): string {
  const [unit, size] = UNITS.find(([, size]) => ms >= size * (size > 1000 ? 1.5 : 1)) ?? ["ms", 1];
  return `${Math.max(0, Math.round(ms / size))}${unit}`;
}

export function ago(timestamp: string | null): string {
  if (timestamp === null) return "never";
  const ms = Date.now() - Date.parse(timestamp);
  return ms < 5000 ? "just now" : `${duration(ms)} ago`;
}

export function until(timestamp: string): string {
  return `in ${duration(Date.parse(timestamp) - Date.now())}`;
}

/** Aligned columns, one line a row. Without rows it is empty. */
export function table(headings: string[], rows: (string | number)[][]): string {
  return rows.length === 0 ? "" : columns([headings, ...rows]).join("\n");
}

export function columns(rows: (string | number)[][]): string[] {
  const cells = rows.map((row) => row.map((cell) => safeLine(String(cell))));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, cell.length);
  }
  const pad = (row: string[]): string[] =>
    row.map((cell, index) => (index < row.length - 1 ? cell.padEnd(widths[index] ?? 0) : cell));
  return cells.map((row) => pad(row).join("  ").trimEnd());
}

/** A word as it has to be typed in a shell. */
export function shellWord(word: string): string {
  return /^[\w./:@%+,\u00c0-\u1fff\u3040-\ud7ff-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
