import { sql } from "drizzle-orm";
import type { NoticeReason } from "../domain/schemas/inbox.js";
import type { Tx } from "./database.js";
import { announce } from "./events.js";
import { lockInboxes } from "./fan-out.js";
import { newId } from "./ids.js";
import { enqueue } from "./outbox.js";

export interface Notice {
  recipientId: string;
  /** Names the occasion. A second notice with the same key to the same recipient is dropped. */
  key: string;
  reason: NoticeReason;
  /** The server's own words: a participant's text here would outlive its retraction. */
  text: string;
  channelId?: string;
  threadId?: string;
  messageId?: string;
}

/**
 * Writes a notice into an inbox and queues its ladder; returns its id, or nothing if it was a repeat.
 * Takes the inbox lock, so lock no row after it.
 */
export async function postNotice(tx: Tx, notice: Notice, headStartSeconds = 0): Promise<string | undefined> {
  const { recipientId, channelId, threadId } = notice;
  const id = newId();
  await lockInboxes(tx);
  const written = await tx.rows(sql`
    with notice as (
      insert into notices (workspace_id, id, recipient_id, key, reason, text, thread_id, message_id)
      values (${tx.workspaceId}, ${id}, ${recipientId}, ${notice.key}, ${notice.reason}, ${notice.text},
        ${threadId ?? null}, ${notice.messageId ?? null})
      on conflict (workspace_id, recipient_id, key) do nothing returning *)
    insert into inbox_entries (workspace_id, recipient_id, kind, item_id, addressed)
    select workspace_id, recipient_id, 'notice', id, true from notice returning 1`);
  if (written.length === 0) return undefined;
  await enqueue(
    tx,
    { kind: "deliver", item: { kind: "notice", id }, workspaceId: tx.workspaceId, channelId, threadId },
    { pressing: true, headStartSeconds },
  );
  await announce(tx, { inboxes: [recipientId] });
  return id;
}
