import type { Entry } from "../schemas/inbox.js";
import { legend, renderMessage, threadHeading } from "./messages.js";
import { age, quote } from "./text.js";

export interface Digest {
  text: string;
  shown: Entry[];
}

export interface DigestOptions {
  /** The most characters that the text may take; at least 2,000. */
  budget: number;
  /** Pending entries beyond those given. */
  unread?: number;
  /** The entries are a later part of what `byImportance` gave, and keep that order. */
  isRanked?: boolean;
  /** Says how to get what was left out. */
  howToFetch: (shownCount: number) => string;
}

// With many entries to show, no single one takes more than this.
const ROOM_WHEN_CROWDED = 1200;
const FOOTER_ROOM = 300;
const HEADERS_ROOM = 450;

/** Whether `for=me` lists it. */
export function isForReader({ addressed, message }: Entry): boolean {
  return addressed || message?.urgent === true;
}

/** Whether the entry calls for its reader. An urgent message that mentions only others is news, not a call. */
export function isMeantForReader({ addressed, message }: Entry): boolean {
  return addressed || (message?.urgent === true && message.mentions.length === 0);
}

/** The order in which entries get room. The newest message that addresses the reader leads: it may take back the rest. */
export function byImportance(entries: Entry[]): Entry[] {
  const newest = entries.toSorted(oldestFirst).findLast(({ addressed, message }) => addressed && message);
  return entries.toSorted((a, b) => Number(b === newest) - Number(a === newest) || mostPressingFirst(a, b));
}

/** The most important entries that fit the budget, grouped by thread, and a count of the others. */
export function digestInbox(entries: Entry[], options: DigestOptions): Digest {
  const { budget, unread = 0, howToFetch } = options;
  const ranked = options.isRanked ? entries : byImportance(entries);
  let left = budget - legend(true).length - FOOTER_ROOM;
  const needed = ranked.reduce((sum, { message }) => sum + (message?.text.length ?? 0) + 100, 0);
  const share = Math.max(ROOM_WHEN_CROWDED, Math.floor(left / Math.max(1, ranked.length)) - HEADERS_ROOM);
  // The newest and the most pressing both have to fit.
  const most = Math.floor(left / (needed > left && ranked.length > 1 ? 2 : 1)) - HEADERS_ROOM;
  const room = Math.min(needed <= left ? left : share, most);

  const headings = new Set<string>();
  const fitting: { entry: Entry; heading: string; text: string }[] = [];
  for (const entry of ranked) {
    const heading = entry.message ? threadHeading(entry.message) : "Notices";
    const text = entry.message ? renderMessage(entry.message, entry.id, { room }) : renderNotice(entry);
    left -= text.length + 1 + (headings.has(heading) ? 0 : heading.length + 1);
    if (left < 0) break;
    headings.add(heading);
    fitting.push({ entry, heading, text });
  }
  fitting.sort((a, b) => mostPressingFirst(a.entry, b.entry));
  const shown = fitting.map(({ entry }) => entry);
  const threads = new Map<string, typeof fitting>();
  for (const item of fitting) threads.set(item.heading, [...(threads.get(item.heading) ?? []), item]);

  const firsts = [...threads.values()].map((items) => items[0]?.entry.message);
  const lines = [...threads].flatMap(([heading, items], index) => [
    firsts[index] ? threadHeading(firsts[index], firsts[index - 1]) : heading,
    ...items.sort((a, b) => oldestFirst(a.entry, b.entry)).map(({ text }) => text),
  ]);
  const leftOut = ranked.length - shown.length + unread;
  if (leftOut > 0) {
    const calls = ranked.slice(shown.length).filter(isMeantForReader).length;
    const forReader = calls > 0 ? `, ${calls} meant for you` : "";
    lines.push(`${leftOut} more left out and still pending${forReader}. ${howToFetch(shown.length)}`);
  }
  return { text: [legend(true), ...lines].join("\n"), shown };
}

function renderNotice({ id, createdAt, notice }: Entry): string {
  const thread = notice?.threadId ? ` about thread ${notice.threadId}` : "";
  return `${id} the server ${age(createdAt)}${thread}\n${quote(notice?.text ?? "")}`;
}

/** Urgent messages, questions for the reader, mentions, whatever else addresses it, the rest; oldest first in each. */
function mostPressingFirst(a: Entry, b: Entry): number {
  const rank = ({ message, addressed, mentioned }: Entry): number =>
    [message?.urgent, message?.awaitingReply && addressed, mentioned, addressed, true].findIndex(Boolean);
  return rank(a) - rank(b) || oldestFirst(a, b);
}

function oldestFirst(a: Entry, b: Entry): number {
  return Number(a.id) - Number(b.id);
}
