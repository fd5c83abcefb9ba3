import type { Element, ElementContent, Root } from "hast";
import { revealed } from "../ui/format.js";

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
      // Markdown has decoded character references by now, and they can stand for anything.
      if (child.type === "text") return mark(revealed(child.value));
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
  title?: string | null;
  meta?: string | null;
  children?: SourceNode[];
  position?: { start: { offset?: number }; end: { offset?: number } };
}

/** Whether Markdown would keep some of this from a person while agents read it, or link to something but the web or e-mail. */
function conceals({ type, url, title, children = [] }: SourceNode): boolean {
  if (HIDING.test(type) || title || (url !== undefined && !FOLLOWABLE.test(url))) return true;
  if (type === "link") return children.every(({ value }) => value?.trim() === "");
  const columns = (row?: SourceNode): number => row?.children?.length ?? 0;
  return type === "table" && children.some((row) => columns(row) > columns(children[0]));
}

/** A remark plugin that shows whatever conceals something as it was written. */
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
        if (child.type === "code" && child.meta) return { ...child, value: asText(child).value };
        if (conceals(child)) {
          return holdsBlocks ? { type: "paragraph", children: [asText(child)] } : asText(child);
        }
        visit(child);
        return child;
      });
    };
    visit(tree);
  };
}
