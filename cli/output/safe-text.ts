import { safeText } from "../../domain/safe-text.js";

export { safeJson, safeLine, safeText } from "../../domain/safe-text.js";

const GUTTER = "  | ";

/**
 * Someone's text with a gutter on every line, so that none of it can pass for a header. Lines are broken at
 * `columns`, since a terminal's own wrapping would start a row without the gutter.
 */
export function quoted(text: string, columns: number | undefined = process.stdout.columns): string {
  const lines = safeText(text.replaceAll("\r\n", "\n")).split("\n");
  const rows = columns ? lines.flatMap((line) => wrap(line, Math.max(2, columns - GUTTER.length))) : lines;
  return rows.map((row) => GUTTER + row).join("\n");
}

/** Breaks after a space where it can. Whatever may be two cells wide counts as two. */
function wrap(line: string, width: number): string[] {
  const cells = (character: string): number => (character < "\u1100" ? 1 : 2);
  const rows: string[] = [];
  let row = "";
  let used = 0;
  for (const word of line.replaceAll("\t", "    ").split(/(?<= )/)) {
    const characters = [...word];
    let needed = characters.reduce((sum, character) => sum + cells(character), 0);
    for (const character of characters) {
      if (used > 0 && used + Math.max(needed, cells(character)) > width) {
        rows.push(row);
        row = "";
        used = 0;
      }
      needed = 0;
      row += character;
      used += cells(character);
    }
  }
  return [...rows, row];
}
