import { type SQL, sql } from "drizzle-orm";
import type { Actor } from "../../domain/actor.js";
import type { Page, PageQuery } from "../../domain/schemas/common.js";
import { Message } from "../../domain/schemas/messages.js";
import { readableChannelIds } from "../channels/readable.js";
import { NEWEST, readPage } from "../database/paging.js";
import { type Statement, type Tx, when } from "../database/queries.js";
import { MESSAGE_VIEW } from "./views.js";

export interface QuestionQuery extends PageQuery {
  channelId?: string;
  for?: "me" | "mine";
}

/** Outstanding questions, newest first. `answers` in the domain applies the same rule to a single reply. */
export function listQuestions(tx: Tx, reader: Actor, query: QuestionQuery): Statement<Page<Message>> {
  const { channelId, cursor = NEWEST, limit } = query;
  const open = sql`
    select m.position, ${MESSAGE_VIEW} as item from messages m
    where m.workspace_id = ${tx.workspaceId} and m.awaiting_reply and m.retracted_at is null and m.position < ${cursor}
      and m.channel_id = any(${readableChannelIds(reader)}) ${when(channelId, sql`and m.channel_id = ${channelId}`)}
      ${query.for ? sql`and ${isPutTo(tx, reader, query.for)}` : sql``}
      -- Not NOT EXISTS, which Postgres turns into a join that reads every message before it gives the first row.
      and (
        select 1 from messages reply
        where reply.workspace_id = m.workspace_id and reply.thread_id = m.thread_id and reply.seq > m.seq
          and reply.author_id <> m.author_id and not reply.awaiting_reply
          and (m.mention_ids = '{}' or not reply.from_agent or reply.author_id = any(m.mention_ids))
        limit 1) is null
    order by m.position desc limit ${limit + 1}`;
  return readPage(tx, Message, limit, open);
}

/** A question is put to those it mentions or, if it mentions nobody, to the members who would receive it. */
function isPutTo(tx: Tx, reader: Actor, whom: "me" | "mine"): SQL {
  const ids =
    whom === "me"
      ? sql`array[${reader.id}::text]`
      : sql`array(select id from participants
          where workspace_id = ${tx.workspaceId} and ${reader.id} in (id, owner_id) and removed_at is null)`;
  return sql`(m.mention_ids && ${ids} or (m.mention_ids = '{}' and exists (
    select from memberships
    where workspace_id = m.workspace_id and channel_id = m.channel_id and participant_id = any(${ids})
      and participant_id <> m.author_id and (receive = 'all' or participant_id = any(m.writer_ids)))))`;
}
