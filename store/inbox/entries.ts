import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Page, PageQuery } from "../../domain/schemas/common.js";
import type { Entry } from "../../domain/schemas/inbox.js";
import { Item } from "../../domain/schemas/outbox.js";
import { SKIP_LOCKED } from "../database/locks.js";
import { readPage } from "../database/paging.js";
import { Int, list, records, type Statement, Text, Texts, type Tx, when } from "../database/queries.js";
import { COUNTED, ENTRY_VIEW, EntryRow } from "./views.js";

export interface InboxFilter {
  channelId?: string;
  /** Only what is addressed to the reader or urgent. */
  onlyForMe?: boolean;
}

/** Some of one reader's entries. */
export type Chosen =
  { entryIds: string[] } | { itemIds: string[] } | { channelId: string } | { unaddressedThrough: number };

/** The assignments that note an entry as having come to its recipient's attention. */
export const HANDED = sql.raw("handed_at = coalesce(handed_at, now()), cue_at = case when from_agent then now() end");

/** Unacknowledged entries, oldest first. */
export function listPending(tx: Tx, readerId: string, query: InboxFilter & PageQuery): Statement<Page<Entry>> {
  const entries = sql`
    select e.id as position, ${ENTRY_VIEW} as item from inbox_entries e
    where ${pending(tx, readerId, query)} and e.id > ${query.cursor ?? 0} order by e.id limit ${query.limit + 1}`;
  return readPage(tx, EntryRow, query.limit, entries);
}

export function countPending(tx: Tx, readerId: string, filter: InboxFilter): Statement<number> {
  return tx.one(
    Int,
    sql`select count(*) from (select from inbox_entries e where ${pending(tx, readerId, filter)} ${COUNTED}) e`,
  );
}

/** Skips rows that are locked or were just noted, so that polling neither waits nor writes. */
export function markHanded(tx: Tx, readerId: string, chosen: Chosen): Statement<unknown> {
  return tx.run(sql`
    update inbox_entries set ${HANDED}
    where workspace_id = ${tx.workspaceId} and recipient_id = ${readerId} and id = any(array(
      select id from inbox_entries where ${choose(tx, readerId, chosen)}
        and (handed_at is null or cue_at < now() - interval '10 seconds')
      ${SKIP_LOCKED}))`);
}

const Settled = z.object({
  /** Set for a channel that not everyone may read. */
  privateChannelId: Text.nullable(),
  count: Int,
  /** Those whose ladders may be asleep, waiting for this. */
  awaited: z.array(Item),
  noticeIds: Texts,
});
export type Settled = z.infer<typeof Settled>;

export function markConfirmed(tx: Tx, readerId: string, chosen: Chosen): Statement<Settled[]> {
  const change = sql`confirmed_at = now(), ${HANDED} where ${choose(tx, readerId, chosen)} and confirmed_at is null`;
  return settle(tx, change, sql`, nextval('tally_live')`);
}

export function markAcked(tx: Tx, readerId: string, chosen: Chosen): Statement<Settled[]> {
  return settle(tx, sql`acked_at = now(), ${HANDED} where ${choose(tx, readerId, chosen)} and acked_at is null`);
}

function settle(tx: Tx, change: SQL, tally: SQL = sql``): Statement<Settled[]> {
  return tx.all(
    Settled,
    sql`with settled as (
        update inbox_entries e set ${change}
        returning kind, item_id, channel_id, webhook_reached_at is null
          and (urgent or exists (select from webhooks w where w.workspace_id = e.workspace_id and w.participant_id = e.recipient_id))
          and exists (select from outbox o where o.workspace_id = e.workspace_id and o.ladder_of = e.item_id
            and started_at is not null and batch_id is null)
          as awaited ${tally})
      select c.id as "privateChannelId", count(*),
        coalesce(json_agg(json_build_object('kind', settled.kind, 'id', item_id)) filter (where awaited), '[]') as awaited,
        coalesce(array_agg(item_id) filter (where settled.kind = 'notice'), '{}') as "noticeIds"
      from settled left join channels c on c.workspace_id = ${tx.workspaceId} and c.id = settled.channel_id and c.kind <> 'public'
      group by c.id`,
  );
}

export interface HandOver {
  recipientId: string;
  messageId: string;
  /** It is in their inbox afterwards. */
  pending: boolean;
}

/** Expects the inboxes' lock, and the messages to be fanned out. */
export function insertHandOvers(tx: Tx, handOvers: HandOver[]): Statement<unknown> {
  return tx.run(sql`
    insert into inbox_entries as e (workspace_id, recipient_id, kind, item_id, channel_id, message_position, from_agent,
      addressed, handed_at, cue_at, acked_at)
    select m.workspace_id, h."recipientId", 'message', m.id, m.channel_id, m.position, m.from_agent, true, now(),
      case when m.from_agent then now() end, case when not h.pending then now() end
    from (
      select "recipientId", "messageId", bool_or(pending) as pending
      from ${records(handOvers, "given", `"recipientId" text, "messageId" text, pending boolean`)} group by 1, 2) h,
      lateral (select * from messages where workspace_id = ${tx.workspaceId} and id = h."messageId" offset 0) m
    order by m.position
    on conflict (workspace_id, item_id, recipient_id) do update set addressed = true, cue_at = excluded.cue_at,
      handed_at = coalesce(e.handed_at, now()), acked_at = case when excluded.acked_at is not null then e.acked_at end`);
}

const Waiting = z.object({ id: Text, authorId: Text });

/** The pending messages of a thread that address the reader, oldest first. */
export function listWaitingInThread(tx: Tx, readerId: string, threadId: string): Statement<z.infer<typeof Waiting>[]> {
  return tx.all(
    Waiting,
    sql`select m.id, m.author_id as "authorId" from messages m
      join inbox_entries e on e.workspace_id = m.workspace_id and e.item_id = m.id and e.recipient_id = ${readerId}
      where m.workspace_id = ${tx.workspaceId} and m.thread_id = ${threadId} and e.acked_at is null and (e.addressed or e.urgent)
      order by m.seq`,
  );
}

/** Up to ten of these ids that are no entries of the reader's. */
export function findStrangers(tx: Tx, readerId: string, ids: string[]): Statement<number[]> {
  return tx.all(
    Int,
    sql`select wanted from unnest(${list(ids)}::bigint[]) wanted
      where not exists (
        select from inbox_entries where workspace_id = ${tx.workspaceId} and recipient_id = ${readerId} and id = wanted)
      limit 10`,
  );
}

function choose(tx: Tx, readerId: string, chosen: Chosen): SQL {
  const own = sql`workspace_id = ${tx.workspaceId} and recipient_id = ${readerId}`;
  if ("entryIds" in chosen) return sql`${own} and id = any(${list(chosen.entryIds)})`;
  if ("itemIds" in chosen) return sql`${own} and item_id = any(${list(chosen.itemIds)})`;
  if ("unaddressedThrough" in chosen)
    return sql`${own} and not (addressed or urgent) and id <= ${chosen.unaddressedThrough}`;
  return sql`${own} and ${inChannel(chosen.channelId)}`;
}

function pending(tx: Tx, readerId: string, { channelId, onlyForMe }: InboxFilter): SQL {
  return sql`e.workspace_id = ${tx.workspaceId} and e.recipient_id = ${readerId} and e.acked_at is null
    ${channelId ? sql`and ${inChannel(channelId)}` : sql``} ${when(onlyForMe, sql`and (e.addressed or e.urgent)`)}`;
}

/** A notice about a channel is not cleared with the channel's messages. */
function inChannel(channelId: string): SQL {
  return sql`channel_id = ${channelId} and kind = 'message'`;
}
