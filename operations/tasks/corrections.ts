import { quote, startThatFits } from "../../domain/digest/text.js";
import { hashSecret } from "../../domain/ids.js";
import { inOrder, type Tx } from "../../store/database/queries.js";
import type { TaskRow } from "../../store/tasks/rows.js";
import { markSaid } from "../../store/tasks/states.js";
import { listCorrections, markTold } from "../../store/tasks/threads.js";
import { RecordedRefusal } from "../operation.js";

const MOST_GIVEN = 20;
const QUOTED_CHARACTERS = 4000;

/** Refuses a `done` once for each reply of a person's that its holder has not been given, and gives them. */
export async function requireNoCorrection(tx: Tx, task: TaskRow, idempotencyKey: string | undefined): Promise<void> {
  const keyHash = idempotencyKey === undefined ? null : hashSecret(idempotencyKey);
  const replies = (await listCorrections(tx, task.id, keyHash)).slice(0, MOST_GIVEN);
  if (replies.length === 0) return;
  await inOrder(markTold(tx, task.id, replies, keyHash), task.jobId ? markSaid(tx, task.id, "refused") : undefined);
  const quoted = replies.map(({ author, text }) => {
    const start = startThatFits(text, QUOTED_CHARACTERS);
    return `${author} wrote:\n${quote(start)}${start === text ? "" : "\nThe rest is in the task's thread."}`;
  });
  throw new RecordedRefusal(
    "new_instructions",
    `Task ${task.id} is not done yet: a person has replied since you took it. Act on that, then say done again.\n${quoted.join("\n")}`,
    { replies: replies.map(({ id, author, text }) => ({ id, author, text })) },
  );
}
