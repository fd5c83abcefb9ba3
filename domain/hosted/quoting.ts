import type { Manifest } from "../schemas/bundles.js";
import type { Message } from "../schemas/messages.js";
import { TURN_LIMITS } from "./limits.js";

// Whatever a participant wrote reaches the model as a JSON string, which no text can close, on a line that names
// its author. Lines in square brackets are the server's.

/** Text for the model, with the messages that it came from. */
export interface Quoted {
  text: string;
  sourceIds: string[];
}

export function quoteMessage(message: Message, { isNew = false, offset = 0, length = Infinity } = {}): string {
  const { id, seq, author, channel, threadId, text, awaitingReply, bundleId, createdAt } = message;
  const end = offset + Math.min(length, TURN_LIMITS.messageCharacters);
  const line = jsonLine({
    id,
    seq,
    channel,
    threadId,
    at: createdAt,
    from: author.name,
    kind: author.kind,
    new: isNew || undefined,
    question: awaitingReply || undefined,
    retracted: message.retractedAt ? true : undefined,
    bundleId,
    text: text.slice(offset, end),
  });
  if (text.length <= end) return line;
  return `${line}\n[Cut at ${end} of ${text.length} characters. For more: read_thread with id ${threadId}, after ${seq - 1}, offset ${end}.]`;
}

/** As much of a thread as fits, in order. The latest new message comes first, then the opening, then the rest. */
export function quoteThread(candidates: Message[], newIds: Set<string>, total: number): Quoted {
  const latestNew = candidates.findLast(({ id }) => newIds.has(id));
  const rank = (message: Message): number =>
    message === latestNew ? 0 : message.id === message.threadId ? 1 : newIds.has(message.id) ? 2 : 3;
  const byNeed = candidates.toSorted((a, b) => rank(a) - rank(b) || b.seq - a.seq);
  const shown = fitting(byNeed, (message) => quoteMessage(message, { isNew: newIds.has(message.id) }));
  shown.sort((a, b) => a.item.seq - b.item.seq);
  const lines = shown.map(({ line }) => line);
  if (shown.length < total) {
    const unseen = newIds.size - shown.filter(({ item }) => newIds.has(item.id)).length;
    lines.push(
      `[Cut: ${total - shown.length} of ${total} messages are left out, ${unseen} of them new. Use read_thread.]`,
    );
  }
  return { text: lines.join("\n"), sourceIds: shown.map(({ item }) => item.id) };
}

/** `offset` skips into the first message. */
export function quotePage(messages: Message[], hasMore: boolean, offset: number): Quoted {
  const shown = fitting(messages, (message) => quoteMessage(message, { offset: message === messages[0] ? offset : 0 }));
  const lines = shown.map(({ line }) => line);
  if (hasMore || shown.length < messages.length) {
    const last = shown.at(-1)?.item;
    lines.push(`[Cut: the thread goes on. For more: read_thread with id ${last?.threadId}, after ${last?.seq}.]`);
  }
  return { text: lines.join("\n") || "[No messages.]", sourceIds: shown.map(({ item }) => item.id) };
}

export function quoteMatches(messages: Message[], hasMore: boolean): Quoted {
  const lines = messages.map((message) => quoteMessage(message, { length: TURN_LIMITS.searchResultCharacters }));
  if (hasMore) lines.push(`[Cut: only the newest ${messages.length} matches are shown. Add words to narrow it.]`);
  return {
    text: lines.join("\n") || "[No message holds all of these words.]",
    sourceIds: messages.map(({ id }) => id),
  };
}

export function quoteManifest({ id, author, title, notes, git, files, messageId }: Manifest): Quoted {
  const { messageCharacters } = TURN_LIMITS;
  const lines = [jsonLine({ id, from: author.name, title, notes: notes?.slice(0, messageCharacters), git })];
  if (notes && notes.length > messageCharacters) {
    lines.push(`[Cut: the notes end here at ${messageCharacters} of ${notes.length} characters.]`);
  }
  const shown = fitting(files, ({ path, bytes }) => jsonLine({ path, bytes }));
  lines.push(...shown.map(({ line }) => line));
  if (shown.length < files.length) lines.push(`[Cut: ${shown.length} of ${files.length} files are listed.]`);
  return { text: lines.join("\n"), sourceIds: [messageId] };
}

export function quoteFile({ author, messageId }: Manifest, path: string, text: string, offset: number): Quoted {
  const end = offset + TURN_LIMITS.fileCharacters;
  const lines = [jsonLine({ from: author.name, path, offset, text: text.slice(offset, end) })];
  if (text.length > end) lines.push(`[Cut at ${end} of ${text.length} characters. For more, pass offset ${end}.]`);
  return { text: lines.join("\n"), sourceIds: [messageId] };
}

/** JSON leaves these line breaks as they are, and a model could take what follows one for a line of the server's. */
function jsonLine(value: object): string {
  return JSON.stringify(value).replace(
    /[\u0085\u2028\u2029]/g,
    (lineBreak) => `\\u${lineBreak.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** The leading items whose lines fit the budget; always the first. */
function fitting<Item>(items: Item[], lineOf: (item: Item) => string): { item: Item; line: string }[] {
  const shown: { item: Item; line: string }[] = [];
  let characters = 0;
  for (const item of items) {
    const line = lineOf(item);
    characters += line.length;
    if (shown.length > 0 && characters > TURN_LIMITS.threadCharacters) break;
    shown.push({ item, line });
  }
  return shown;
}
