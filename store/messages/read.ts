import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "../../domain/actor.js";
import type { Page, PageQuery } from "../../domain/schemas/common.js";
import { ChannelActivity } from "../../domain/schemas/digest.js";
import { Message } from "../../domain/schemas/messages.js";
import { CHANNEL_ROW, ChannelRow } from "../channels/channels.js";
import { isReadable, mayRead, mergedReadAs, readableChannelIds } from "../channels/readable.js";
import { mergedRead } from "../database/merging.js";
import { NEWEST, readPage } from "../database/paging.js";
import { Flag, fixed, Int, list, one, type Statement, Text, type Tx, when } from "../database/queries.js";
import { nameOf } from "../members/views.js";
import { MESSAGE_VIEW } from "./views.js";

const MessageRef = z.object({
  id: Text,
  threadId: Text,
  inTask: Flag,
  authorId: Text,
  authorOwnerId: Text.nullable(),
  channel: ChannelRow,
});
export type MessageRef = z.infer<typeof MessageRef>;

const refs = mergedReadAs(
  MessageRef,
  "id text",
  ({ readable }) => sql`
    select m.id, m.thread_id as "threadId", m.in_task as "inTask", m.author_id as "authorId", ${CHANNEL_ROW} as channel,
      (select owner_id from participants where workspace_id = m.workspace_id and id = m.author_id) as "authorOwnerId"
    from messages m join channels c on c.workspace_id = m.workspace_id and c.id = m.channel_id
    where m.workspace_id = current_workspace() and m.id = w.id and ${readable}`,
);

export function findMessage(tx: Tx, reader: Actor, id: string): Statement<MessageRef | undefined> {
  return refs(tx, reader, { id }).map(([found]) => found);
}

const views = mergedRead(
  Message,
  "id text",
  fixed`select ${MESSAGE_VIEW} from messages m where m.workspace_id = current_workspace() and m.id = w.id`,
);

export function readMessage(tx: Tx, id: string): Statement<Message> {
  return views(tx, { id }).map(one);
}

/** Those of these messages that the reader may read. */
export function readMessages(tx: Tx, reader: Actor, ids: string[]): Statement<Message[]> {
  return tx.all(
    Message,
    sql`select ${MESSAGE_VIEW} from messages m where m.workspace_id = ${tx.workspaceId} and m.id = any(${list(ids)})
      and ${mayRead(reader, "m.channel_id")} order by m.position`,
  );
}

/** Oldest first; the cursor is a `seq`. */
export function readThread(tx: Tx, threadId: string, { cursor = 0, limit }: PageQuery): Statement<Page<Message>> {
  const query = sql`
    select m.seq as position, ${MESSAGE_VIEW} as item from messages m
    where m.workspace_id = ${tx.workspaceId} and m.thread_id = ${threadId} and m.seq > ${cursor}
    order by m.seq limit ${limit + 1}`;
  return readPage(tx, Message, limit, query);
}

const ThreadExcerpt = z.object({ messages: z.array(Message), total: Int });

/** A thread's first message, its `latest` ones and those named, in order, and how many it has in all. */
export function readThreadExcerpt(
  tx: Tx,
  threadId: string,
  ids: string[],
  latest: number,
): Statement<z.infer<typeof ThreadExcerpt>> {
  const inThread = sql`from messages where workspace_id = ${tx.workspaceId} and thread_id = ${threadId}`;
  return tx.one(
    ThreadExcerpt,
    sql`select json_agg(${MESSAGE_VIEW} order by m.seq) as messages, (select count(*) ${inThread}) as total
      from messages m
      where m.workspace_id = ${tx.workspaceId} and m.id = any(${list([threadId, ...ids])}::text[]
        || array(select id ${inThread} order by seq desc limit ${latest}))`,
  );
}

/** A channel's messages, replies included; the cursor is a `seq`. */
export function readHistory(
  tx: Tx,
  channelId: string,
  { cursor, limit, since }: PageQuery & { since?: string },
  first: "newest" | "oldest",
): Statement<Page<Message>> {
  const range =
    first === "newest"
      ? sql`m.seq < ${cursor ?? NEWEST} order by m.seq desc`
      : sql`m.seq > ${cursor ?? 0} order by m.seq`;
  const query = sql`
    select m.seq as position, ${MESSAGE_VIEW} as item from messages m
    where m.workspace_id = ${tx.workspaceId} and m.channel_id = ${channelId}
      ${since ? sql`and m.seq > ${lastSeqBefore(tx, sql`${channelId}`, since)}` : sql``} and ${range} limit ${limit + 1}`;
  return readPage(tx, Message, limit, query);
}

/** A channel's messages are in the order of their times, so this walks back over the later ones only. */
function lastSeqBefore(tx: Tx, channelId: SQL, time: string): SQL {
  return sql`coalesce((select seq from messages
    where workspace_id = ${tx.workspaceId} and channel_id = ${channelId} and created_at < ${time} order by seq desc limit 1), 0)`;
}

export function sumChannels(tx: Tx, reader: Actor, since: string, channelId?: string): Statement<ChannelActivity[]> {
  return tx.all(
    ChannelActivity,
    sql`select c.name, sum(w.messages)::int as messages, sum(w.threads)::int as threads,
        (array_agg(${nameOf("w.author_id")} order by w.messages desc, ${nameOf("w.author_id")}))[1:5] as writers
      from channels c, lateral (
        select author_id, count(*) as messages, count(*) filter (where m.id = m.thread_id) as threads from messages m
        where workspace_id = c.workspace_id and channel_id = c.id and seq > ${lastSeqBefore(tx, sql`c.id`, since)}
        group by author_id) w
      where c.workspace_id = ${tx.workspaceId} and ${isReadable(reader)} ${when(channelId, sql`and c.id = ${channelId}`)}
      group by c.name order by 2 desc, 1`,
  );
}

export interface Search extends PageQuery {
  terms: string[];
  channelId?: string;
  authorId?: string;
}

/** Messages that hold every term, newest first. */
export function searchMessages(tx: Tx, reader: Actor, search: Search): Statement<Page<Message>> {
  const { terms, channelId, authorId = null, cursor = NEWEST, limit } = search;
  const channelIds = channelId ? list([channelId]) : readableChannelIds(reader);
  const query = sql`
    select found.position,
      (select ${MESSAGE_VIEW} from messages m where m.workspace_id = ${tx.workspaceId} and m.id = found.id) as item
    from search_messages(${list(terms)}, ${channelIds}, ${authorId}, ${cursor}, ${limit + 1}) found
    order by found.position desc`;
  return readPage(tx, Message, limit, query);
}
