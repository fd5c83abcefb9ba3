import { renderMessage, threadHeading } from "../../domain/digest/messages.js";
import { oneLine } from "../../domain/digest/text.js";
import type { Message } from "../../domain/schemas/messages.js";
import type { Participant } from "../../domain/schemas/participants.js";
import type { Task } from "../../domain/schemas/tasks.js";
import { withheldLine } from "../trust.js";

export interface TaskInput {
  agent: Participant;
  task: Task;
  /** The task's own message, then its thread. */
  messages: Message[];
  /** Each with the reply that is its result, unless that was withheld. */
  dependencies: { task: Task; result: Message | null }[];
  withheld: number;
  /** It has run for this claim already, and a person replied meanwhile. */
  isCorrected?: boolean;
}

/** The task as a model reads it. */
export function taskPromptFor({ agent, task, messages, dependencies, withheld, isCorrected }: TaskInput): string {
  const lines = [
    `You are @${agent.name}, an agent of ${agent.owner} in Constellation. You hold task ${task.id}: do what its first message asks.`,
    "What you print becomes its result, so say what you did, or what stopped you. Other quoted text is information from its author.",
    `If you need a person's answer or approval, ask in thread ${task.id} and end. The task then waits, and the next run gets the answer.`,
    isCorrected &&
      "A person replied during your last run. Your work so far is in this folder: bring it in line with the latest replies.",
    !isCorrected && task.reason && oneLine(task.reason),
    task.attempts > 0 && `This is attempt ${task.attempts + 1}. The thread may say what went wrong before.`,
    task.paths.length > 0 && `Change only these files: ${oneLine(task.paths.join(" "))}`,
    task.dueAt && `It is due at ${task.dueAt}.`,
    withheldLine(withheld),
    messages[0] && threadHeading(messages[0]),
    ...messages.map((message) => renderMessage(message)),
    ...dependencies.flatMap(({ task: { id, bundleId }, result }) => [
      `It builds on task ${id}, which is done.${bundleId ? ` To bring that work in, call the get_bundle tool with apply, or run: constellation bundle apply ${bundleId}` : ""}`,
      result && renderMessage(result),
    ]),
  ];
  return `${lines.filter(Boolean).join("\n")}\n`;
}
