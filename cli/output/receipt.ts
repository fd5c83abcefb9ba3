import { describeUndelivered } from "../../domain/digest/receipt.js";
import { placeName } from "../../domain/places.js";
import type { Receipt } from "../../domain/schemas/messages.js";
import { count } from "./format.js";
import { safeLine } from "./safe-text.js";

export { receiptWarnings, redactionWarnings } from "../../domain/digest/receipt.js";

export function formatReceipt({ message, delivered, hopsRemaining }: Receipt): string {
  const thread = message.threadId === message.id ? "" : `, thread ${message.threadId}`;
  const reach = delivered === 0 ? describeUndelivered(message) : `Delivered to ${count(delivered, "inbox", "inboxes")}`;
  const hops = `${count(hopsRemaining, "hop remains", "hops remain")}`;
  return safeLine(`Sent ${message.id} to ${placeName(message)}${thread}. ${reach}; ${hops}.`);
}
