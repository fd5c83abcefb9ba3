import { sql } from "drizzle-orm";
import { z } from "zod";
import { LIMITS } from "../../domain/limits.js";
import { type Attention, Pulse, Unread } from "../../domain/schemas/page.js";
import { Flag, type Statement, type Tx } from "../database/queries.js";
import { ENTRY_VIEW, EntryRow } from "./views.js";

/** Whether the stop that the entry aliased `e` tells of is over. */
const IS_RESUMED = sql.raw(`e.kind = 'notice' and exists (
  select from notices n where n.workspace_id = e.workspace_id and n.id = e.item_id and n.reason = 'loop_cap'
    and not exists (select from stops where workspace_id = n.workspace_id and notice_key = n.key))`);

const Pressing = z.object({ entry: EntryRow, resumed: Flag });

/** What in an inbox asks for its reader in person. Notices come first, so that no flood of mentions hides one. */
export function readAttention(tx: Tx, readerId: string): Statement<Attention> {
  const query = sql`
    select ${ENTRY_VIEW} as entry, ${IS_RESUMED} as resumed from (
      select * from inbox_entries
      where workspace_id = ${tx.workspaceId} and recipient_id = ${readerId} and acked_at is null
        and (addressed or urgent) and (kind = 'notice' or urgent or mentioned)
      order by kind = 'notice' desc, urgent desc, id desc limit ${LIMITS.pageItems}) e
    order by e.kind = 'notice' desc, e.urgent desc, e.id desc`;
  return tx.all(Pressing, query).map((rows) => ({
    items: rows.filter(({ resumed }) => !resumed).map(({ entry }) => entry),
    resumed: rows.filter(({ resumed }) => resumed).map(({ entry }) => entry.id),
  }));
}

/** The reader's pending entries for a channel's messages from `first` to `last`, by `seq`. */
export function readUnread(
  tx: Tx,
  readerId: string,
  channelId: string,
  range: { first: number; last: number },
): Statement<Unread["items"]> {
  return tx.all(
    Unread.shape.items.element,
    sql`select e.id::text as "entryId", m.id as "messageId" from messages m
      join inbox_entries e on e.workspace_id = m.workspace_id and e.item_id = m.id and e.recipient_id = ${readerId}
      where m.workspace_id = ${tx.workspaceId} and m.channel_id = ${channelId}
        and m.seq between ${range.first} and ${range.last} and e.acked_at is null
      order by m.seq desc limit ${LIMITS.idsPerRequest}`,
  );
}

/** How far an inbox and a channel have come. It reads no message, so its cost does not grow with a backlog. */
export function readPulse(tx: Tx, readerId: string, channelId?: string, afterEntry?: number): Statement<Pulse> {
  const entries = sql`from inbox_entries where workspace_id = ${tx.workspaceId} and recipient_id = ${readerId}`;
  return tx.one(
    Pulse,
    sql`select coalesce((select max(id) ${entries}), 0) as entry,
      coalesce((select seq from fan_out_marks
        where workspace_id = ${tx.workspaceId} and channel_id = ${channelId ?? null}), 0) as seq,
      array(select id::text ${entries} and id > ${afterEntry ?? null} and acked_at is null and confirmed_at is null
        order by inbox_entries.id desc limit ${LIMITS.idsPerRequest}) as unconfirmed`,
  );
}
