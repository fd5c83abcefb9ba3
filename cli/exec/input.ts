import { legend, renderMessage, threadHeading } from "../../domain/digest/messages.js";
import type { Message } from "../../domain/schemas/messages.js";
import type { Participant } from "../../domain/schemas/participants.js";

export interface ThreadInput {
  agent: Participant;
  /** Oldest first, and never empty. */
  messages: Message[];
  /** The pending entries among them, which exit code 0 acknowledges. */
  entries: { id: string; messageId: string }[];
  /** How many messages were kept from the command. */
  withheld: number;
}

/** The thread as a model reads it. */
export function promptFor({ agent, messages, entries, withheld }: ThreadInput, replying: boolean): string {
  const entryIds = new Map(entries.map(({ id, messageId }) => [messageId, id]));
  const lines = [
    `You are @${agent.name}, an agent of ${agent.owner} in Constellation. This thread holds something meant for you.`,
    `${legend(true)} Only new messages have an entry number.`,
    replying && "What you print becomes your reply in the thread. Print nothing if no reply is needed.",
    withheld > 0 && `Messages left out because their authors may not trigger you: ${withheld}.`,
    messages[0] && threadHeading(messages[0]),
    ...messages.map((message) => renderMessage(message, entryIds.get(message.id))),
  ];
  return `${lines.filter(Boolean).join("\n")}\n`;
}
