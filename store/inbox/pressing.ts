import { type SQL, sql } from "drizzle-orm";
import { LIMITS } from "../../domain/limits.js";
import type { Entry } from "../../domain/schemas/inbox.js";
import { list, type Statement, Text, type Tx } from "../database/queries.js";
import { ENTRY_VIEW, EntryRow } from "./views.js";

/**
 * Whether the message of the entry `e` was retracted, answered or replied to, or its urgent notice stands in for it.
 * What its reader wrote for another message, or to another end, is no reply to it.
 */
const IS_DEALT_WITH = sql.raw(`(select q.retracted_at is not null
    or exists (select from messages m where m.workspace_id = q.workspace_id and m.thread_id = q.thread_id and m.seq > q.seq
      and ((q.awaiting_reply and answers(m, q)) or (m.author_id = e.recipient_id
        and coalesce(coalesce(m.verdict_on, m.reply_to) = q.id, q.seq <= m.answers_through, true))))
    or exists (select from notices n
      join inbox_entries told on told.workspace_id = n.workspace_id and told.item_id = n.id and told.recipient_id = n.recipient_id
      where n.workspace_id = e.workspace_id and n.recipient_id = e.recipient_id and n.key = 'urgent ' || q.id
        and (told.acked_at is not null or not e.mentioned))
  from messages q where q.workspace_id = e.workspace_id and q.id = e.item_id)`);

/** Whether what the notice of the entry `e` tells of is over. */
const IS_OVER = sql.raw(`(select exists (
      select from messages where workspace_id = n.workspace_id and id = n.message_id and retracted_at is not null)
    or case
      -- These are read from the stops and the tasks themselves.
      when n.reason in ('loop_cap', 'task_failed', 'task_stranded') then true
      when n.reason = 'urgent' then not exists (select from inbox_entries sent
        join participants agent on agent.workspace_id = sent.workspace_id and agent.id = sent.recipient_id
        where sent.workspace_id = n.workspace_id and sent.item_id = n.message_id and agent.owner_id = n.recipient_id
          and agent.removed_at is null and sent.owner_told_at is not null
          and coalesce(sent.confirmed_at, sent.webhook_reached_at, sent.acked_at) is null
          and not exists (select from messages where workspace_id = n.workspace_id and thread_id = n.thread_id
            and author_id = agent.id and created_at > sent.created_at))
      -- Nothing is left to mend for one who was removed.
      when named.id is null and n.facts->>'cause' is distinct from 'removed'
        and n.reason in ('turn_failed', 'budget', 'gave_up', 'webhook_disabled', 'agent_paused') then true
      when n.reason in ('turn_failed', 'budget', 'gave_up') or (n.reason = 'tool_broken' and n.message_id is not null)
        then exists (select from inbox_entries
          where workspace_id = n.workspace_id and item_id = n.message_id and recipient_id = named.id and acked_at is not null)
        or exists (select from messages where workspace_id = n.workspace_id and thread_id = n.thread_id
          and created_at > e.created_at and (author_id = named.id or named.id = any(mention_ids)))
      when n.reason = 'webhook_disabled' then exists (
        select from webhooks where workspace_id = n.workspace_id and participant_id = named.id and disabled_at is null)
      when n.reason = 'agent_paused' then not named.paused
      when n.reason in ('task_ready', 'task_overdue', 'task_not_allowed') then not exists (
        select from tasks where workspace_id = n.workspace_id and id = n.thread_id
          and (state = 'open' or (n.reason = 'task_overdue' and state in ('blocked', 'claimed', 'waiting', 'landing'))))
      else false end
  from notices n left join participants named on named.workspace_id = n.workspace_id and named.removed_at is null
    and named.id = coalesce(n.facts->>'namedId', (select id from participants where workspace_id = n.workspace_id
      and removed_at is null and name = coalesce(n.facts->>'agent', n.facts->>'participant')))
  where n.workspace_id = e.workspace_id and n.id = e.item_id)`);

/** The pending notices, urgent messages and mentions whose cause still stands. No flood of mentions hides a notice. */
export function pressingEntries(tx: Tx, readerId: string): SQL {
  const newest = (which: SQL, isGone: SQL): SQL => sql`(select * from (
      select * from inbox_entries where workspace_id = ${tx.workspaceId} and recipient_id = ${readerId} and acked_at is null
        and (addressed or urgent) and ${which} order by urgent desc, id desc offset 0) e
    where not ${isGone} limit ${LIMITS.pageItems})`;
  return sql`(${newest(sql`kind = 'notice'`, IS_OVER)}
    union all ${newest(sql`kind = 'message' and (urgent or mentioned)`, IS_DEALT_WITH)})`;
}

/** Notices first, then urgent messages, then mentions; the newest first in each. */
export function listPressing(tx: Tx, readerId: string): Statement<Entry[]> {
  return tx.all(
    EntryRow,
    sql`select ${ENTRY_VIEW} from ${pressingEntries(tx, readerId)} e order by e.kind = 'notice' desc, e.urgent desc, e.id desc`,
  );
}

/** Those of these pressing entries that still are, however many newer ones there are. */
export function listStillPressing(tx: Tx, readerId: string, entryIds: string[]): Statement<string[]> {
  return tx.all(
    Text,
    sql`select e.id::text from inbox_entries e
      where e.workspace_id = ${tx.workspaceId} and e.recipient_id = ${readerId} and e.id = any(${list(entryIds)}::bigint[])
        and e.acked_at is null and not case when e.kind = 'notice' then ${IS_OVER} else ${IS_DEALT_WITH} end`,
  );
}
