import { type SQL, sql } from "drizzle-orm";

// SQL expressions that give the API's shapes as JSON. Their arguments are column references, never values.

export function isoTime(column: string): SQL {
  return sql.raw(timeText(column));
}

/** The participant with this id, or null. */
export function participantView(id: string): SQL {
  return sql.raw(participantJson(id));
}

/** The message in the row aliased `m`. */
export const MESSAGE_VIEW = sql.raw(`json_strip_nulls(json_build_object(
  'id', m.id, 'threadId', m.thread_id, 'seq', m.seq, 'text', m.text, 'author', ${participantJson("m.author_id")},
  'channel', (select name from channels where workspace_id = m.workspace_id and id = m.channel_id),
  'awaitingReply', m.awaiting_reply, 'urgent', m.urgent, 'hop', m.hop, 'peopleOnly', m.people_only,
  'mentions', array(
    select (select name from participants where workspace_id = m.workspace_id and id = mention)
    from unnest(m.mention_ids) mention),
  'bundleId', m.bundle_id, 'createdAt', ${timeText("m.created_at")}, 'retractedAt', ${timeText("m.retracted_at")}))`);

/** The inbox entry in the row aliased `e`. A notice quotes its message on reading, so a retraction reaches it too. */
export const ENTRY_VIEW = sql`json_strip_nulls(json_build_object(
  'id', e.id::text, 'kind', e.kind, 'mentioned', e.mentioned, 'addressed', e.addressed,
  'createdAt', ${isoTime("e.created_at")},
  'message', case when e.kind = 'message' then
    (select ${MESSAGE_VIEW} from messages m where m.workspace_id = e.workspace_id and m.id = e.item_id) end,
  'notice', case when e.kind = 'notice' then
    (select json_build_object('reason', n.reason, 'threadId', n.thread_id, 'messageId', n.message_id,
       'text', n.text || coalesce((
         select ' It says: ' || left(m.text, 300) || case when length(m.text) > 300 then '…' else '' end
         from messages m where n.reason = 'urgent' and m.workspace_id = n.workspace_id and m.id = n.message_id), ''))
     from notices n where n.workspace_id = e.workspace_id and n.id = e.item_id) end))`;

/** Whether the participant in the row aliased `p` holds a live connection. A hosted agent is always there. */
export const IS_ONLINE = sql.raw(`((p.hosted and not p.paused) or exists (
  select from presence where workspace_id = p.workspace_id and participant_id = p.id and until > now()))`);

/** When the participant in the row aliased `p` last used a token. */
export const LAST_SEEN = isoTime(
  "(select max(last_used_at) from tokens where workspace_id = p.workspace_id and participant_id = p.id)",
);

function timeText(column: string): string {
  return `to_char(${column} at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;
}

function participantJson(id: string): string {
  return `(select json_strip_nulls(json_build_object(
      'id', who.id, 'kind', who.kind, 'name', who.name, 'display', concat_ws('/', holder.name, who.name),
      'role', who.role, 'owner', holder.name, 'machine', who.machine, 'hosted', nullif(who.hosted, false),
      'paused', nullif(who.paused, false), 'removed', nullif(who.removed_at is not null, false)))
    from participants who
    left join participants holder on holder.workspace_id = who.workspace_id and holder.id = who.owner_id
    where who.workspace_id = current_workspace() and who.id = ${id})`;
}
