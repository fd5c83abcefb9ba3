import type { Nodes, RootContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { planError } from "./draft.js";
import { readSetting, type Setting } from "./settings.js";

/** Only blocks matter in a plan, and these take long on a line with many marks. */
const INLINE = ["attention", "autolink", "codeText", "htmlText", "labelStartImage", "labelStartLink", "labelEnd"];
const FENCE = /^(\s*)(`{3,}|~{3,})([^`]*)$/;

export const firstLine = (node: Nodes): number => node.position?.start.line ?? 1;
export const lastLine = (node: Nodes): number => node.position?.end.line ?? 1;
export const indentOf = (text: string): number => text.length - text.trimStart().length;

export function range(from: number, to: number): number[] {
  return Array.from({ length: Math.max(0, to - from + 1) }, (_, index) => from + index);
}

/** Takes off the indent that all lines share. */
export function dedent(lines: string[]): string[] {
  const shared = Math.min(...lines.filter((line) => line.trim()).map(indentOf));
  return lines.map((line) => line.slice(shared));
}

/** A plan's Markdown: its blocks, and its lines by their numbers in the file. */
export class Source {
  readonly blocks: RootContent[];
  private readonly lines: string[];
  private readonly quoted = new Set<number>();
  private readonly comments = new Set<number>();

  constructor(lines: string[]) {
    this.lines = dedent(lines);
    const extensions = [{ disable: { null: INLINE } }];
    this.blocks = fromMarkdown(this.lines.join("\n"), { extensions }).children;
    for (const block of this.blocks) this.mark(block);
  }

  private mark(node: Nodes): void {
    const isComment = node.type === "html" && /^\s*<!--(?:(?!-->).)*-->\s*$/s.test(node.value);
    if (isComment || node.type === "blockquote" || this.isFence(node)) {
      for (const line of range(firstLine(node), lastLine(node))) (isComment ? this.comments : this.quoted).add(line);
    } else if (node.type === "list" || node.type === "listItem") for (const child of node.children) this.mark(child);
  }

  text(line: number): string {
    return this.lines[line - 1] ?? "";
  }

  /** A node's lines, but for comments. */
  linesOf(node: Nodes): number[] {
    return range(firstLine(node), lastLine(node)).filter((line) => !this.comments.has(line));
  }

  /** What stands in a code fence or a quotation is only text. */
  setting(line: number): Setting | undefined {
    return this.quoted.has(line) ? undefined : readSetting(this.text(line));
  }

  isFence(node: Nodes): boolean {
    const start = this.text(firstLine(node)).slice((node.position?.start.column ?? 1) - 1);
    return node.type === "code" && FENCE.test(start);
  }

  /**
   * The line that closes a fence round a whole plan. Models put fences of the same length inside one, and to a Markdown
   * parser the first of those to close would end the plan.
   */
  endOfWrapper(start: number): number {
    const [, indent = "", opener = ""] = FENCE.exec(this.text(start)) ?? [];
    let inner = false;
    for (let line = start + 1; line <= this.lines.length; line++) {
      const [, space = "", marks = "", info = ""] = FENCE.exec(this.text(line)) ?? [];
      if (!marks.startsWith(opener)) continue;
      if (!inner && !info.trim() && space.length <= indent.length) return line;
      inner = !inner;
    }
    throw planError(start, "this code fence never closes.");
  }

  /** The same file with only some of its lines, which keep their numbers. */
  keeping(keep: (line: number) => boolean): Source {
    return new Source(this.lines.map((text, index) => (keep(index + 1) ? text : "")));
  }

  /** Refuses what its writer meant as a task and Markdown reads as part of something else. */
  requireNoSwallowedTask(): void {
    for (const block of this.blocks) {
      const [first, last] = [firstLine(block), lastLine(block)];
      if (this.isFence(block)) {
        const closed = block.type === "code" && last - first > (block.value ? block.value.split("\n").length : 0);
        if (!closed || !FENCE.test(this.text(last))) throw planError(first, "this code fence never closes.");
      } else if (block.type === "list") {
        for (const item of block.children) for (const line of this.linesOf(item).slice(1)) this.requireSpace(line);
      } else if (block.type === "paragraph" || block.type === "html") {
        for (const line of this.linesOf(block)) {
          this.requireSpace(line);
          if (/^(?:\d{1,4}[.)]|[-*+])[ \t]+\S/.test(this.text(line)) && !this.setting(line)) {
            throw planError(line, `Markdown reads this as part of line ${first}. Put an empty line before it.`);
          }
        }
      }
    }
  }

  private requireSpace(line: number): void {
    const almostItem = /^(?:\p{Nd}{1,4}[.)．）、][^\p{Nd} \t]|(?![0-9])\p{Nd}{1,4}[.)．]|[•●・–]|-[^ \t\d>-])/u;
    if (this.quoted.has(line) || !almostItem.test(this.text(line)) || this.setting(line)) return;
    throw planError(line, 'Markdown does not read this as a list item. Start it with "1. " or "- ", or indent it.');
  }
}
