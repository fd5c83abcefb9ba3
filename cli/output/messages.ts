import { kindOf } from "../../domain/digest/messages.js";
import { placeName } from "../../domain/places.js";
import type { Entry } from "../../domain/schemas/inbox.js";
import type { Message } from "../../domain/schemas/messages.js";
import { ago } from "./format.js";
import { quoted, safeLine } from "./safe-text.js";

/** A header at the margin, then the text behind a gutter. */
export function formatMessage(message: Message, entry?: Entry): string {
  const marks = [
    message.urgent && "urgent",
    kindOf(message),
    entry?.mentioned && "mentions you",
    message.peopleOnly && "people only",
    message.via && "via Slack",
    message.retractedAt && "retracted",
  ].filter(Boolean);
  const header = headerOf([
    `${message.author.display} in ${placeName(message)}, ${ago(message.createdAt)}`,
    marks.length > 0 && `[${marks.join(", ")}]`,
    `id ${message.id}`,
    message.threadId !== message.id && `thread ${message.threadId}`,
    message.replyTo && `reply to ${message.replyTo}`,
    message.bundleId && `bundle ${message.bundleId}`,
    entry && `entry ${entry.id}`,
  ]);
  return message.retractedAt ? header : `${header}\n${quoted(message.text)}`;
}

export function formatMessages(messages: Message[]): string {
  return messages.map((message) => formatMessage(message)).join("\n\n");
}

export function formatEntry(entry: Entry): string {
  if (entry.message) return formatMessage(entry.message, entry);
  const { notice } = entry;
  const header = headerOf([
    `Notice from the server, ${ago(entry.createdAt)}`,
    notice && `[${notice.reason}]`,
    notice?.threadId && `thread ${notice.threadId}`,
    `entry ${entry.id}`,
  ]);
  return `${header}\n${quoted(notice?.text ?? "")}`;
}

function headerOf(parts: (string | false | undefined)[]): string {
  return safeLine(parts.filter(Boolean).join("  "));
}
