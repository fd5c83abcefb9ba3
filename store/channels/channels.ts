import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "../../domain/actor.js";
import type { Redacted } from "../../domain/ingest.js";
import { Channel } from "../../domain/schemas/channels.js";
import type { Page, PageQuery } from "../../domain/schemas/common.js";
import { FOR_UPDATE, forUpdate, lockTasks, noteUpdate } from "../database/locks.js";
import { mergedRead } from "../database/merging.js";
import { readPage } from "../database/paging.js";
import {
  Flag,
  fixed,
  Int,
  inOrder,
  isoTime,
  list,
  one,
  type Statement,
  Text,
  Texts,
  type Tx,
} from "../database/queries.js";
import { COUNTED } from "../inbox/views.js";
import { namesOf } from "../members/views.js";
import { channels } from "../schema/conversation.js";
import { isKnown, isReadable, mergedReadAs } from "./readable.js";

export const ChannelRow = z.object({
  id: Text,
  name: Text,
  kind: z.enum(channels.kind.enumValues),
  directIds: Texts.nullable(),
  createdBy: Text.nullable(),
  archived: Flag,
  lastSeq: Int,
});
export type ChannelRow = z.infer<typeof ChannelRow>;

/** The channel aliased `c`, as a `ChannelRow`. */
export const CHANNEL_ROW =
  sql.raw(`json_build_object('id', c.id, 'name', c.name, 'kind', c.kind, 'directIds', c.direct_ids,
  'createdBy', c.created_by, 'archived', c.archived_at is not null, 'lastSeq', c.last_seq)`);

/** "known" takes in what an admin may know of but not read. */
export type Reach = "readable" | "known";

const named = (within: SQL): SQL =>
  sql`select ${CHANNEL_ROW} from channels c where c.workspace_id = current_workspace() and c.name = w.name and ${within}`;

const readableNamed = mergedReadAs(ChannelRow, "name text", ({ readable }) => named(readable));

export function findChannel(tx: Tx, actor: Actor, name: string, reach: Reach): Statement<ChannelRow | undefined> {
  const found =
    reach === "known"
      ? mergedRead(ChannelRow, "name text", named(isKnown(actor)))(tx, { name })
      : readableNamed(tx, actor, { name });
  return found.map(([channel]) => channel);
}

export function readableChannelNames(tx: Tx, actor: Actor): Statement<string[]> {
  return tx.all(
    Text,
    sql`select name from channels c where workspace_id = ${tx.workspaceId} and kind <> 'direct' and ${isReadable(actor)}`,
  );
}

const locked = mergedRead(
  ChannelRow,
  "id text",
  fixed`select ${CHANNEL_ROW} from channels c where workspace_id = current_workspace() and id = w.id ${FOR_UPDATE}`,
);

/** Holds the channel's senders off. */
export function lockChannel(tx: Tx, id: string): Statement<ChannelRow> {
  noteUpdate(tx, "channel", [id]);
  return locked(tx, { id }).map(one);
}

/** The same for any number, in id order. More than one takes the tasks' lock first. */
export async function lockChannels(tx: Tx, ids: string[]): Promise<ChannelRow[]> {
  const [, channels] = await inOrder(
    new Set(ids).size > 1 ? lockTasks(tx) : undefined,
    tx.all(
      ChannelRow,
      sql`select ${CHANNEL_ROW} from channels c where workspace_id = ${tx.workspaceId} and id = any(${list(ids)})
        order by id ${forUpdate(tx, "channel", ids)}`,
    ),
  );
  return channels;
}

export interface ChannelFields extends Pick<ChannelRow, "id" | "kind" | "createdBy"> {
  name: Redacted;
  topic?: Redacted;
  directIds?: string[];
}

/** Nothing if there is one of that name, or a direct conversation of those participants. */
export function insertChannel(tx: Tx, fields: ChannelFields): Statement<ChannelRow | undefined> {
  const { id, name, topic, kind, directIds, createdBy } = fields;
  return tx.first(
    ChannelRow,
    sql`with c as (
        insert into channels (workspace_id, id, name, topic, kind, direct_ids, created_by)
        values (${tx.workspaceId}, ${id}, ${name}, ${topic || null}, ${kind}, ${list(directIds ?? null)}, ${createdBy})
        on conflict do nothing returning *
      ), mark as (insert into fan_out_marks (workspace_id, channel_id) select workspace_id, id from c)
      select ${CHANNEL_ROW} from c`,
  );
}

export function findDirect(tx: Tx, directIds: string[]): Statement<ChannelRow> {
  return tx.one(
    ChannelRow,
    sql`select ${CHANNEL_ROW} from channels c
      where workspace_id = ${tx.workspaceId} and direct_ids = ${list(directIds)} and archived_at is null`,
  );
}

export function setTopic(tx: Tx, id: string, topic: Redacted): Statement<unknown> {
  noteUpdate(tx, "channel", [id]);
  return tx.run(
    sql`update channels set topic = ${topic || null} where workspace_id = ${tx.workspaceId} and id = ${id}`,
  );
}

export function setArchived(tx: Tx, id: string, archived: boolean): Statement<unknown> {
  noteUpdate(tx, "channel", [id]);
  return tx.run(sql`
    update channels set archived_at = case when ${archived} then now() end
    where workspace_id = ${tx.workspaceId} and id = ${id}`);
}

/** The channel as `reader` sees it, with the membership and the pending entries of `memberId`. */
export function readChannel(tx: Tx, reader: Actor, id: string, memberId = reader.id): Statement<Channel> {
  return tx.one(Channel, sql`select ${channelView(reader)} ${fromChannels(tx, memberId)} and c.id = ${id}`);
}

export function listChannels(tx: Tx, reader: Actor, { cursor = 0, limit }: PageQuery): Statement<Page<Channel>> {
  const query = sql`select c.position, ${channelView(reader)} as item ${fromChannels(tx, reader.id)}
    and ${isKnown(reader)} and (c.kind <> 'direct' or c.last_seq > 0) and c.position > ${cursor}
    order by c.position limit ${limit + 1}`;
  return readPage(tx, Channel, limit, query);
}

function channelView(reader: Actor): SQL {
  return sql`jsonb_build_object('id', c.id, 'name', c.name, 'topic', case when ${isReadable(reader)} then c.topic end,
    'private', c.kind <> 'public', 'archived', c.archived_at is not null,
    'members', (select count(*) from memberships where workspace_id = c.workspace_id and channel_id = c.id and receive <> 'none'),
    'joined', own.receive is not null, 'receive', own.receive, 'pending', unread.pending,
    'createdAt', ${isoTime("c.created_at")})
    || jsonb_strip_nulls(jsonb_build_object('direct', case when c.kind = 'direct' then ${namesOf("c.direct_ids")} end,
      'removed', (select array_agg(name) from participants
        where workspace_id = c.workspace_id and id = any(c.direct_ids) and removed_at is not null)))`;
}

function fromChannels(tx: Tx, memberId: string): SQL {
  return sql`from channels c
    left join memberships own on own.workspace_id = c.workspace_id and own.channel_id = c.id
      and own.participant_id = ${memberId} and own.receive <> 'none'
    cross join lateral (
      select count(*) as pending from (
        select from inbox_entries e
        where workspace_id = c.workspace_id and recipient_id = ${memberId} and channel_id = c.id
          and kind = 'message' and acked_at is null ${COUNTED}) e
    ) unread
    where c.workspace_id = ${tx.workspaceId}`;
}

/** The names of those channels in the array `ids` that the reader may know of. */
export function knownChannelNames(reader: Actor, ids: string): SQL {
  return sql`array(select c.name from channels c
    where c.workspace_id = ${reader.workspaceId} and c.id = any(${sql.raw(ids)}) and ${isKnown(reader)} order by c.position)`;
}

export function readableAmong(tx: Tx, actor: Actor, ids: string[]): Statement<ChannelRow[]> {
  return tx.all(
    ChannelRow,
    sql`select ${CHANNEL_ROW} from channels c
      where workspace_id = ${tx.workspaceId} and id = any(${list(ids)}) and archived_at is null and ${isReadable(actor)}`,
  );
}

export function archivedChannelNames(tx: Tx): Statement<string[]> {
  return tx.all(
    Text,
    sql`select name from channels where workspace_id = ${tx.workspaceId} and archived_at is not null`,
  );
}
