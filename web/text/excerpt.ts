const FOLDED = { characters: 2500, lines: 30 };
/** Of a part further on, less is shown, so that what matters in it is in view. */
const LATER = { characters: 1000, lines: 10, linesBefore: 2, charactersBefore: 200 };

/** Which part of a long text matters: its start, its end, or that at an offset. */
export type Focus = "start" | "end" | number;

/** The offsets of what is shown while a text is folded. Nothing if it is short enough to show whole. */
export function excerptOf(text: string, focus: Focus): { from: number; to: number } | undefined {
  const reach = (from: number, { characters, lines }: typeof FOLDED): number =>
    from +
    text
      .slice(from, from + characters)
      .split("\n", lines)
      .join("\n").length;
  const backFrom = (to: number, characters: number, lines: number): number =>
    to -
    text
      .slice(Math.max(0, to - characters), to)
      .split("\n")
      .slice(-lines)
      .join("\n").length;

  if (text.length <= reach(0, FOLDED) * 1.2) return undefined;
  if (focus === "end") return { from: backFrom(text.trimEnd().length, LATER.characters, LATER.lines), to: text.length };
  if (focus === "start" || focus < reach(0, LATER)) return { from: 0, to: reach(0, FOLDED) };
  const from = backFrom(focus, LATER.charactersBefore, LATER.linesBefore + 1);
  return { from, to: reach(from, LATER) };
}
