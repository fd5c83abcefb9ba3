import { type SQL, sql } from "drizzle-orm";
import type { Page, PageQuery } from "../domain/schemas/common.js";
import type { Message } from "../domain/schemas/messages.js";
import type { Actor } from "./actor.js";
import { channelIdFilter } from "./channels.js";
import type { Tx } from "./database.js";
import { NEWEST, type Positioned, toPage } from "./paging.js";
import { MESSAGE_VIEW } from "./views.js";

export interface QuestionQuery extends PageQuery {
  channel?: string;
  for?: "me" | "mine";
}

/** Outstanding questions, newest first. `answers` in the domain applies the same rule to a single reply. */
export async function listQuestions(tx: Tx, reader: Actor, query: QuestionQuery): Promise<Page<Message>> {
  const channelId = await channelIdFilter(tx, query.channel);
  const rows = await tx.rows<Positioned<Message>>(sql`
    select m.position, ${MESSAGE_VIEW} as item from messages m
    where m.workspace_id = ${tx.workspaceId} and m.awaiting_reply and m.retracted_at is null
      and m.position < ${query.cursor ?? NEWEST}
      ${channelId ? sql`and m.channel_id = ${channelId}` : sql``}
      ${query.for ? sql`and ${isPutTo(tx, reader, query.for)}` : sql``}
      -- Not NOT EXISTS, which Postgres turns into a join that reads every message before it gives the first row.
      and (
        select 1 from messages reply
        where reply.workspace_id = m.workspace_id and reply.thread_id = m.thread_id and reply.seq > m.seq
          and reply.author_id <> m.author_id and not reply.awaiting_reply
          and (m.mention_ids = '{}' or not reply.from_agent or reply.author_id = any(m.mention_ids))
        limit 1) is null
    order by m.position desc limit ${query.limit + 1}`);
  return toPage(rows, query.limit);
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
