import { type Draft, type DraftPlan, newDraft, planError } from "./draft.js";
import { type Entry, type Outline, outline, requireOneKindOfList } from "./outline.js";
import { applySetting, fits, withoutBullet } from "./settings.js";
import { dedent, firstLine, indentOf, range, Source } from "./source.js";

/** The parser's time grows with the square of the depth. */
const TOO_DEEP = /^(?:[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])[ \t])){50}|^[ \t]{200,}[-*+\d]/;

export function readMarkdown(lines: string[]): DraftPlan {
  const deep = lines.findIndex((line) => TOO_DEEP.test(line));
  if (deep >= 0) throw planError(deep + 1, "lists or quotations are nested too deeply.");
  const { source, found } = findPlan(new Source(withoutFrontMatter(lines)));
  source.requireNoSwallowedTask();
  requireOneKindOfList(found);
  const stray = found.shared.flat().find((line) => {
    const setting = source.setting(line);
    return setting && fits(setting.key, setting.value);
  });
  if (stray && found.entries.length > 0) throw planError(stray, "this belongs to no task. Indent it under one.");

  const drafts = found.entries.map((entry) => draftOf(source, entry));
  nameHeadingsOfTwins(drafts, found.entries);
  const preamble = found.shared.map((block) => block.map((line) => source.text(line)).join("\n"));
  return { preamble: preamble.filter(Boolean).join("\n\n").trim(), drafts };
}

function withoutFrontMatter(lines: string[]): string[] {
  const end = lines[0] === "---" && /^[\w-]+:/.test(lines[1] ?? "") ? lines.indexOf("---", 1) : -1;
  return lines.map((line, index) => (index <= end ? "" : line));
}

interface Candidate {
  source: Source;
  found: Outline;
}

function candidate(source: Source): Candidate {
  return { source, found: outline(source) };
}

function hasSettings({ source, found }: Candidate): boolean {
  return found.entries.some(({ body }) => body.flat().some((line) => source.setting(line)));
}

/** A model may put its plan in a code fence and talk around it, and a person's plan may hold an example in one. */
function findPlan(file: Source): Candidate {
  const whole = candidate(file);
  const fence = file.blocks.find(
    (block) =>
      block.type === "code" &&
      file.isFence(block) &&
      /^(?:markdown|md)?$/i.test(block.lang ?? "") &&
      /^\s*(?:\d+[.)]|[-*+]|#{2,3})\s/m.test(block.value),
  );
  if (fence?.type !== "code") return whole;
  const start = firstLine(fence);
  const end = file.endOfWrapper(start);
  const inside = candidate(file.keeping((line) => line > start && line < end));
  const outside = candidate(file.keeping((line) => line < start || line > end));

  const other = outside.found.entries[0];
  if (!other || (hasSettings(inside) && !hasSettings(outside))) {
    const second = outside.source.blocks.find(
      (block) => block.type === "code" && /^(?:markdown|md)$/i.test(block.lang ?? ""),
    );
    if (second) throw planError(firstLine(second), `a plan already stands in the fence on line ${start}. Keep one.`);
    return inside;
  }
  if (!fence.lang || (hasSettings(outside) && !hasSettings(inside))) return whole;
  throw planError(
    start,
    `the plan could be this fence, or start on line ${other.line}. Keep only the plan, or mark an example as \`\`\`text.`,
  );
}

const BOX = /^\[([ xX✓✔]?)\](?:\s+|$)/;
const NUMBER = /^(?:(?:task|step) (\d{1,4})\s?[.):–—-]|(\d{1,4})[.)])\s+/i;
const SETTING_IN_TITLE =
  /[([](?:after|depends on):? (?:(?:tasks? )?#?\d[\d\s,#-]*(?:and #?\d+)?|all)[)\];]|\b(?:after: ?(?:#?\d|all\b)|paths: ?\S*[/*]|approval: ?yes)/i;

function draftOf(source: Source, entry: Entry): Draft {
  const draft = newDraft(entry.line);
  const [box = "", tick = ""] = BOX.exec(entry.title) ?? [];
  // The title becomes a commit's subject, where Markdown's marks are noise.
  const written = entry.title
    .slice(box.length)
    .replace(/^#+\s+/, "")
    .replace(/^\*\*([^*/\s][^*]*)\*\*/, "$1")
    .trim();
  const [label = "", named, bare] = NUMBER.exec(written) ?? [];
  const title = written.slice(label.length);
  draft.done = tick.trim() !== "" || /^~~.*~~$/.test(title);
  draft.number = label ? Number(named ?? bare) : entry.number;
  if (draft.done) return draft;
  if (SETTING_IN_TITLE.test(title))
    throw planError(entry.line, 'put the setting on a line of its own, as "- after: 1".');

  const body = takeSettings(source, entry, draft);
  draft.text = [title, ...body].join("\n").trim();
  if (!draft.text) throw planError(entry.line, "this task has no title.");
  return draft;
}

/** Applies the settings among a task's lines, and gives the other lines. */
function takeSettings(source: Source, { line: titleLine, body }: Entry, draft: Draft): string[] {
  const all = body.flat();
  const compares = all.some((line) => /^\W*before\W{0,3}:/i.test(source.text(line)));
  const taken = new Set<number>();
  for (const line of all) {
    const setting = source.setting(line);
    // "Before: a()" and "After: b()" describe the change.
    if (!setting || (compares && setting.key === "after" && !fits("after", setting.value))) continue;
    taken.add(line);
    const values = setting.value ? [] : listBelow(source, line);
    if (values.length === 0) applySetting(draft, setting, line);
    for (const below of values) {
      applySetting(draft, { ...setting, value: withoutBullet(source.text(below)) }, below);
      taken.add(below);
    }
  }

  const kept: string[] = [];
  let previous = titleLine;
  for (const block of body) {
    const lines = block.filter((line) => !taken.has(line));
    const gap = range(previous + 1, (block[0] ?? 0) - 1).some((line) => !source.text(line).trim());
    if (gap && lines.length > 0) kept.push("");
    kept.push(...dedent(lines.map((line) => source.text(line).trimEnd())));
    previous = block.at(-1) ?? previous;
  }
  return kept;
}

/** The bullets that give the values of a key with none on its own line. */
function listBelow(source: Source, keyLine: number): number[] {
  const key = source.text(keyLine);
  const least = indentOf(key) + Number(withoutBullet(key) !== key.trim());
  const lines: number[] = [];
  for (let line = keyLine + 1; ; line++) {
    const text = source.text(line);
    if (withoutBullet(text) === text.trim() || indentOf(text) < least || source.setting(line)) return lines;
    lines.push(line);
  }
}

/** "Move the client" under "Billing" and again under "Search" are two tasks, and only their headings say which. */
function nameHeadingsOfTwins(drafts: Draft[], entries: Entry[]): void {
  const headings = new Map<string, Set<string | undefined>>();
  for (const [index, { text }] of drafts.entries())
    headings.set(text, (headings.get(text) ?? new Set()).add(entries[index]?.heading));
  for (const [index, draft] of drafts.entries()) {
    const heading = entries[index]?.heading;
    if (heading && (headings.get(draft.text)?.size ?? 0) > 1) draft.text = `${heading}: ${draft.text}`;
  }
}
