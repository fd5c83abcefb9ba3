import { channelPlaceName, placeName } from "../../domain/places.js";
import type { Channel } from "../../domain/schemas/channels.js";
import type { Delivery, RecipientDelivery } from "../../domain/schemas/delivery.js";
import type { Chain, Message } from "../../domain/schemas/messages.js";
import { ago, columns, count, duration } from "./format.js";
import { formatMessage } from "./messages.js";
import { safeLine } from "./safe-text.js";

export function formatTrace(message: Message, delivery: Delivery, chain: Chain, channels: Channel[]): string {
  const places = new Map(channels.map((channel) => [channel.name, channelPlaceName(channel)]));
  const progress = delivery.state === "climbing" ? "still under way" : "finished";
  return [
    formatMessage(message),
    "",
    `Delivery to ${count(delivery.recipients.length, "recipient")}, ${progress} (sent ${message.createdAt})`,
    ...delivery.recipients.flatMap((recipient) => ladder(recipient, message)),
    ...link(delivery.traceUrl),
    "",
    `Chain: ${chain.hops} of ${chain.cap} hops, ${chain.state === "capped" ? "stopped until a person replies" : "open"}`,
    ...columns(
      chain.path.map((step) => [
        `  hop ${step.hop}`,
        ...(step.hidden
          ? ["(somewhere you cannot read)"]
          : [step.display, places.get(step.channel) ?? placeName(step), step.messageId, ago(step.at)]),
      ]),
    ),
    ...link(chain.traceUrl),
  ].join("\n");
}

function ladder(recipient: RecipientDelivery, message: Message): string[] {
  const after = (at: string): string => `+${duration(Date.parse(at) - Date.parse(message.createdAt))}`;
  const summary = [
    recipient.reachedBy ? `reached by ${recipient.reachedBy}` : "in the inbox",
    recipient.attempts > 0 && count(recipient.attempts, "webhook attempt"),
    recipient.handedAt ? `handed over ${after(recipient.handedAt)}` : "not handed over yet",
    recipient.ackedAt ? `acknowledged ${after(recipient.ackedAt)}` : "not acknowledged",
  ];
  const rungs = recipient.rungs.map(({ rung, at, attempt, outcome }) => [
    `    ${after(at)}`,
    attempt === undefined ? rung : `${rung}, attempt ${attempt}`,
    outcome,
  ]);
  return [safeLine(`  ${recipient.display}: ${summary.filter(Boolean).join(", ")}`), ...columns(rungs)];
}

function link(url: string | null): string[] {
  return url ? [`  In Temporal: ${safeLine(url)}`] : [];
}
