import { channelLabel } from "../../domain/names.js";
import { pageUrl } from "../../domain/page-links.js";
import type { WebhookFormat } from "../../domain/schemas/delivery.js";
import type { Entry } from "../../domain/schemas/inbox.js";
import { escapeForSlack } from "../../domain/slack/markup.js";
import { taskCaption } from "../../domain/tasks/caption.js";
import type { Whereabouts } from "../../domain/webhooks.js";

export interface Payload {
  headers: Record<string, string>;
  body: string;
}

// Enough for a phone, and within the 4,096 bytes that ntfy shows as a message.
const EXCERPT_CHARACTERS = 550;
const JSON_TYPE = { "content-type": "application/json" };

export function payloadFor(format: WebhookFormat, entry: Entry, about: Whereabouts): Payload {
  if (format === "standard") {
    return { headers: JSON_TYPE, body: JSON.stringify({ type: entry.kind, timestamp: entry.createdAt, data: entry }) };
  }
  const text = `${about.task ? `${taskCaption(about.task)}\n` : ""}${titleOf(entry)}: ${excerptOf(entry)}`;
  const link = linkTo(entry, about);
  return format === "slack" ? slackPayload(text, link) : ntfyPayload(entry, text, link);
}

/** Escaped and with markup off, so the only link is ours. */
function slackPayload(words: string, link: string | undefined): Payload {
  const text = escapeForSlack(words) + (link ? `\n<${escapeForSlack(link)}>` : "");
  const plain = { mrkdwn: false, link_names: false, parse: "none", unfurl_links: false, unfurl_media: false };
  return { headers: JSON_TYPE, body: JSON.stringify({ text, ...plain }) };
}

/** Nobody's text goes into a header, where ntfy reads its options. */
function ntfyPayload(entry: Entry, text: string, link: string | undefined): Payload {
  const rings = entry.kind === "notice" || entry.message?.urgent;
  return {
    headers: {
      "content-type": "text/plain; charset=utf-8",
      title: "Constellation",
      priority: rings ? "high" : entry.addressed ? "default" : "low",
      ...(link && { click: link }),
    },
    body: link ? `${text}\n${link}` : text,
  };
}

/** A notice's card is in Needs me. */
function linkTo({ message }: Entry, { origin, workspaceId }: Whereabouts): string | undefined {
  return origin && URL.canParse(origin) ? new URL(pageUrl(origin, workspaceId, message?.id)).href : undefined;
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
