// What a terminal acts on, or a reader takes for a line break: C0, C1, line separators and direction controls.
const CONTROLS = /[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu;

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Text with its control characters spelled out. Line breaks and tabs stay. */
export function safeText(text: string): string {
  return text.replace(CONTROLS, (character) => ("\n\t".includes(character) ? character : escaped(character)));
}

/** The same for text that has to stay on its line, such as a topic or a name. */
export function safeLine(text: string): string {
  return text.replace(/\r?\n|\t/g, " ").replace(CONTROLS, escaped);
}

/** One line of JSON that parses to exactly `value` and holds no raw control character. */
export function safeJson(value: unknown): string {
  return JSON.stringify(value).replace(CONTROLS, escaped);
}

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
