import { startThatFits } from "../domain/digest/text.js";
import { invalid } from "./tool.js";

interface Options {
  room: number;
  offset?: number;
  wrap?: (text: string) => string;
}

/** As much of a text from `offset` on as one result takes, and how to get the rest. */
export function excerpt(text: string, { room, offset = 0, wrap = String }: Options): string {
  if (offset > text.length) throw invalid(`The offset is past the end, which is at ${text.length}.`);
  let shown = startThatFits(text.slice(offset), room, wrap);
  if (offset + shown.length === text.length) return wrap(shown);
  const wholeLines = shown.slice(0, shown.lastIndexOf("\n") + 1);
  if (wholeLines.length > shown.length / 2) shown = wholeLines;
  const next = offset + shown.length;
  return `${wrap(shown)}\n[cut, ${text.length - next} more characters: offset=${next}]`;
}
