import { type SQL, sql } from "drizzle-orm";
import { ConstellationError } from "../domain/errors.js";
import type { Item } from "../domain/jobs.js";
import type { Page, PageQuery } from "../domain/schemas/common.js";
import type { Entry } from "../domain/schemas/inbox.js";
import type { Actor } from "./actor.js";
import { recordAudit } from "./audit.js";
import { accessChannel } from "./channels.js";
import { list, one, type Tx } from "./database.js";
import { ensureFannedOut } from "./fan-out.js";
import { enqueue } from "./outbox.js";
import { type Positioned, toPage } from "./paging.js";
import { ENTRY_VIEW } from "./views.js";

export interface InboxQuery extends PageQuery {
  channelId?: string;
  /** Only what is addressed to the reader or urgent. */
  onlyForMe?: boolean;
  /** The reader is waiting to be woken, which a paused agent never is. */
  live?: boolean;
}

/** The assignments that note an entry as having come to its recipient's attention. */
export const HANDED = sql.raw("handed_at = coalesce(handed_at, now()), cue_at = case when from_agent then now() end");

/** Unacknowledged entries, oldest first. They are noted as handed over, and stay pending. */
export async function readInbox(tx: Tx, readerId: string, query: InboxQuery): Promise<Page<Entry>> {
  const awake = sql`and not (select paused from participants where workspace_id = ${tx.workspaceId} and id = ${readerId})`;
  const rows = await tx.rows<Positioned<Entry>>(sql`
    select e.id as position, ${ENTRY_VIEW} as item from inbox_entries e
    where ${pending(tx, readerId, query)} and e.id > ${query.cursor ?? 0} ${query.live ? awake : sql``}
    order by e.id limit ${query.limit + 1}`);
  const page = toPage(rows, query.limit);
  if (page.items.length > 0) await markHanded(tx, readerId, sql`id = any(${list(page.items.map(({ id }) => id))})`);
  return page;
}

export async function countPending(tx: Tx, readerId: string, query: InboxQuery): Promise<number> {
  const rows = await tx.rows<{ count: number }>(
    sql`select count(*) from inbox_entries e where ${pending(tx, readerId, query)}`,
  );
  return one(rows).count;
}

/** For messages that reached a waiting reader some other way than through its inbox. */
export async function markMessagesHanded(tx: Tx, readerId: string, messages: { id: string }[]): Promise<void> {
  if (messages.length > 0) await markHanded(tx, readerId, sql`item_id = any(${list(messages.map(({ id }) => id))})`);
}

/** For a page of a followed thread or channel, oldest first. It can be read a moment before its entries are written. */
export async function markFollowed(tx: Tx, readerId: string, messages: { id: string }[]): Promise<void> {
  const newest = messages.at(-1);
  if (newest) await ensureFannedOut(tx, newest.id);
  await markMessagesHanded(tx, readerId, messages);
}

/** Ends the entries' ladders at the live rung. They stay pending. */
export async function confirm(tx: Tx, readerId: string, ids: string[]): Promise<number> {
  await requireOwnEntries(tx, readerId, ids);
  const confirmed = await tx.rows<Settled>(sql`
    update inbox_entries e set confirmed_at = now(), ${HANDED}
    where workspace_id = ${tx.workspaceId} and recipient_id = ${readerId} and id = any(${list(ids)}) and confirmed_at is null
    returning ${SETTLED}, nextval('tally_live')`);
  await wakeLadders(tx, confirmed);
  return confirmed.length;
}

/** Takes entries out of the inbox for good. Acknowledging one again does nothing and counts for nothing. */
export async function ack(tx: Tx, reader: Actor, ids: string[]): Promise<number> {
  await requireOwnEntries(tx, reader.id, ids);
  const count = await ackWhere(tx, reader.id, sql`id = any(${list(ids)})`);
  if (count > 0) await recordAudit(tx, reader, "inbox.ack", reader.id, { count });
  return count;
}

export async function markRead(tx: Tx, reader: Actor, typedChannel: string): Promise<number> {
  const channel = await accessChannel(tx, typedChannel);
  const count = await ackWhere(tx, reader.id, sql`channel_id = ${channel.id}`);
  if (count > 0) await recordAudit(tx, reader, "inbox.mark_read", channel.name, { count });
  return count;
}

interface Settled extends Item {
  awaited: boolean;
}

const SETTLED = sql.raw(`kind, item_id as id, webhook_reached_at is null
  and (urgent or exists (select from webhooks w where w.workspace_id = e.workspace_id and w.participant_id = e.recipient_id))
  and exists (select from outbox o where o.workspace_id = e.workspace_id and o.ladder_of = e.item_id and started_at is not null)
  as awaited`);

async function ackWhere(tx: Tx, readerId: string, chosen: SQL): Promise<number> {
  const { count, awaited } = one(
    await tx.rows<{ count: number; awaited: Settled[] | null }>(sql`
      with acked as (
        update inbox_entries e set acked_at = now(), ${HANDED}
        where workspace_id = ${tx.workspaceId} and recipient_id = ${readerId} and acked_at is null and ${chosen}
        returning ${SETTLED})
      select count(*), json_agg(acked) filter (where awaited) as awaited from acked`),
  );
  await wakeLadders(tx, awaited ?? []);
  return count;
}

/** A ladder that waits for one of these entries may be asleep for hours. */
async function wakeLadders(tx: Tx, entries: Settled[]): Promise<void> {
  const sleeping = entries.filter(({ awaited }) => awaited);
  await Promise.all(
    sleeping.map(({ kind, id }) => enqueue(tx, { kind: "settle", item: { kind, id }, workspaceId: tx.workspaceId })),
  );
}

/** Skips rows that are locked or were just noted, so that polling neither waits nor writes. */
async function markHanded(tx: Tx, readerId: string, chosen: SQL): Promise<void> {
  await tx.rows(sql`
    update inbox_entries set ${HANDED}
    where workspace_id = ${tx.workspaceId} and recipient_id = ${readerId} and id = any(array(
      select id from inbox_entries
      where workspace_id = ${tx.workspaceId} and recipient_id = ${readerId} and ${chosen}
        and (handed_at is null or cue_at < now() - interval '10 seconds')
      for no key update skip locked))`);
}

async function requireOwnEntries(tx: Tx, readerId: string, ids: string[]): Promise<void> {
  const strangers = await tx.rows<{ id: number }>(sql`
    select wanted as id from unnest(${list(ids)}::bigint[]) wanted
    where not exists (
      select from inbox_entries where workspace_id = ${tx.workspaceId} and recipient_id = ${readerId} and id = wanted)
    limit 10`);
  if (strangers.length === 0) return;
  throw new ConstellationError(
    "not_found",
    `Your inbox has no entry ${strangers.map(({ id }) => id).join(", ")}. Nothing was changed. Use the ids that the inbox lists.`,
  );
}

function pending(tx: Tx, readerId: string, { channelId, onlyForMe }: InboxQuery): SQL {
  return sql`e.workspace_id = ${tx.workspaceId} and e.recipient_id = ${readerId} and e.acked_at is null
    ${channelId ? sql`and e.channel_id = ${channelId}` : sql``} ${onlyForMe ? sql`and (e.addressed or e.urgent)` : sql``}`;
}
