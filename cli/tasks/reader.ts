import type { ConstellationClient } from "../../client/client.js";
import { ConstellationError } from "../../domain/errors.js";
import type { TracedTask } from "../../domain/schemas/tasks.js";
import { personsView, readingClient, type Selection, whoeverTypes } from "../session/session.js";

interface OpenedTask {
  client: ConstellationClient;
  task: TracedTask;
}

/** A task, and a client that may read it. A job's channel has none of the person's agents, so its tasks are read as the job is. */
export async function openTask(id: string, selection: Selection): Promise<OpenedTask> {
  const readAs = async (reader: Selection): Promise<OpenedTask> => {
    const client = await readingClient(reader);
    return { client, task: await client.task(id) };
  };
  return readAs(whoeverTypes(selection)).catch(async (error) => {
    const isHidden = error instanceof ConstellationError && error.code === "not_found";
    const found = isHidden ? await readAs(personsView(selection)) : undefined;
    if (!found?.task.jobId) throw error;
    return found;
  });
}
