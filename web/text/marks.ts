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

const HIDING = /^(html|(footnote)?definition|(link|image|footnote)reference)$/i;
const FOLLOWABLE = /^(https?:\/\/|mailto:)/i;

interface SourceNode {
  type: string;
  value?: string;
  url?: string;
  children?: SourceNode[];
  position?: { start: { offset?: number }; end: { offset?: number } };
}

/**
 * A remark plugin that shows these as they were written: raw HTML, links to anything but the web or e-mail, and link
 * definitions, which Markdown would hide from a person while agents read them.
 */
export function showSource(): (tree: SourceNode, file: { toString(): string }) => void {
  return (tree, file) => {
    const source = file.toString();
    const asText = ({ position }: SourceNode): SourceNode => ({
      type: "text",
      value: source.slice(position?.start.offset, position?.end.offset),
    });
    const visit = (parent: SourceNode): void => {
      const holdsBlocks = ["root", "blockquote", "listItem"].includes(parent.type);
      parent.children &&= parent.children.map((child) => {
        if (HIDING.test(child.type) || (child.url !== undefined && !FOLLOWABLE.test(child.url))) {
          return holdsBlocks ? { type: "paragraph", children: [asText(child)] } : asText(child);
        }
        visit(child);
        return child;
      });
    };
    visit(tree);
  };
}
