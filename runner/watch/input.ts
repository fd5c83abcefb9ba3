import { legend, renderMessage, threadHeading } from "../../domain/digest/messages.js";
import { describeTask } from "../../domain/digest/tasks.js";
import { quote } from "../../domain/digest/text.js";
import type { Grant } from "../../domain/schemas/grants.js";
import type { Message } from "../../domain/schemas/messages.js";
import type { Notice } from "../../domain/schemas/notices.js";
import type { Participant } from "../../domain/schemas/participants.js";
import type { Task } from "../../domain/schemas/tasks.js";
import { withheldLine } from "../trust.js";

export interface ThreadInput {
  agent: Participant;
  /** Oldest first. */
  messages: Message[];
  /** The pending entries among them, which exit code 0 acknowledges. */
  entries: { id: string; messageId: string }[];
  /** How many messages were kept from the command. */
  withheld: number;
  /** What the server says of the thread, such as that a person resumed the agent, with the text that was refused. */
  notices: Notice[];
  task?: Task;
  /** The grant under which the agent hands out this work, with the person's words for the whole job. */
  grant?: Grant & { message?: Message };
}

/** The thread as a model reads it. */
export function promptFor(
  { agent, messages, entries, withheld, notices, task, grant }: ThreadInput,
  replying: boolean,
): string {
  const entryIds = new Map(entries.map(({ id, messageId }) => [messageId, id]));
  const lines = [
    `You are @${agent.name}, an agent of ${agent.owner} in Constellation. This thread holds something meant for you.`,
    `${legend(true)} Only new messages have an entry number.`,
    replying && "What you print becomes your reply in the thread. Print nothing if no reply is needed.",
    withheldLine(withheld),
    messages[0] && threadHeading(messages[0]),
    ...messages.map((message) => renderMessage(message, entryIds.get(message.id))),
    grant &&
      `${grant.by.name} has granted you ${grant.tasks} tasks in #${grant.channel}, and you have created ${grant.used}. The task tool lists the unfinished ones, and adds more.`,
    grant?.message && `The job:\n${renderMessage(grant.message)}`,
    task && `${describeTask(task)}${task.state === "open" ? " Work on it only once you have claimed it." : ""}`,
    ...notices.map(({ text }) => `From the server:\n${quote(text)}`),
  ];
  return `${lines.filter(Boolean).join("\n")}\n`;
}
