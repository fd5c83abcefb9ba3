import type { Principal } from "../../domain/actor.js";
import type { Verdict } from "../../domain/schemas/messages.js";
import { hasEnded } from "../../domain/tasks/states.js";
import type { Tx } from "../../store/database/queries.js";
import { findParticipant } from "../../store/members/participants.js";
import { listOpenQuestions } from "../../store/messages/questions.js";
import type { TaskRow } from "../../store/tasks/rows.js";
import { findTask } from "../../store/tasks/states.js";
import { tell } from "./telling.js";
import { apply, openQuestionOf } from "./transitions.js";

// What a reply in a task's thread, or a retraction there, does to the task. Both expect the tasks' lock.

export async function hearReply(
  tx: Tx,
  writer: Principal,
  taskId: string,
  verdict?: { given: Verdict; on: string },
): Promise<void> {
  const task = await findTask(tx, taskId);
  if (!task) return;
  if (verdict?.on === task.id)
    await apply(tx, writer, task, { type: "verdict", by: writer.name, verdict: verdict.given });
  else if (task.state === "waiting") await wakeIfAnswered(tx, writer, task, verdict);
  if (writer.kind !== "person" || writer.id === task.holderId) return;

  const isListenedTo = task.listensTo?.includes(writer.id) ?? true;
  if (task.state === "landing" && isListenedTo && !verdict) await apply(tx, writer, task, { type: "correct" });
  const holder = task.holderId && !isListenedTo && (await findParticipant(tx, "server", task.holderId));
  if (holder)
    await tell(tx, task, [holder.ownerId], {
      reason: "reply_withheld",
      taskId,
      agent: holder.name,
      author: writer.name,
    });
}

export async function hearRetraction(tx: Tx, by: Principal, threadId: string, messageId: string): Promise<void> {
  const task = await findTask(tx, threadId);
  if (!task || hasEnded(task)) return;
  if (messageId !== task.id) return task.state === "waiting" ? wakeIfAnswered(tx, by, task) : undefined;
  // What becomes of a failed task is for a person to say.
  if (task.state !== "failed" || by.kind === "person") await apply(tx, by, task, { type: "cancel", by: by.name });
}

async function wakeIfAnswered(
  tx: Tx,
  by: Principal,
  task: TaskRow,
  verdict?: { given: Verdict; on: string },
): Promise<void> {
  if ((await listOpenQuestions(tx, task.id)).some(({ id }) => id === task.questionId)) return;
  await apply(tx, by, task, {
    type: "answer",
    by: by.name,
    byPerson: by.kind === "person",
    verdict: verdict?.on === task.questionId ? verdict.given : undefined,
    next: task.cause?.kind === "asked" ? await openQuestionOf(tx, task.id, task.cause.holderId) : undefined,
  });
}
