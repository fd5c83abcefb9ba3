import { z } from "zod";
import { type Backlog, mergeEntries, readBacklog } from "../../client/backlog.js";
import type { ConstellationClient } from "../../client/client.js";
import { byImportance, digestInbox } from "../../domain/digest/inbox.js";
import { LIMITS } from "../../domain/limits.js";
import { Count, RESULT_BUDGET, tool, WAIT_HINT, Wait } from "../tool.js";

// The most entries for the agent that one call puts in order of importance. Later ones are counted.
const MOST_RANKED = 5000;

export const inbox = tool("inbox", {
  description: "Pending messages, most important first. They stay until you ack them.",
  input: { wait: Wait.describe(`If empty: ${WAIT_HINT}`), channel: z.string().optional(), skip: Count },
  readOnly: true,
  async run({ wait, channel, skip = 0 }, { client }) {
    let { entries, pending } = await readRanked(client, channel, skip);
    let rest = entries.slice(skip);
    let unread = pending - entries.length;
    if (rest.length === 0 && wait) {
      const cursor = String(entries.reduce((highest, { id }) => Math.max(highest, Number(id)), 0));
      const page = await client.waitForInbox(wait, { channel, cursor, limit: LIMITS.pageItems }, { confirm: false });
      [rest, pending] = [page.items, page.pending];
      unread = pending - entries.length - rest.length;
    }
    if (rest.length === 0) {
      const nothing = wait ? `Nothing arrived in ${wait} s.` : "Nothing more.";
      return pending > 0 ? `${nothing} Skipped and still pending: ${pending}.` : wait ? nothing : "Nothing is pending.";
    }

    const howToFetch = (shown: number): string => `Ack these and call inbox again, or pass skip=${skip + shown}.`;
    const { text, shown } = digestInbox(rest, {
      budget: RESULT_BUDGET,
      isRanked: skip > 0 && skip < entries.length,
      unread: Math.max(0, unread),
      howToFetch,
    });
    // Losing this only lets the ladder go on to its next rung.
    await client.confirm(shown.map(({ id }) => id)).catch(() => undefined);
    return text;
  },
});

export const ack = tool("ack", {
  description: "Remove entries you have dealt with from the inbox.",
  input: { entries: z.array(z.coerce.number("is not an entry number; the inbox shows one before each author")) },
  async run({ entries }, { client }) {
    const ids = [...new Set(entries.map(String))];
    const { acked } = await client.ack(ids);
    return `Acknowledged: ${acked}.${acked < ids.length ? ` Not pending any more: ${ids.length - acked}.` : ""}`;
  },
});

/** Whatever is for the agent, however deep it lies, and enough of the rest to fill a result. */
async function readRanked(client: ConstellationClient, channel: string | undefined, skip: number): Promise<Backlog> {
  const [forMe, all] = await Promise.all([
    readBacklog(client, { channel, for: "me" }, ({ length }) => length >= skip + MOST_RANKED),
    readBacklog(client, { channel }, ({ length }) => length >= skip + LIMITS.pageItems),
  ]);
  return { entries: byImportance(mergeEntries(forMe.entries, all.entries)), pending: all.pending };
}
