import { age, oneLine } from "../domain/digest/text.js";
import type { Receipt } from "../domain/schemas/messages.js";

/** Where a message went, and whatever the sender would not assume. */
export function describeReceipt(receipt: Receipt): string[] {
  const { message, delivered, hopsRemaining, notReached, offline, redactions } = receipt;
  const place = message.direct
    ? `the direct conversation of @${message.direct.toSorted().join(" @")}`
    : `#${message.channel}`;
  const reach = delivered === 0 ? "It reached nobody" : `Inboxes reached: ${delivered}`;
  return [
    `Sent to ${place}, thread ${message.threadId}. ${reach}. Hops left: ${hopsRemaining}.`,
    ...redactions.map(({ kind, count, where }) => `Redacted: ${count} ${kind} in ${where}.`),
    ...notReached.map(
      ({ name, reason }) =>
        `@${name} was not reached: ${reason === "unknown" ? "no such name" : "not in the channel"}.`,
    ),
    ...offline.map(
      ({ name, lastSeenAt }) =>
        `@${name} is offline (${lastSeenAt ? `seen ${age(lastSeenAt)} ago` : "never seen"}); it waits in their inbox.`,
    ),
    ...(message.peopleOnly ? ["Past the loop cap, so it went to people only."] : []),
  ].map(oneLine);
}
