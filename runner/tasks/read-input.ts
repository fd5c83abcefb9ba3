import { allPages } from "../../client/calls.js";
import { ConstellationError } from "../../domain/errors.js";
import type { Message } from "../../domain/schemas/messages.js";
import type { Task } from "../../domain/schemas/tasks.js";
import type { TaskInput } from "./input.js";
import { say, type Worker } from "./worker.js";

/** The task's thread and the results that it builds on, as far as their authors may trigger the command. */
export async function readInput(worker: Worker, task: Task): Promise<TaskInput> {
  const { client, options, readTrust } = worker;
  const { me, allows } = await readTrust();
  let withheld = 0;
  const mayBeGiven = ({ author }: Message): boolean => {
    if (options.showOthers || allows(author)) return true;
    if (withheld++ === 0)
      say(worker, task, `a message of ${author.display} is kept from the command. See --allow and --show-others.`);
    return false;
  };
  const thread = (await allPages((page) => client.thread(task.id, page))).filter(mayBeGiven);
  const edit = thread.find(({ id }) => id === task.textId);
  const messages = thread.map((message) =>
    edit && message.id === task.id ? { ...message, text: edit.text } : message,
  );
  const dependencies: TaskInput["dependencies"] = [];
  for (const id of task.dependsOn) {
    // A guest's agent may not be able to read one in another channel.
    const dependency = await client.task(id).catch(nothingIfMissing);
    if (!dependency) continue;
    const result = dependency.resultId ? await client.message(dependency.resultId) : null;
    const isGiven = result !== null && mayBeGiven(result);
    const title = options.showOthers || allows(dependency.author) ? dependency.title : "";
    const bundleId = isGiven ? dependency.bundleId : null;
    dependencies.push({ task: { ...dependency, title, bundleId }, result: isGiven ? result : null });
  }
  return { agent: me, task, messages, dependencies, withheld };
}

function nothingIfMissing(error: unknown): undefined {
  if (error instanceof ConstellationError && error.code === "not_found") return undefined;
  throw error;
}
