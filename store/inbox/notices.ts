import { sql } from "drizzle-orm";
import type { NoticeFacts } from "../../domain/schemas/notices.js";
import { P_READS_C } from "../channels/readable.js";
import { list, records, type Statement, Text, type Tx } from "../database/queries.js";

export interface NewNotice {
  recipientId: string;
  facts: NoticeFacts;
  /** Names the occasion. A second notice with the same key to the same recipient is dropped. */
  key?: string;
  channelId?: string;
  threadId?: string;
  messageId?: string;
}

/**
 * Returns the ids of those written: not of a repeat, nor if the recipient is gone or may not read the channel.
 * The agent or participant that it names is also kept by id, since names change. Expects the inboxes' lock.
 */
export function insertNotices(tx: Tx, notices: (NewNotice & { id: string })[]): Statement<string[]> {
  const columns = `id text, "recipientId" text, key text, facts jsonb, "channelId" text, "threadId" text, "messageId" text`;
  return tx.all(
    Text,
    sql`with notice as (
        insert into notices (workspace_id, id, recipient_id, key, reason, facts, channel_id, thread_id, message_id)
        select ${tx.workspaceId}, n.id, n."recipientId", coalesce(n.key, n.id), n.facts->>'reason',
          n.facts - 'reason' || coalesce((select jsonb_build_object('namedId', id) from participants
            where workspace_id = ${tx.workspaceId} and removed_at is null
              and name = coalesce(n.facts->>'agent', n.facts->>'participant')), '{}'),
          n."channelId", n."threadId", n."messageId"
        from ${records(notices, "n", columns)}, lateral (
          select from participants p
          where p.workspace_id = ${tx.workspaceId} and p.id = n."recipientId" and p.removed_at is null
            and (n."channelId" is null or exists (
              select from channels c where c.workspace_id = p.workspace_id and c.id = n."channelId" and ${P_READS_C}))
          offset 0) reader
        on conflict (workspace_id, recipient_id, key) do nothing returning *)
      insert into inbox_entries (workspace_id, recipient_id, kind, item_id, channel_id, addressed)
      select workspace_id, recipient_id, 'notice', id, channel_id, true from notice returning item_id`,
  );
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

/** Lets the next notice with each of these keys through. Returns the ids of those that had them. */
export function freeNoticeKeys(tx: Tx, recipientId: string, keys: string[]): Statement<string[]> {
  return tx.all(
    Text,
    sql`update notices set key = id
      where workspace_id = ${tx.workspaceId} and recipient_id = ${recipientId} and key = any(${list(keys)}) returning id`,
  );
}
