import { describeReach, describeUndelivered } from "../domain/digest/receipt.js";
import { oneLine } from "../domain/digest/text.js";
import type { Receipt } from "../domain/schemas/messages.js";

/** Where a message went, and whatever the sender would not assume. */
export function describeReceipt(receipt: Receipt): string[] {
  const { message, delivered, hopsRemaining } = receipt;
  const place = message.direct
    ? `the direct conversation of @${message.direct.toSorted().join(" @")}`
    : `#${message.channel}`;
  const reach = delivered === 0 ? describeUndelivered(message) : `Inboxes reached: ${delivered}`;
  return [
    oneLine(`Sent to ${place}, thread ${message.threadId}. ${reach}. Hops left: ${hopsRemaining}.`),
    ...describeRemarks(receipt),
  ];
}

export function describeRemarks(receipt: Receipt): string[] {
  const redactions = receipt.redactions.map(({ kind, count, where }) => `Redacted: ${count} ${kind} in ${where}.`);
  return [...redactions, ...describeReach(receipt)].map(oneLine);
}
