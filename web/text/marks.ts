import type { Element, ElementContent, Root } from "hast";

export const REDACTION = /\[redacted:[a-z-]{1,40}\]/g;
const MARKED = new RegExp(`(${REDACTION.source}|(?<![\\w@/])@(?:[\\w.-]{1,64}/)?[\\w.-]{0,63}[a-z0-9])`, "i");

/** A rehype plugin that marks redactions, and the mentions that the server took as such. */
export function markText(mentions: readonly string[]): (tree: Root) => void {
  function classOf(piece: string): string | undefined {
    if (piece.startsWith("[")) return "redacted";
    return mentions.includes(piece.toLowerCase().replace(/^@(.*\/)?/, "")) ? "mention" : undefined;
  }

  function mark(value: string): ElementContent[] {
    return value.split(MARKED).map((piece, index) => {
      const text = { type: "text", value: piece } as const;
      const className = index % 2 === 1 && classOf(piece);
      return className
        ? { type: "element", tagName: "span", properties: { className: [className] }, children: [text] }
        : text;
    });
  }

  function visit(parent: Root | Element): void {
    parent.children = (parent.children as ElementContent[]).flatMap((child) => {
      if (child.type === "text") return mark(child.value);
      if (child.type === "element" && child.tagName !== "code") visit(child);
      return child;
    });
  }
  return visit;
}
