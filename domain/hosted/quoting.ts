import type { Message } from "../schemas/messages.js";
import { TURN_LIMITS } from "./limits.js";

// What a participant wrote in the thread reaches the model as a JSON string, which no text can close, on a line that names
// its author. Lines in square brackets are the server's.

/** Text for the model, with the messages that it came from. */
export interface Quoted {
  text: string;
  sourceIds: string[];
}

export function quoteMessage(message: Message, { isNew = false } = {}): string {
  const { id, seq, author, channel, threadId, text, awaitingReply, bundleId, createdAt } = message;
  const end = TURN_LIMITS.messageCharacters;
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
    replyTo: message.replyTo,
    task: message.taskId === id || undefined,
    approval: message.approval,
    verdict: message.verdict,
    verdictOn: message.verdictOn,
    via: message.via,
    retracted: message.retractedAt ? true : undefined,
    bundleId,
    text: text.slice(0, end),
  });
  if (text.length <= end) return line;
  return `${line}\n[Cut at ${end} of ${text.length} characters. For more: read thread=${threadId} cursor=${seq}:${end}]`;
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
      `[Cut: ${total - shown.length} of ${total} messages are left out, ${unseen} of them new. Use the read tool.]`,
    );
  }
  return { text: lines.join("\n"), sourceIds: shown.map(({ item }) => item.id) };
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
