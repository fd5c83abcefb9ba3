import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "../../domain/actor.js";
import { LIMIT_KINDS, type Limit } from "../../domain/hops.js";
import type { Redacted } from "../../domain/ingest.js";
import { mayRead, P_READS_C } from "../channels/readable.js";
import { Flag, Int, list, type Statement, Text, Texts, type Tx, when } from "../database/queries.js";

const TEXTS_KEPT = 5;

export interface StopFields {
  agentId: string;
  channelId: string;
  threadId?: string;
  toChannelId: string;
  toThreadId?: string;
  chainId: string;
  limit: Limit;
  allowed: number;
  raisable: boolean;
  noticeKey: string;
  unsent?: Redacted;
}

/** Another refusal of the same agent on the same way adds its text. */
export function putStop(tx: Tx, stop: StopFields): Statement<unknown> {
  return tx.run(sql`
    insert into stops as s (workspace_id, agent_id, channel_id, thread_id, to_channel_id, to_thread_id, chain_id, limit_kind,
      allowed, raisable, notice_key, unsent)
    values (${tx.workspaceId}, ${stop.agentId}, ${stop.channelId}, ${stop.threadId ?? null}, ${stop.toChannelId},
      ${stop.toThreadId ?? null}, ${stop.chainId}, ${stop.limit}, ${stop.allowed}, ${stop.raisable}, ${stop.noticeKey},
      ${list(stop.unsent ? [stop.unsent] : [])})
    on conflict (workspace_id, agent_id, coalesce(thread_id, ''), coalesce(to_thread_id, to_channel_id)) do update
    set chain_id = excluded.chain_id, limit_kind = excluded.limit_kind, allowed = excluded.allowed, raisable = excluded.raisable,
      notice_key = excluded.notice_key,
      unsent = (array_remove(s.unsent, excluded.unsent[1]))[cardinality(s.unsent) - ${TEXTS_KEPT - 2}::int:] || excluded.unsent`);
}

const Stop = z.object({
  agentId: Text,
  agent: Text,
  ownerId: Text,
  hosted: Flag,
  channelId: Text,
  channel: Text,
  threadId: Text.nullable(),
  toChannelId: Text,
  toThreadId: Text.nullable(),
  chainId: Text,
  limit: z.enum(LIMIT_KINDS),
  allowed: Int,
  noticeKey: Text,
  unsent: Texts,
  createdAt: Text,
});
export type Stop = z.infer<typeof Stop>;

const STOP = sql.raw(`s.agent_id as "agentId", agent.name as agent, agent.owner_id as "ownerId", agent.hosted,
  s.channel_id as "channelId", (select name from channels where workspace_id = s.workspace_id and id = s.channel_id) as channel,
  s.thread_id as "threadId", s.to_channel_id as "toChannelId", s.to_thread_id as "toThreadId", s.chain_id as "chainId",
  s.limit_kind as "limit", s.allowed, s.notice_key as "noticeKey", s.unsent, s.created_at as "createdAt"`);

const withAgent = (tx: Tx): SQL =>
  sql`participants agent where s.workspace_id = ${tx.workspaceId} and agent.workspace_id = s.workspace_id and agent.id = s.agent_id`;

function take(tx: Tx, chosen: SQL): Statement<Stop[]> {
  return tx.all(Stop, sql`delete from stops s using ${withAgent(tx)} and (${chosen}) returning ${STOP}`);
}

/** Ends the stops that a person's message lifts: those in its thread, and those of agents that it attends to. */
export function takeStopsLiftedBy(
  tx: Tx,
  personId: string,
  threadId: string,
  addressedIds: string[],
): Statement<Stop[]> {
  const attended = sql`s.limit_kind = 'unattended' and (agent.owner_id = ${personId} or agent.id = any(${list(addressedIds)}))`;
  return take(tx, sql`s.thread_id = ${threadId} or (${attended})`);
}

/** Ends the stops of an agent that could not open a thread in this channel, as a grant there does. */
export function takeStopsOnWayTo(tx: Tx, agentId: string, channelId: string): Statement<Stop[]> {
  return take(tx, sql`s.agent_id = ${agentId} and s.to_channel_id = ${channelId} and s.to_thread_id is null`);
}

/** Ends the stops at a workspace's limit that is now higher. */
export function takeStopsBelow(
  tx: Tx,
  { loopCap, unattendedLimit }: { loopCap: number; unattendedLimit: number },
): Statement<Stop[]> {
  return take(
    tx,
    sql`s.raisable and s.allowed < case s.limit_kind when 'loop_cap' then ${loopCap}::int else ${unattendedLimit}::int end`,
  );
}

/** The stops in this thread, and in every chain that it has been part of, where the reader may read. */
export function listStopsAround(tx: Tx, reader: Actor, threadId: string): Statement<Stop[]> {
  return tx.all(
    Stop,
    sql`select ${STOP} from stops s, ${withAgent(tx)} and ${mayRead(reader, "s.channel_id")}
      and (s.thread_id = ${threadId} or s.chain_id in (
        select chain_id from messages where workspace_id = ${tx.workspaceId} and thread_id = ${threadId}))
      order by s.created_at`,
  );
}

/** The stops of the reader and its agents; for a person also those in their channels, and of which they were told. */
export function listStopsFor(tx: Tx, reader: Actor, limit: number, channelId?: string): Statement<Stop[]> {
  return tx.all(
    Stop,
    sql`select ${STOP} from stops s, ${withAgent(tx)} and ${mayRead(reader, "s.channel_id")}
      ${when(channelId, sql`and s.channel_id = ${channelId}`)}
      and (${reader.id} in (agent.id, agent.owner_id) or (${reader.kind === "person"} and (
        exists (select from memberships
          where workspace_id = s.workspace_id and channel_id = s.channel_id and participant_id = ${reader.id})
        or exists (select from notices where workspace_id = s.workspace_id and recipient_id = ${reader.id} and key = s.notice_key))))
      order by s.created_at limit ${limit}`,
  );
}

/** Forgets the stops of agents that were removed, or that may no longer read where they were stopped or were writing. */
export function dropOrphanedStops(tx: Tx): Statement<unknown> {
  return tx.run(sql`
    delete from stops s using participants p
    where s.workspace_id = ${tx.workspaceId} and p.workspace_id = s.workspace_id and p.id = s.agent_id
      and (p.removed_at is not null or exists (select from channels c
        where c.workspace_id = s.workspace_id and c.id in (s.channel_id, s.to_channel_id) and not ${P_READS_C}))`);
}

/** Acknowledges the notices of stops with these keys, unless such a stop still stands. Returns whose they were. */
export function closeStopNotices(tx: Tx, keys: string[]): Statement<string[]> {
  return tx.all(
    Text,
    sql`update inbox_entries e set acked_at = now() from notices n
      where n.workspace_id = ${tx.workspaceId} and n.reason = 'loop_cap' and n.key = any(${list(keys)})
        and not exists (select from stops where workspace_id = n.workspace_id and notice_key = n.key)
        and e.workspace_id = n.workspace_id and e.item_id = n.id and e.recipient_id = n.recipient_id and e.acked_at is null
      returning e.recipient_id`,
  );
}

/** Lets the next stop with one of these keys be told of, where none stands any more. */
export function freeStopKeys(tx: Tx, keys: string[]): Statement<unknown> {
  return tx.run(sql`
    update notices n set key = id
    where workspace_id = ${tx.workspaceId} and reason = 'loop_cap' and key = any(${list(keys)})
      and not exists (select from stops where workspace_id = n.workspace_id and notice_key = n.key)`);
}
