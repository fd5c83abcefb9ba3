import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "../../domain/actor.js";
import type { Page, PageQuery } from "../../domain/schemas/common.js";
import { Approval, Message } from "../../domain/schemas/messages.js";
import { readableChannelIds } from "../channels/readable.js";
import { mergedWrite } from "../database/merging.js";
import { NEWEST, readPage } from "../database/paging.js";
import { Flag, Int, type Statement, Text, Texts, type Tx, when } from "../database/queries.js";
import { nameOf } from "../members/views.js";
import { MESSAGE_VIEW } from "./views.js";

// Which reply answers which question is the SQL function `answers`, in the migrations.

/** The first reply that answers the question aliased `q`. */
const ANSWER = sql.raw(`from messages m
  where m.workspace_id = q.workspace_id and m.thread_id = q.thread_id and m.seq > q.seq and answers(m, q) order by m.seq limit 1`);

// Not NOT EXISTS, which Postgres turns into a join that reads every message before it gives the first row.
const IS_OPEN = sql`(q.retracted_at is null and (select 1 ${ANSWER}) is null)`;

export interface QuestionQuery extends PageQuery {
  channelId?: string;
  for?: "me" | "mine";
  /** Only approvals, or none of them. */
  approvals?: boolean;
}

/** Outstanding questions, newest first. Each one on the shortlist is checked against its thread. */
export function listQuestions(tx: Tx, reader: Actor, query: QuestionQuery): Statement<Page<Message>> {
  const { channelId, cursor = NEWEST, limit } = query;
  const open = sql`
    select s.position, (select ${MESSAGE_VIEW} from messages m where m.workspace_id = s.workspace_id and m.id = s.message_id) as item
    from question_shortlist s
    where s.workspace_id = ${tx.workspaceId} and s.position < ${cursor} and (
      select true from messages q where q.workspace_id = s.workspace_id and q.id = s.message_id
        and q.channel_id = any(${readableChannelIds(reader)}) ${when(channelId, sql`and q.channel_id = ${channelId}`)}
        ${when(query.approvals !== undefined, sql`and (q.approval is not null) = ${query.approvals}`)}
        ${query.for ? sql`and ${isPutTo(tx, reader, query.for)}` : sql``} and ${IS_OPEN})
    order by s.position desc limit ${limit + 1}`;
  return readPage(tx, Message, limit, open);
}

export function findAnswer(tx: Tx, questionId: string): Statement<Message | undefined> {
  return tx.first(
    Message,
    sql`select answer from messages q, lateral (select ${MESSAGE_VIEW} as answer ${ANSWER}) found
      where q.workspace_id = ${tx.workspaceId} and q.id = ${questionId} and q.awaiting_reply`,
  );
}

const AskedApproval = z.object({
  id: Text,
  authorId: Text,
  author: Text,
  mentionIds: Texts,
  approval: Approval,
  open: Flag,
});
export type AskedApproval = z.infer<typeof AskedApproval>;

const ASKED = sql`id, author_id as "authorId", ${nameOf("q.author_id")} as author, mention_ids as "mentionIds", approval`;

export function listApprovals(tx: Tx, threadId: string): Statement<AskedApproval[]> {
  return tx.all(
    AskedApproval,
    sql`select ${ASKED}, ${IS_OPEN} as open from messages q
      where workspace_id = ${tx.workspaceId} and thread_id = ${threadId} and awaiting_reply and approval is not null order by seq`,
  );
}

const OpenQuestion = AskedApproval.omit({ open: true }).extend({ seq: Int, approval: Approval.nullable() });
export type OpenQuestion = z.infer<typeof OpenQuestion>;

/** A thread's questions and approvals that still wait, oldest first. The channel's lock keeps them so. */
export function listOpenQuestions(tx: Tx, threadId: string): Statement<OpenQuestion[]> {
  return tx.all(
    OpenQuestion,
    sql`select ${ASKED}, seq from messages q
      where workspace_id = ${tx.workspaceId} and thread_id = ${threadId} and awaiting_reply and ${IS_OPEN} order by seq`,
  );
}

/**
 * Makes a reply that was just stored one to `namedId`, if that is someone else's question. A thread's first message also
 * stands for the whole thread, so it counts only when it is open and the reply would answer it anyway.
 */
export function pinToQuestion(tx: Tx, replyId: string, namedId: string): Statement<unknown> {
  return tx.run(sql`
    update messages m set reply_to = q.id from messages q
    where m.workspace_id = ${tx.workspaceId} and m.id = ${replyId} and q.workspace_id = m.workspace_id and q.id = ${namedId}
      and q.awaiting_reply and q.author_id <> m.author_id
      and (q.id <> q.thread_id or (answers(m, q)
        and exists (select from question_shortlist where workspace_id = q.workspace_id and position = q.position)))`);
}

const listed = mergedWrite(
  `position bigint, "questionId" text, "threadId" text`,
  (w, tx) => sql`
    insert into question_shortlist (workspace_id, position, message_id, thread_id)
    select ${tx.workspaceId}, position, "questionId", "threadId" from ${w}`,
);

export function shortlist(tx: Tx, questionId: string, threadId: string, position: number): Statement<unknown> {
  return listed(tx, { questionId, threadId, position });
}

const struck = mergedWrite(
  `"replyId" text, "threadId" text`,
  (w, tx) => sql`
    delete from question_shortlist where workspace_id = ${tx.workspaceId} and position = any(array(
      select answered.position from ${w}, lateral (
        select position from question_shortlist s where workspace_id = ${tx.workspaceId} and thread_id = w."threadId" and answers(
          (select m from messages m where workspace_id = s.workspace_id and id = w."replyId"),
          (select q from messages q where workspace_id = s.workspace_id and id = s.message_id)) offset 0) answered))`,
);

/** Takes the questions that this reply answers off the shortlist. */
export function strikeAnswered(tx: Tx, replyId: string, threadId: string): Statement<unknown> {
  return struck(tx, { replyId, threadId });
}

/** Makes a thread's part of the shortlist again from its messages. Expects the channel's lock. */
export async function rebuildShortlist(tx: Tx, threadId: string): Promise<void> {
  await tx.run(sql`delete from question_shortlist where workspace_id = ${tx.workspaceId} and thread_id = ${threadId}`);
  await tx.run(sql`
    insert into question_shortlist (workspace_id, position, message_id, thread_id)
    select workspace_id, position, id, thread_id from messages q
    where workspace_id = ${tx.workspaceId} and thread_id = ${threadId} and awaiting_reply and ${IS_OPEN}`);
}

/** A question is put to those it mentions or, if it mentions nobody, to the members who would receive it. */
function isPutTo(tx: Tx, reader: Actor, whom: "me" | "mine"): SQL {
  const ids =
    whom === "me"
      ? sql`array[${reader.id}::text]`
      : sql`array(select id from participants
          where workspace_id = ${tx.workspaceId} and ${reader.id} in (id, owner_id) and removed_at is null)`;
  return sql`(q.mention_ids && ${ids} or (q.mention_ids = '{}' and exists (
    select from memberships
    where workspace_id = q.workspace_id and channel_id = q.channel_id and participant_id = any(${ids})
      and participant_id <> q.author_id
      and ((receive = 'all' and q.only_ids is null) or participant_id = any(coalesce(q.only_ids, q.writer_ids))))))`;
}
