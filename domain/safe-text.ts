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
