import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { P_READS_C } from "../channels/readable.js";
import { Int, list, records, type Statement, Text, Texts, type Tx } from "../database/queries.js";
import { nameOf } from "../members/views.js";
import { own } from "./rows.js";

// What a task's thread means for its state. All expect the tasks' lock, which every reply there takes.

const Correction = z.object({ id: Text, seq: Int, author: Text, text: Text });
export type Correction = z.infer<typeof Correction>;

/**
 * The people's replies that the holder has not been given, oldest first. An answer that it waited for and got is not
 * among them. With the key of a refused report, those that the refusal gave.
 */
export function listCorrections(tx: Tx, id: string, keyHash: string | null): Statement<Correction[]> {
  return tx.all(
    Correction,
    sql`select m.id, m.seq, ${nameOf("m.author_id")} as author, m.text
      from tasks t join messages m on m.workspace_id = t.workspace_id and m.thread_id = t.id
      where ${own(tx)} and t.id = ${id} and not m.from_agent and m.author_id <> t.holder_id and m.retracted_at is null
        and m.seq > case when t.refusal->>'key' = ${keyHash} then (t.refusal->>'after')::bigint else t.told_seq end
        and (t.listens_to is null or m.author_id = any(t.listens_to))
        and not (
          exists (select from messages q where q.workspace_id = m.workspace_id and q.thread_id = m.thread_id and q.seq < m.seq
            and q.awaiting_reply and q.author_id = t.holder_id and answers(m, q))
          and exists (select from inbox_entries
            where workspace_id = m.workspace_id and item_id = m.id and recipient_id = t.holder_id and handed_at is not null))
      order by m.seq`,
  );
}

export function markTold(tx: Tx, id: string, replies: Correction[], keyHash: string | null): Statement<unknown> {
  const refusal = { key: keyHash, after: (replies[0]?.seq ?? 0) - 1 };
  return tx.run(sql`
    update tasks t set told_seq = ${replies.at(-1)?.seq}, refusal = ${JSON.stringify(refusal)} where ${own(tx)} and id = ${id}`);
}

/** Makes the messages of new tasks into approvals that are put to this person. */
export function makeApprovals(tx: Tx, ids: string[], personId: string): Statement<unknown> {
  return tx.run(sql`
    with asked as (
      update messages set awaiting_reply = true, approval = 'true', mention_ids = array_remove(mention_ids, ${personId}) || ${personId}::text
      where workspace_id = ${tx.workspaceId} and id = any(${list(ids)}) returning workspace_id, position, id, thread_id)
    insert into question_shortlist (workspace_id, position, message_id, thread_id) select * from asked`);
}

const Orphan = z.object({
  messageId: Text,
  channelId: Text,
  /** Those who can still read it of: the job's author, the person behind the task's author, the one behind the asker. */
  personIds: Texts,
});

/** What tasks wait on and nobody is left to answer, for these tasks or in these channels. A job's agents answer nothing. */
export function listOrphanedQuestions(
  tx: Tx,
  among: { taskIds: string[] } | { channelIds: string[] },
): Statement<z.infer<typeof Orphan>[]> {
  const chosen =
    "taskIds" in among ? sql`t.id = any(${list(among.taskIds)})` : sql`t.channel_id = any(${list(among.channelIds)})`;
  const personBehind = (id: string): SQL =>
    sql.raw(`(select coalesce(owner_id, id) from participants where workspace_id = t.workspace_id and id = ${id})`);
  const isThere = sql`p.workspace_id = t.workspace_id and p.removed_at is null and ${P_READS_C}`;
  return tx.all(
    Orphan,
    sql`select q.id as "messageId", c.id as "channelId", array(
          select p.id from unnest(array[
            (select author_id from jobs where workspace_id = t.workspace_id and id = t.job_id),
            ${personBehind("t.author_id")}, ${personBehind("q.author_id")}]) with ordinality heir (id, rank)
          join participants p on p.id = heir.id and ${isThere} order by rank) as "personIds"
      from tasks t
      join messages q on q.workspace_id = t.workspace_id and q.id = t.question_id
      join channels c on c.workspace_id = t.workspace_id and c.id = t.channel_id
      where ${own(tx)} and t.state = 'waiting' and ${chosen} and not exists (
        select from participants p
        where p.id = any(case when q.mention_ids = '{}' then array_remove(q.only_ids, q.author_id) else q.mention_ids end)
          and ${isThere} and p.job_id is null and (p.kind = 'person' or (q.approval is null and t.job_id is null)))`,
  );
}

export function putQuestionsTo(tx: Tx, heirs: { messageId: string; recipientId: string }[]): Statement<unknown> {
  return tx.run(sql`
    update messages m set mention_ids = mention_ids || heir."recipientId"
    from ${records(heirs, "heir", `"messageId" text, "recipientId" text`)}
    where m.workspace_id = ${tx.workspaceId} and m.id = heir."messageId"`);
}

/** Those of these participants who may read the channel. */
export function filterReaders(tx: Tx, ids: string[], channelId: string): Statement<string[]> {
  return tx.all(
    Text,
    sql`select p.id from participants p join channels c on c.workspace_id = p.workspace_id and c.id = ${channelId}
      where p.workspace_id = ${tx.workspaceId} and p.id = any(${list(ids)}) and ${P_READS_C}`,
  );
}
