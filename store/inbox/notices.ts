import { sql } from "drizzle-orm";
import type { NoticeFacts } from "../../domain/schemas/notices.js";
import { P_READS_C } from "../channels/readable.js";
import { list, type Statement, Text, type Tx } from "../database/queries.js";

export interface NewNotice {
  recipientId: string;
  facts: NoticeFacts;
  /** Names the occasion. A second notice with the same key to the same recipient is dropped. */
  key?: string;
  channelId?: string;
  threadId?: string;
  messageId?: string;
}

/** False for a repeat, and if the recipient is gone or may not read the channel. Expects the inboxes' lock. */
export function insertNotice(tx: Tx, id: string, notice: NewNotice): Statement<boolean> {
  const { reason, ...facts } = notice.facts;
  const { channelId = null } = notice;
  return tx.exists(sql`
    with notice as (
      insert into notices (workspace_id, id, recipient_id, key, reason, facts, channel_id, thread_id, message_id)
      select p.workspace_id, ${id}, p.id, ${notice.key ?? id}, ${reason}, ${JSON.stringify(facts)},
        ${channelId}, ${notice.threadId ?? null}, ${notice.messageId ?? null}
      from participants p
      where p.workspace_id = ${tx.workspaceId} and p.id = ${notice.recipientId} and p.removed_at is null
        and (${channelId === null} or exists (
          select from channels c where c.workspace_id = p.workspace_id and c.id = ${channelId} and ${P_READS_C}))
      on conflict (workspace_id, recipient_id, key) do nothing returning *)
    insert into inbox_entries (workspace_id, recipient_id, kind, item_id, channel_id, addressed)
    select workspace_id, recipient_id, 'notice', id, channel_id, true from notice`);
}

/** A refused text is kept only until its author has acknowledged it. */
export function eraseUnsent(tx: Tx, noticeIds: string[]): Statement<unknown> {
  return tx.run(sql`
    update notices set facts = facts - 'unsent' - 'unsentBefore'
    where workspace_id = ${tx.workspaceId} and id = any(${list(noticeIds)}) and reason = 'resumed'`);
}

/** Who would read a notice meant for these: a hosted agent's owner, and otherwise they themselves. */
export function findReaders(tx: Tx, participantIds: string[]): Statement<string[]> {
  return tx.all(
    Text,
    sql`select distinct case when hosted then owner_id else id end from participants
      where workspace_id = ${tx.workspaceId} and id = any(${list(participantIds)}) and removed_at is null`,
  );
}

/** Lets the next notice with this key through. Returns the id of the one that had it, if any. */
export function freeNoticeKey(tx: Tx, recipientId: string, key: string): Statement<string[]> {
  return tx.all(
    Text,
    sql`update notices set key = id
      where workspace_id = ${tx.workspaceId} and recipient_id = ${recipientId} and key = ${key} returning id`,
  );
}
