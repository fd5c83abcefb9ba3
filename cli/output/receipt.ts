import { describeReach } from "../../domain/digest/receipt.js";
import { placeName } from "../../domain/places.js";
import type { Redaction } from "../../domain/schemas/common.js";
import type { Receipt } from "../../domain/schemas/messages.js";
import { count } from "./format.js";
import { safeLine } from "./safe-text.js";

export function formatReceipt({ message, delivered, hopsRemaining }: Receipt): string {
  const thread = message.threadId === message.id ? "" : `, thread ${message.threadId}`;
  const reach = delivered === 0 ? "It reached nobody" : `Delivered to ${count(delivered, "inbox", "inboxes")}`;
  const hops = `${count(hopsRemaining, "hop remains", "hops remain")}`;
  return safeLine(`Sent ${message.id} to ${placeName(message)}${thread}. ${reach}; ${hops}.`);
}

/** What the sender should know beyond the fact that it was sent, one line each. */
export function receiptWarnings(receipt: Receipt): string[] {
  const { message, delivered, redactions } = receipt;
  const lines = describeReach(receipt);
  // A task waits for whoever claims it.
  if (delivered === 0 && !message.taskId)
    lines.push(`Nobody else receives this in ${placeName(message)}. It stays in the history.`);
  return [...redactionWarnings(redactions), ...lines.map(safeLine)];
}

export function redactionWarnings(redactions: Redaction[] = []): string[] {
  return redactions.map(({ kind, count, where }) => safeLine(`Redacted before storing: ${count} ${kind} in ${where}.`));
}
