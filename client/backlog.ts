import { LIMITS } from "../domain/limits.js";
import type { Entry } from "../domain/schemas/inbox.js";
import type { Calls } from "./calls.js";
import type { InboxFilter } from "./live.js";

export interface Backlog {
  entries: Entry[];
  /** Entries that match the filter, read or not, also those before the cursor. */
  pending: number;
}

/** Reads pages of the inbox, oldest first, until it ends or `isEnough` says so. */
export async function readBacklog(
  client: Calls,
  filter: InboxFilter,
  isEnough: (entries: Entry[]) => boolean,
): Promise<Backlog> {
  const entries: Entry[] = [];
  for (let { cursor } = filter; ; ) {
    const { items, next, pending } = await client.inbox({ limit: LIMITS.pageItems, ...filter, cursor });
    entries.push(...items);
    if (!next || isEnough(entries)) return { entries, pending };
    cursor = next;
  }
}

/** Entries from several reads, each once. */
export function mergeEntries(...lists: Entry[][]): Entry[] {
  return [...new Map(lists.flat().map((entry) => [entry.id, entry])).values()];
}
