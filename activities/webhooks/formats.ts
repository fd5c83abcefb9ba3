import { channelLabel } from "../../domain/names.js";
import type { WebhookFormat } from "../../domain/schemas/delivery.js";
import type { Entry } from "../../domain/schemas/inbox.js";

export interface Payload {
  headers: Record<string, string>;
  body: string;
}

// Enough for a phone, and within the 4,096 bytes that ntfy shows as a message.
const EXCERPT_CHARACTERS = 550;
const JSON_TYPE = { "content-type": "application/json" };

export function payloadFor(format: WebhookFormat, entry: Entry): Payload {
  if (format === "standard") {
    return { headers: JSON_TYPE, body: JSON.stringify({ type: entry.kind, timestamp: entry.createdAt, data: entry }) };
  }
  return format === "slack" ? slackPayload(entry) : ntfyPayload(entry);
}

/** With these three characters escaped and markup off, no text can become a mention or a disguised link. */
function slackPayload(entry: Entry): Payload {
  const text = `${titleOf(entry)}: ${excerptOf(entry)}`
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
  const plain = { mrkdwn: false, link_names: false, parse: "none", unfurl_links: false, unfurl_media: false };
  return { headers: JSON_TYPE, body: JSON.stringify({ text, ...plain }) };
}

/** Nothing of the entry goes into a header, where ntfy reads its options. */
function ntfyPayload(entry: Entry): Payload {
  const rings = entry.kind === "notice" || entry.message?.urgent;
  return {
    headers: {
      "content-type": "text/plain; charset=utf-8",
      title: "Constellation",
      priority: rings ? "high" : entry.addressed ? "default" : "low",
    },
    body: `${titleOf(entry)}: ${excerptOf(entry)}`,
  };
}

function titleOf({ message }: Entry): string {
  if (!message) return "Notice";
  return `${message.urgent ? "Urgent, from " : ""}${message.author.display} in ${channelLabel(message.channel)}`;
}

function excerptOf({ message, notice }: Entry): string {
  const characters = [...(message ?? notice ?? { text: "" }).text];
  const cut = message !== undefined && characters.length > EXCERPT_CHARACTERS;
  return cut
    ? `${characters.slice(0, EXCERPT_CHARACTERS).join("")}… (constellation thread ${message.threadId})`
    : characters.join("");
}
