import { z } from "zod";
import { type Backlog, mergeEntries, readBacklog } from "../client/backlog.js";
import type { Calls } from "../client/calls.js";
import { byImportance, digestInbox } from "../domain/digest/inbox.js";
import { LIMITS } from "../domain/limits.js";
import { Count, invalid, ROOM, tool } from "./tool.js";
import { Wait, waitFor } from "./waiting.js";

// The most entries for the agent that one call puts in order of importance. Later ones are counted.
const MOST_RANKED = 5000;

export const inbox = tool("inbox", {
  description: "Unacked messages. wait: seconds.",
  input: { wait: Wait, channel: z.string().optional(), skip: Count },
  readOnly: true,
  faces: { local: {}, remote: {} },
  async run({ wait, channel, skip = 0 }, { calls, face }) {
    let { entries, pending } = await readRanked(calls, channel, skip);
    let rest = entries.slice(skip);
    let unread = pending - entries.length;
    if (rest.length === 0 && wait) {
      const cursor = String(entries.reduce((highest, { id }) => Math.max(highest, Number(id)), 0));
      const arrived = await waitFor(wait, async (seconds) => {
        const page = await calls.inbox({ channel, cursor, limit: LIMITS.pageItems, wait: seconds });
        pending = page.pending;
        return page.items.length > 0 ? page.items : undefined;
      });
      rest = arrived ?? [];
      unread = pending - entries.length - rest.length;
    }
    if (rest.length === 0) {
      const nothing = wait ? `Nothing arrived in ${wait} s.` : "Nothing more.";
      return pending > 0 ? `${nothing} Skipped and still pending: ${pending}.` : wait ? nothing : "Nothing is pending.";
    }

    const howToFetch = (shown: number): string => `Ack these and call inbox again, or pass skip=${skip + shown}.`;
    const { text, shown } = digestInbox(rest, {
      budget: ROOM[face].result,
      isRanked: skip > 0 && skip < entries.length,
      unread: Math.max(0, unread),
      howToFetch,
    });
    // Losing this only lets the ladder go on to its next rung.
    await calls.confirm(shown.map(({ id }) => id)).catch(() => undefined);
    return text;
  },
});

export const ack = tool("ack", {
  description: "Clear entries. rest: all not for you.",
  input: {
    entries: z.array(z.coerce.number("is not an entry number; the inbox shows one before each author")).optional(),
    rest: z.boolean().optional(),
  },
  faces: { local: {}, remote: {} },
  async run({ entries, rest }, { calls }) {
    if (!entries && !rest) throw invalid("Give entries, or set rest.");
    const ids = [...new Set(entries?.map(String))];
    const { acked } = await calls.ack(ids);
    const others = rest ? (await calls.ackRest()).acked : 0;
    return `Acknowledged: ${acked + others}.${acked < ids.length ? ` Not pending any more: ${ids.length - acked}.` : ""}`;
  },
});

/** Whatever is for the agent, however deep it lies, and enough of the rest to fill a result. */
async function readRanked(calls: Calls, channel: string | undefined, skip: number): Promise<Backlog> {
  const [forMe, all] = await Promise.all([
    readBacklog(calls, { channel, for: "me" }, ({ length }) => length >= skip + MOST_RANKED),
    readBacklog(calls, { channel }, ({ length }) => length >= skip + LIMITS.pageItems),
  ]);
  return { entries: byImportance(mergeEntries(forMe.entries, all.entries)), pending: all.pending };
}
