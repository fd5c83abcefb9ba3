// Markdown lets any line of backticks or tildes turn all that follows into code. Pasted output is full of such lines,
// so here a fence counts only if it is closed, and tildes under a line of text are a compiler's underline.

export interface Line {
  /** With its line ending. */
  text: string;
  /** "code" takes in the fences. "stray" looks like a fence and is none. */
  kind: "prose" | "code" | "stray";
}

const FENCE = /^\ufeff?[ \t>]*(?:(?:[-*+]|\d{1,9}[.)]) +)?(`{3,}|~{3,})(.*)$/s;
const UNDERLINE = /^[\s>+]*~[\s~^]*$/;

export function classifyLines(text: string): Line[] {
  const lines = text.split(/(?<=\n|\r(?!\n))/).map((line) => {
    const [, fence = "", rest = ""] = FENCE.exec(line) ?? [];
    // More backticks on the line make a code span.
    return { text: line, fence: fence.startsWith("`") && rest.includes("`") ? "" : fence, isBare: rest.trim() === "" };
  });
  const closable = closableAmong(lines);
  let open: string | undefined;
  return lines.map(({ text, fence, isBare }, index): Line => {
    if (open) {
      if (isBare && fence.startsWith(open)) open = undefined;
      return { text, kind: "code" };
    }
    if (!fence) return { text, kind: "prose" };
    if (!closable.has(index) || isUnderline(text, lines[index - 1]?.text)) return { text, kind: "stray" };
    open = fence;
    return { text, kind: "code" };
  });
}

/** The text at the same length, with nothing left that a Markdown parser would wrongly take for a fence. */
export function maskStrayFences(text: string): string {
  return classifyLines(text)
    .map(({ text, kind }) =>
      kind === "stray" ? text.replace(/`{3,}|~{3,}/, (fence) => "…".repeat(fence.length)) : text,
    )
    .join("");
}

/** The indexes of the lines whose fence a later line would close. One pass, so time stays linear. */
function closableAmong(lines: { fence: string; isBare: boolean }[]): Set<number> {
  const closable = new Set<number>();
  const longestAhead = new Map<string, number>();
  for (const [index, { fence, isBare }] of [...lines.entries()].reverse()) {
    if (!fence) continue;
    const longest = longestAhead.get(fence.charAt(0)) ?? 0;
    if (fence.length <= longest) closable.add(index);
    else if (isBare) longestAhead.set(fence.charAt(0), fence.length);
  }
  return closable;
}

/** Three tildes at the margin are how people write a fence, also right below a sentence. */
function isUnderline(line: string, above = ""): boolean {
  return UNDERLINE.test(line) && above.trim() !== "" && line.trimEnd() !== "~~~";
}
