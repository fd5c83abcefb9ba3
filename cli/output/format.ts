import { duration } from "../../domain/wording.js";
import { safeLine } from "./safe-text.js";

export { count, duration, shellWord } from "../../domain/wording.js";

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
