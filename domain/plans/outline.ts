import type { Heading, List, ListItem, RootContent } from "mdast";
import { planError } from "./draft.js";
import { firstLine, indentOf, lastLine, type Source } from "./source.js";

// Which lines of a plan are which task's.

export interface Entry {
  line: number;
  /** Its first line, without the list's or heading's mark. */
  title: string;
  /** The number of a list item. */
  number?: number;
  /** The blocks of lines below the title. */
  body: number[][];
  /** The heading that a list item stands under. */
  heading?: string;
}

export interface Outline {
  /** The blocks that are no task's. */
  shared: number[][];
  entries: Entry[];
}

const MARKER = /^\s*(?:(\d+)[.)]|[-*+])\s*/;
const NOT_TASKS =
  /\b(?:notes?|context|background|assumptions?|constraints?|rules|risks?|questions?|summary|overview|goals?|scope)\W*$/i;

export function outline(source: Source): Outline {
  const listed = outlineOfLists(source);
  const headings = source.blocks.filter((block) => block.type === "heading");
  const depth = headings.some((heading) => heading.depth === 2) ? 2 : 3;
  const sections = headings.filter((heading) => heading.depth === depth);
  return listed.entries.length === 0 || sectionsHaveSettings(source, sections)
    ? outlineOfSections(source, depth)
    : listed;
}

/** Then the sections are the tasks, and their other bullets only describe them. */
function sectionsHaveSettings(source: Source, sections: Heading[]): boolean {
  let inSection = false;
  let bullets = false;
  for (const block of source.blocks) {
    if (block.type === "heading" && sections.includes(block)) [inSection, bullets] = [true, false];
    else if (block.type === "list" && block.ordered) inSection = false;
    else if (inSection) {
      for (const line of block.type === "list" ? block.children.map(firstLine) : source.linesOf(block)) {
        if (!source.setting(line)) bullets ||= block.type === "list";
        else if (indentOf(source.text(line)) === 0 && (!bullets || sections.length > 1)) return true;
      }
    }
  }
  return false;
}

function titleOf(source: Source, heading: Heading): string {
  return source.text(firstLine(heading)).replace(/^\s*#+\s*|\s#+\s*$/g, "");
}

function outlineOfSections(source: Source, depth: number): Outline {
  const result: Outline = { shared: [], entries: [] };
  let blocks = result.shared;
  for (const block of source.blocks) {
    if (block.type === "heading" && block.depth === depth) {
      blocks = [];
      result.entries.push({ line: firstLine(block), title: titleOf(source, block), body: blocks });
      continue;
    }
    if (block.type === "heading" && block.depth < depth) blocks = result.shared;
    if (block.type !== "thematicBreak") blocks.push(source.linesOf(block));
  }
  return result;
}

function outlineOfLists(source: Source): Outline {
  const result: Outline = { shared: [], entries: [] };
  let heading: string | undefined;
  /** The task that the next block may still belong to, and whether tasks here have text that is not indented. */
  let open: Entry | undefined;
  let flushText = false;

  for (const [index, block] of source.blocks.entries()) {
    if (block.type === "list") {
      for (const item of block.children) {
        const line = firstLine(item);
        if (open && isDetail(source, block, line, open)) open.body.push(source.linesOf(item));
        else if (source.setting(line)) result.shared.push(source.linesOf(item));
        else {
          open = { ...entryOf(source, item), heading };
          result.entries.push(open);
        }
      }
      continue;
    }
    const next = source.blocks[index + 1];
    if (block.type === "heading") heading = titleOf(source, block);
    if (block.type === "heading" || block.type === "thematicBreak" || isLabel(source, block, next)) {
      open = undefined;
      const onlyGroups = result.entries.length > 0 && next?.type === "list" && block.type === "heading";
      if (block.type !== "thematicBreak" && !onlyGroups) result.shared.push(source.linesOf(block));
      continue;
    }
    const lines = source.linesOf(block);
    const following = source.blocks.find(({ type }, at) => at > index && (type === "list" || type === "heading"));
    if (open && lines.length > 0 && following?.type === "list") flushText = true;
    const belongs = flushText || lines.some((line) => source.setting(line));
    (open && belongs ? open.body : result.shared).push(lines);
  }
  return result;
}

function entryOf(source: Source, item: ListItem): Entry {
  const line = firstLine(item);
  const [marker = "", number] = MARKER.exec(source.text(line)) ?? [];
  const body = [source.linesOf(item).filter((other) => other > line)];
  return { line, title: source.text(line).slice(marker.length), number: number ? Number(number) : undefined, body };
}

/** Markdown wants three spaces under "1." and four under "10.". With fewer, a task's bullets are a list of their own. */
function isDetail(source: Source, list: List, line: number, task: Entry): boolean {
  if (source.setting(line)) return true;
  return !list.ordered && indentOf(source.text(line)) > indentOf(source.text(task.line));
}

/** A line such as "Then, in the billing service:", which serves as a list's heading. */
function isLabel(source: Source, block: RootContent, next: RootContent | undefined): boolean {
  if (block.type !== "paragraph" || next?.type !== "list" || firstLine(block) !== lastLine(block)) return false;
  return !source.setting(firstLine(block)) && /^\*\*.*\*\*$|[:：]$/.test(source.text(firstLine(block)).trim());
}

/** Beside numbered tasks, plain bullets are as likely to be remarks, and a remark must not be run as a task. */
export function requireOneKindOfList({ entries }: Outline): void {
  const numbered = entries.filter(({ number }) => number !== undefined);
  if (numbered.length === 0) return;
  const headings = new Set(numbered.map(({ heading }) => heading));
  const remark = entries.find(
    ({ number, title, heading }) =>
      number === undefined && !/^\[.\]/.test(title) && (!heading || headings.has(heading) || NOT_TASKS.test(heading)),
  );
  if (!remark) return;
  throw planError(
    remark.line,
    "this bullet stands beside numbered tasks. Number it if it is a task. If not, indent it under one, or write it as a sentence.",
  );
}
