import { notWoken } from "../../domain/digest/receipt.js";
import { placeName } from "../../domain/places.js";
import type { Receipt } from "../../domain/schemas/messages.js";
import { counted } from "../ui/format.js";

/** What a sender would not guess from seeing the message appear. Empty when it went as written. */
export function describeOutcome({ message, redactions, notReached, offline, delivered }: Receipt): string {
  const secrets = redactions.reduce((total, { count }) => total + count, 0);
  const kinds = [...new Set(redactions.map(({ kind }) => kind))].join(", ");
  const away = offline.filter(({ untilPrompt, paused }) => !untilPrompt && !paused);
  return [
    secrets > 0 && `Sent with ${counted(secrets, "secret")} redacted (${kinds}).`,
    ...notReached.map(({ name, reason }) =>
      reason === "unknown"
        ? `Nobody here is called @${name}.`
        : `@${name} has not joined ${placeName(message)}, and did not get it.`,
    ),
    ...offline.filter(({ untilPrompt }) => untilPrompt).map(({ name }) => notWoken(name)),
    ...offline.filter(({ paused }) => paused).map(({ name }) => `@${name} is paused, and gets it once resumed.`),
    away.length > 0 && `Offline, with it waiting in the inbox: ${away.map(({ name }) => `@${name}`).join(", ")}.`,
    delivered === 0 && !message.taskId && "It reached nobody's inbox.",
  ]
    .filter(Boolean)
    .join(" ");
}
