import { sql } from "drizzle-orm";
import { z } from "zod";
import { announce } from "../database/events.js";
import { lockInboxes } from "../database/locks.js";
import { Int, inOrder, list, type Statement, Text, Texts, type Tx } from "../database/queries.js";

/** Whether the message aliased `m` calls for the recipient aliased `member`. */
export const ADDRESSES = sql.raw(`(member.participant_id = any(coalesce(m.only_ids, m.mention_ids || m.writer_ids))
  or (m.only_ids is null and m.awaiting_reply and m.mention_ids = '{}'))`);

/** Joins the message aliased `m` to those, aliased `member`, whose inboxes it goes to. */
export const RECIPIENTS = sql.raw(`lateral (
    select participant_id from memberships
    where workspace_id = m.workspace_id and channel_id = m.channel_id
      and receive <> 'none' and participant_id <> m.author_id and not (m.people_only and is_agent)
      and ((receive = 'all' and m.only_ids is null) or participant_id = any(coalesce(m.only_ids, m.mention_ids || m.writer_ids)))
    union all select unnest(m.outsider_ids)
  ) member on true`);

/**
 * Writes every message past each channel's mark into its recipients' inboxes, in order, and moves the mark.
 * Safe to call at any time from anywhere: each entry is written once.
 */
export async function fanOut(tx: Tx, ...channelIds: string[]): Promise<void> {
  const [, moves] = await inOrder(lockInboxes(tx), writeEntries(tx, [...new Set(channelIds)]));
  await announce(tx, ...moves.map(({ id, seq, recipientIds }) => ({ channel: { id, seq }, inboxes: recipientIds })));
}

/** Like `fanOut`, but takes no lock when the message is already delivered. */
export async function ensureFannedOut(tx: Tx, messageId: string): Promise<void> {
  const behind = await tx.first(
    Text,
    sql`select m.channel_id
      from messages m join fan_out_marks mark on mark.workspace_id = m.workspace_id and mark.channel_id = m.channel_id
      where m.workspace_id = ${tx.workspaceId} and m.id = ${messageId} and mark.seq < m.seq`,
  );
  if (behind) await fanOut(tx, behind);
}

const Moved = z.object({ id: Text, seq: Int, recipientIds: Texts });

function writeEntries(tx: Tx, channelIds: string[]): Statement<z.infer<typeof Moved>[]> {
  return tx.all(
    Moved,
    sql`with due as materialized (
        select m.* from unnest(${list(channelIds)}::text[]) wanted, lateral (
          select workspace_id, id, position, channel_id, seq, thread_id, author_id, from_agent, urgent, awaiting_reply,
            mention_ids, writer_ids, only_ids, outsider_ids, people_only
          from messages
          where workspace_id = ${tx.workspaceId} and channel_id = wanted
            and seq > (select seq from fan_out_marks where workspace_id = ${tx.workspaceId} and channel_id = wanted)
          offset 0) m
      ), written as (
        insert into inbox_entries (workspace_id, recipient_id, kind, item_id, channel_id, message_position, from_agent,
          urgent, mentioned, addressed, cue_at)
        select m.workspace_id, member.participant_id, 'message', m.id, m.channel_id, m.position, m.from_agent, m.urgent,
          member.participant_id = any(m.mention_ids),
          ${ADDRESSES},
          -- An agent that opens a thread with a mention is a cause whether or not it is read.
          case when m.from_agent and m.id = m.thread_id and member.participant_id = any(m.mention_ids) then now() end
        from due m join ${RECIPIENTS}
        order by m.position
        returning channel_id, recipient_id
      )
      update fan_out_marks mark set seq = (select max(seq) from due where channel_id = mark.channel_id)
      where workspace_id = ${tx.workspaceId} and channel_id = any(array(select distinct channel_id from due))
      returning channel_id as id, seq,
        array(select distinct recipient_id from written where channel_id = mark.channel_id) as "recipientIds"`,
  );
}
