import type { Message } from "./schemas/messages.js";

/** Whether `reply` settles `question`. The store's query for outstanding questions applies the same rule in SQL. */
export function answers(reply: Message, question: Message): boolean {
  if (reply.threadId !== question.threadId || reply.seq <= question.seq) return false;
  if (reply.awaitingReply || reply.author.id === question.author.id) return false;
  return (
    question.mentions.length === 0 || reply.author.kind === "person" || question.mentions.includes(reply.author.name)
  );
}
