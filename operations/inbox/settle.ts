import type { Principal } from "../../domain/actor.js";
import { inOrder, type Tx } from "../../store/database/queries.js";
import { enqueueAll } from "../../store/delivery/outbox.js";
import { type Chosen, markAcked, type Settled } from "../../store/inbox/entries.js";
import { eraseUnsent } from "../../store/inbox/notices.js";
import { recordAudit } from "../../store/workspaces/audit.js";

/** Takes entries out of the inbox for good. Acknowledging one again does nothing and counts for nothing. */
export async function acknowledge(tx: Tx, reader: Principal, chosen: Chosen, channelName?: string): Promise<number> {
  const settled = await markAcked(tx, reader.id, chosen);
  const action = channelName ? "inbox.mark_read" : "inbox.ack";
  // A row for each private channel, since even a count would tell an admin of it.
  await inOrder(
    ...settled.map(({ privateChannelId: channelId, count }) =>
      recordAudit(tx, reader, action, channelName ?? reader.id, { channelId, count }),
    ),
  );
  const noticeIds = settled.flatMap(({ noticeIds }) => noticeIds);
  if (noticeIds.length > 0) await eraseUnsent(tx, noticeIds);
  return wakeLadders(tx, settled);
}

/** A ladder that waits for one of these entries may be asleep for hours. Returns how many entries there were. */
export async function wakeLadders(tx: Tx, settled: Settled[]): Promise<number> {
  const items = settled.flatMap(({ awaited }) => awaited);
  if (items.length > 0)
    await enqueueAll(
      tx,
      items.map((item) => ({ kind: "settle", item, workspaceId: tx.workspaceId })),
    );
  return settled.reduce((sum, { count }) => sum + count, 0);
}
