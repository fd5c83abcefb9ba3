import { allPages } from "../../client/calls.js";
import type { ConstellationClient } from "../../client/client.js";
import { ConstellationError } from "../../domain/errors.js";
import type { Entry } from "../../domain/schemas/inbox.js";
import type { Participant } from "../../domain/schemas/participants.js";

/** Who may wake an idle session, which then acts with its user's permissions. */
export interface Wakers {
  /** Those beside the owner and the owner's agents. Absent if anyone may. */
  ids?: string[];
  read(client: ConstellationClient): Promise<{ allows(author: Participant): boolean }>;
}

/** The entries that come from those who may wake the session. */
export async function fromWakers(client: ConstellationClient, wakers: Wakers, entries: Entry[]): Promise<Entry[]> {
  if (!wakers.ids || entries.length === 0) return entries;
  const { allows } = await wakers.read(client);
  const allowed: Entry[] = [];
  for (const entry of entries) {
    const authors = await whoIsBehind(client, entry);
    if (authors.length > 0 && authors.every(allows)) allowed.push(entry);
  }
  return allowed;
}

/** A notice is the server's, but it speaks for whoever acted, and for whoever set the task that it names. */
async function whoIsBehind(client: ConstellationClient, { message, notice }: Entry): Promise<Participant[]> {
  if (message) return [message.author];
  const behind: Participant[] = [];
  if (notice && "by" in notice) {
    const actor = (await allPages((page) => client.participants(page))).find(({ name }) => name === notice.by);
    if (!actor) return [];
    behind.push(actor);
  }
  if (notice && "taskId" in notice) {
    const task = await client.task(notice.taskId).catch((error) => {
      if (!(error instanceof ConstellationError && error.code === "not_found")) throw error;
    });
    if (!task) return [];
    behind.push(task.author, task.reopenedBy ?? task.author);
  }
  return behind;
}
