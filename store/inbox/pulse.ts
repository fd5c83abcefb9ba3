import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { type Actor, isAdmin } from "../../domain/actor.js";
import { type AuditAction, actionsCalled } from "../../domain/audit.js";
import { LIMITS } from "../../domain/limits.js";
import { Marks, Unread } from "../../domain/schemas/page.js";
import { isKnown, isReadable, isVisible } from "../channels/readable.js";
import { Int, list, type Statement, Text, type Tx, when } from "../database/queries.js";
import { pressingEntries } from "./pressing.js";
import { COUNTED } from "./views.js";

/** Each of these is written under the tasks' lock, so their rows commit in order and a cursor skips none. */
const WORK = [...actionsCalled("task"), ...actionsCalled("job"), "message.retract" satisfies AuditAction];
const ROSTER = ["account.link", "account.unlink", "agent", "person", "channel", "workspace"].flatMap(actionsCalled);
const QUESTIONS_WATCHED = 1000;

/** The reader's pending entries for a channel's messages from `first` to `last`, by `seq`. */
export function readUnread(
  tx: Tx,
  readerId: string,
  channelId: string,
  range: { first: number; last: number; thread?: string },
): Statement<Unread> {
  return tx.one(
    Unread,
    sql`select ${deliveredSeq(tx, channelId)} as through,
      (select seq from messages where workspace_id = ${tx.workspaceId} and id = (
        select item_id ${entriesOf(tx, readerId)} and acked_at is null and kind = 'message' and channel_id = ${channelId}
        order by id limit 1)) as oldest,
      array(select json_build_object('entryId', e.id::text, 'messageId', m.id) from messages m
        join inbox_entries e on e.workspace_id = m.workspace_id and e.item_id = m.id and e.recipient_id = ${readerId}
        where m.workspace_id = ${tx.workspaceId} and m.channel_id = ${channelId}
          and m.seq between ${range.first} and ${range.last} and e.acked_at is null
          ${when(range.thread, sql`and m.thread_id = ${range.thread}`)}
        order by m.seq desc limit ${LIMITS.idsPerRequest}) as items`,
  );
}

/** All marks but `pending`. Most are sums of positions, which move when a row comes or goes. */
export function readMarks(tx: Tx, reader: Actor, channelId?: string): Statement<Omit<Marks, "pending">> {
  const latest = (
    actions: string[],
    channels = "readable",
  ): SQL => sql`unnest(${list(actions)}::text[]) wanted, lateral (
    select position from audit a where workspace_id = ${tx.workspaceId} and action = wanted
      and (channel_id in (select id from ${sql.raw(channels)}) or (channel_id is null and ${concerns(reader)}))
    order by position desc limit 1) latest`;
  const sum = (rows: SQL): SQL => sql`(select coalesce(sum(position), 0)::bigint from ${rows})`;
  const roster = isAdmin(reader) ? [...ROSTER, ...actionsCalled("invite")] : [...ROSTER, "invite.accept"];
  const questions = sql`(select position from question_shortlist s where workspace_id = ${tx.workspaceId}
      and (select channel_id from messages where workspace_id = s.workspace_id and id = s.message_id) in (select id from readable)
    order by position desc limit ${QUESTIONS_WATCHED}) asked`;
  const stops = sql`(select abs(hashtext(concat(agent_id, thread_id, created_at, unsent))::bigint) as position from stops
    where workspace_id = ${tx.workspaceId} and channel_id in (select id from readable)) stopped`;
  return tx.one(
    Marks.omit({ pending: true }),
    sql`with known as materialized (
        select c.id, c.position, ${isReadable(reader)} as is_readable from channels c
        where c.workspace_id = ${tx.workspaceId} and ${isKnown(reader)} and (c.kind <> 'direct' or c.last_seq > 0)
      ), readable as materialized (select id, position from known where is_readable)
      select coalesce((select max(id) ${entriesOf(tx, reader.id)}), 0) as entry, ${deliveredSeq(tx, channelId)} as seq,
        (select coalesce(max(position), 0) from ${latest(WORK)}) as work,
        ${sum(questions)} + ${sum(stops)} + ${sum(sql`(select id as position from ${pressingEntries(tx, reader.id)} e) pressing`)} as needs,
        ${sum(latest(roster, "known"))} + ${sum(sql`readable`)} as roster,
        ${sum(latest(["profile.update"]))} as profiles,
        ${sum(latest(actionsCalled("grant")))} as grants,
        ${sum(latest(["bundle.share"]))} as bundles`,
  );
}

const Count = z.object({ name: Text, count: Int });

export function countUnread(tx: Tx, reader: Actor): Statement<z.infer<typeof Count>[]> {
  return tx.all(
    Count,
    sql`select c.name, unread.count from channels c, lateral (
        select count(*) from (
          select ${entriesOf(tx, reader.id)} and channel_id = c.id and kind = 'message' and acked_at is null ${COUNTED}) e) unread
      where c.workspace_id = ${tx.workspaceId} and unread.count > 0 and ${isReadable(reader)}`,
  );
}

export function listUnconfirmed(tx: Tx, readerId: string, afterEntry: number): Statement<string[]> {
  return tx.all(
    Text,
    sql`select id::text ${entriesOf(tx, readerId)} and id > ${afterEntry} and acked_at is null and confirmed_at is null
      order by e.id desc limit ${LIMITS.idsPerRequest}`,
  );
}

const Change = z.object({ action: Text, target: Text });

/** The changes to tasks and the retractions between two `work` marks. */
export function listWork(
  tx: Tx,
  channelIds: string[],
  range: { after: number; through: number; limit: number },
): Statement<z.infer<typeof Change>[]> {
  return tx.all(
    Change,
    sql`select action, target from audit
      where workspace_id = ${tx.workspaceId} and position > ${range.after} and position <= ${range.through}
        and action = any(${list(WORK)}) and channel_id = any(${list(channelIds)})
      order by position limit ${range.limit}`,
  );
}

export function listReadableChannelIds(tx: Tx, reader: Actor): Statement<string[]> {
  return tx.all(
    Text,
    sql`select c.id from channels c where c.workspace_id = ${tx.workspaceId} and ${isReadable(reader)}`,
  );
}

/** Of the audit rows `a` that name no channel, a guest hears of those about the workspace or someone they know. */
function concerns(reader: Actor): SQL {
  return sql`(${reader.guestId === null} ${when(
    reader.guestId,
    sql`or a.target = a.workspace_id or exists (
      select from participants p where p.workspace_id = a.workspace_id and p.id = a.target and ${isVisible(reader)})`,
  )})`;
}

function entriesOf(tx: Tx, readerId: string): SQL {
  return sql`from inbox_entries e where workspace_id = ${tx.workspaceId} and recipient_id = ${readerId}`;
}

function deliveredSeq(tx: Tx, channelId: string | undefined): SQL {
  return sql`coalesce((select seq from fan_out_marks where workspace_id = ${tx.workspaceId} and channel_id = ${channelId ?? null}), 0)`;
}
