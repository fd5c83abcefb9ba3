// Whatever a model could take for a line break, and characters that hide text from a person who reads along.
const HIDDEN = /[^\P{Cc}\n\t]|[\u2028-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu;
// Claude Code puts what a hook prints inside this tag, which a text must neither close nor open.
const HOOK_WRAPPER = /<(?=\/?system-reminder)/gi;

function spelledOut(text: string): string {
  const spelling = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;
  return text.replaceAll("\r\n", "\n").replace(HIDDEN, spelling).replace(HOOK_WRAPPER, spelling);
}

/** Someone's title, topic or path, kept on its line. */
export function oneLine(text: string): string {
  return spelledOut(text).replace(/[\n\t]/g, " ");
}

/**
 * Someone's text with none of it at the margin, where headers stand. A mark on every line would cost a token a line, so
 * longer texts get a fence and one space, which joins the next word's token.
 */
export function quote(text: string): string {
  const plain = spelledOut(text);
  return plain.includes("\n") ? fence(plain.replace(/^(?=.)/gm, " ")) : `> ${plain}`;
}

/** Exactly `text`, inside a fence that it cannot close. */
export function fence(text: string): string {
  let mark = "```";
  for (const [run] of text.matchAll(/`{3,}/g)) if (run.length >= mark.length) mark = `${run}\``;
  return `${mark}\n${text}\n${mark}`;
}

/** The longest start of `text` that takes at most `room` characters once wrapped, in whole characters. */
export function startThatFits(text: string, room: number, wrap: (text: string) => string = quote): string {
  let start = text.slice(0, room);
  while (start.length > 2 && wrap(start).length > room) {
    start = start.slice(0, Math.max(2, Math.floor((start.length * room) / wrap(start).length) - 1));
  }
  return start.length < text.length ? start.replace(/[\ud800-\udbff]$/, "") : start;
}

const UNITS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["m", 60_000],
] as const;

export function age(timestamp: string, now: number = Date.now()): string {
  const ms = now - Date.parse(timestamp);
  const [unit, size] = UNITS.find(([, size]) => ms >= size) ?? ["s", 1000];
  return `${Math.max(0, Math.floor(ms / size))}${unit}`;
}
