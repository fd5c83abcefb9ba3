import { LIMITS } from "../../domain/limits.js";
import type { Message } from "../../domain/schemas/messages.js";
import type { Assignment } from "../../domain/schemas/runners.js";
import { type JobRow, listEarlierInPlan, readVetted } from "../../store/jobs/read.js";
import { readTask, readTasks } from "../../store/tasks/read.js";
import type { TaskRow } from "../../store/tasks/rows.js";
import type { Scope } from "../operation.js";
import { crewOf } from "./lookup.js";

const LATEST_MESSAGES = 100;

/** All that a run is told of its task. Only the words of those on the job are in it. */
export async function readAssignment(
  { tx, actor }: Scope,
  job: JobRow,
  row: TaskRow,
  agentId: string,
): Promise<Assignment> {
  const task = await readTask(tx, actor, row.id);
  const earlier = task.afterAll ? await listEarlierInPlan(tx, task.id, LIMITS.taskDependencies) : task.dependsOn;
  const dependencies = earlier.length > 0 ? await readTasks(tx, actor, earlier) : [];
  const preambleIds = [...new Set([job.preambleId, row.preambleId])].flatMap((id) => id ?? []);
  const wanted = [task.id, task.textId, ...preambleIds, ...dependencies.flatMap(({ resultId }) => resultId ?? [])];
  const vetted = await readVetted(tx, task.id, wanted, LATEST_MESSAGES, crewOf(job));
  const given = new Map(vetted.flatMap(({ message, isAllowed }) => (isAllowed ? [[message.id, message]] : [])));
  const isInThread = ({ threadId }: Message): boolean => threadId === task.id;
  const messages = [...given.values()]
    .filter((message) => isInThread(message) && (message.id === task.id || message.id !== task.textId))
    .map((message) =>
      message.id === task.id ? { ...message, text: given.get(task.textId)?.text ?? message.text } : message,
    );
  return {
    agentId,
    task,
    role: row.role,
    head: job.head,
    preamble: preambleIds.flatMap((id) => given.get(id)?.text ?? []).join("\n\n"),
    messages,
    dependencies: dependencies.map((one) => ({ task: one, result: given.get(one.resultId ?? "") ?? null })),
    withheld: vetted.filter(({ message, isAllowed }) => !isAllowed && isInThread(message)).length,
  };
}
