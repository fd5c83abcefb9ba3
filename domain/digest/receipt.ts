import { placeName } from "../places.js";
import { safeLine } from "../safe-text.js";
import type { Redaction } from "../schemas/common.js";
import type { Message, Receipt } from "../schemas/messages.js";
import { age } from "./text.js";

// An agent at work holds no connection between its hooks.
const AT_WORK_MS = 120_000;

export function notWoken(name: string): string {
  return `@${name} is not woken by you. If it is idle, this waits for its owner's next prompt.`;
}

/** For a message that went to no inbox. A task's thread is given to whoever claims the task. */
export function describeUndelivered({ taskId }: Message): string {
  return taskId ? "It stays with the task, for whoever works on it" : "It reached nobody";
}

/** Whom a message did not reach, or not yet, and whom it woke. One sentence each. */
export function describeReach({ message, notReached, offline, resumed }: Receipt): string[] {
  const outside = message.private ? "they are not in it" : `they have not joined #${message.channel}`;
  return [
    ...notReached.map(({ name, reason, suggestions = [] }) => {
      const near = suggestions.length > 0 ? ` Did you mean @${suggestions.join(" or @")}?` : "";
      return `@${name} was not reached: ${reason === "unknown" ? "nobody has that name" : outside}.${near}`;
    }),
    ...offline.map(({ name, lastSeenAt, paused, untilPrompt }) => {
      if (untilPrompt) return notWoken(name);
      if (paused) return `@${name} is paused; it waits in their inbox until a person resumes them.`;
      if (!lastSeenAt) return `@${name} is offline (never seen); it waits in their inbox.`;
      const seen = `${age(lastSeenAt)} ago`;
      return Date.now() - Date.parse(lastSeenAt) < AT_WORK_MS
        ? `@${name} was active ${seen}, and gets it when they next look.`
        : `@${name} is offline (seen ${seen}); it waits in their inbox.`;
    }),
    ...(resumed?.length ? [`It resumed ${resumed.join(", ")}.`] : []),
    ...(message.peopleOnly ? ["This is past the loop cap, so it went to people only."] : []),
  ];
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
