import { sql } from "drizzle-orm";
import { z } from "zod";
import { type Actor, Principal } from "../../domain/actor.js";
import type { TurnFailure } from "../../domain/hosted/failures.js";
import { Transcript } from "../../domain/hosted/transcript.js";
import { TurnUnderWay } from "../../domain/schemas/hosted.js";
import { lockTranscripts, lockTurnSteps } from "../database/locks.js";
import { Flag, Int, inOrder, list, records, type Statement, Text, type Tx } from "../database/queries.js";
import { PRINCIPAL } from "../members/participants.js";
import { nameOf } from "../members/views.js";

const TurnRow = z.object({
  id: Text,
  agent: Principal.extend({ ownerId: Text }),
  channelId: Text,
  channel: Text,
  threadId: Text,
  throughSeq: Int.nullable(),
  calls: Int,
  transcript: Transcript,
  revision: Int,
});
export type Turn = z.infer<typeof TurnRow> & { agent: Actor };

/** Nothing if the turn has ended. */
export async function lockTurn(tx: Tx, turnId: string): Promise<Turn | undefined> {
  const [, turn] = await inOrder(
    lockTurnSteps(tx, turnId),
    tx.first(
      TurnRow,
      sql`select t.id, t.channel_id as "channelId", t.thread_id as "threadId", t.through_seq as "throughSeq", t.calls,
          t.transcript, t.revision,
          (select name from channels where workspace_id = t.workspace_id and id = t.channel_id) as channel,
          (select to_json(agent) from (
            select ${PRINCIPAL} from participants p where p.workspace_id = t.workspace_id and p.id = t.agent_id) agent) as agent
        from hosted_turns t where t.workspace_id = ${tx.workspaceId} and t.id = ${turnId}`,
    ),
  );
  return turn && { ...turn, agent: { ...turn.agent, workspaceId: tx.workspaceId, audienceId: turn.channelId } };
}

export interface WantedTurn {
  agentId: string;
  channelId: string;
  threadId: string;
  /** By default, that of the thread's latest message. */
  chainId?: string;
}

const NewTurn = z.object({ turnId: Text, agentId: Text, channelId: Text, threadId: Text, chainId: Text });

/**
 * Returns those whose agent is not paused and had no turn in the thread. Expects no pair twice, and the inboxes' lock.
 * It looks before it inserts, since a conflict would wait for whoever is changing that turn, who may want that lock.
 */
export function insertTurns(tx: Tx, turns: (WantedTurn & { turnId: string })[]): Statement<z.infer<typeof NewTurn>[]> {
  const columns = `"turnId" text, "agentId" text, "channelId" text, "threadId" text, "chainId" text`;
  const own = sql`workspace_id = ${tx.workspaceId}`;
  return tx.all(
    NewTurn,
    sql`with free as (
        select * from ${records(turns, "t", columns)}
        where (select not paused from participants where ${own} and id = t."agentId")
          and (select true from hosted_turns where ${own} and thread_id = t."threadId" and agent_id = t."agentId") is null
      ), made as (
        insert into hosted_turns (workspace_id, id, agent_id, channel_id, thread_id)
        select ${tx.workspaceId}, "turnId", "agentId", "channelId", "threadId" from free)
      select "turnId", "agentId", "channelId", "threadId", coalesce("chainId", (
        select chain_id from messages where ${own} and thread_id = free."threadId" order by seq desc limit 1)) as "chainId"
      from free`,
  );
}

export function deleteTurn(tx: Tx, id: string): Statement<unknown> {
  return tx.run(sql`delete from hosted_turns where workspace_id = ${tx.workspaceId} and id = ${id}`);
}

/** Frees what was set aside for the call in flight. */
export function markCallEnded(tx: Tx, turnId: string, failure: TurnFailure | undefined): Statement<unknown> {
  return tx.run(sql`
    update hosted_turns set reserved_tokens = 0, calls = calls + ${failure ? 0 : 1},
      failure = ${failure ? JSON.stringify(failure) : null}
    where workspace_id = ${tx.workspaceId} and id = ${turnId}`);
}

export function listTurnsIn(tx: Tx, threadId: string): Statement<TurnUnderWay[]> {
  return tx.all(
    TurnUnderWay,
    sql`select ${nameOf("t.agent_id")} as agent, failure from hosted_turns t
      where workspace_id = ${tx.workspaceId} and thread_id = ${threadId} order by agent`,
  );
}

const OtherTurn = z.object({ agentId: Text, begun: Flag });

export function readOtherTurns(tx: Tx, turn: Turn): Statement<z.infer<typeof OtherTurn>[]> {
  return tx.all(
    OtherTurn,
    sql`select agent_id as "agentId", through_seq is not null as begun from hosted_turns
      where workspace_id = ${tx.workspaceId} and thread_id = ${turn.threadId} and id <> ${turn.id}`,
  );
}

const Pending = z.object({
  entryId: Text,
  id: Text,
  seq: Int,
  authorId: Text,
  retracted: Flag,
  /** A question that mentions the agent and nobody else. */
  asksItAlone: Flag,
  /** Who would read a notice meant for the author: its owner if it is hosted, and nobody if it was removed. */
  readerId: Text.nullable(),
});
export type Pending = z.infer<typeof Pending>;

/** The messages in the turn's thread that the agent has not acknowledged, oldest first. */
export function listPendingInThread(tx: Tx, turn: Turn): Statement<Pending[]> {
  return tx.all(
    Pending,
    sql`select e.id::text as "entryId", m.id, m.seq, m.author_id as "authorId", m.retracted_at is not null as retracted,
        m.awaiting_reply and m.retracted_at is null and m.mention_ids = array[e.recipient_id] as "asksItAlone",
        (select case when hosted then owner_id else id end from participants
         where workspace_id = m.workspace_id and id = m.author_id and removed_at is null) as "readerId"
      from inbox_entries e join messages m on m.workspace_id = e.workspace_id and m.id = e.item_id
      where e.workspace_id = ${tx.workspaceId} and e.recipient_id = ${turn.agent.id} and e.acked_at is null
        and m.thread_id = ${turn.threadId}
      order by m.seq`,
  );
}

const WaitingThread = z.object({ agentId: Text, channelId: Text, threadId: Text });

/** The threads with something pending for each of these agents, in channels that it is still in. */
export function listWaitingThreads(tx: Tx, agentIds: string[]): Statement<WantedTurn[]> {
  return tx.all(
    WaitingThread,
    sql`select e.recipient_id as "agentId", m.channel_id as "channelId", m.thread_id as "threadId"
      from inbox_entries e
      join messages m on m.workspace_id = e.workspace_id and m.id = e.item_id
      join memberships member on member.workspace_id = e.workspace_id and member.channel_id = m.channel_id
        and member.participant_id = e.recipient_id
      where e.workspace_id = ${tx.workspaceId} and e.recipient_id = any(${list(agentIds)}) and e.acked_at is null
      group by e.recipient_id, m.channel_id, m.thread_id order by min(m.position)`,
  );
}

const Absence = z.enum(["removed", "paused", "left_channel", "archived"]).nullable();

/** Why the agent cannot answer in the turn's channel now; null if it can. */
export function readAbsence(tx: Tx, turn: Turn): Statement<z.infer<typeof Absence>> {
  return tx.one(
    Absence,
    sql`select case when p.removed_at is not null then 'removed' when p.paused then 'paused'
        when not exists (select from memberships
          where workspace_id = p.workspace_id and channel_id = c.id and participant_id = p.id) then 'left_channel'
        when c.archived_at is not null then 'archived' end
      from participants p join channels c on c.workspace_id = p.workspace_id and c.id = ${turn.channelId}
      where p.workspace_id = ${tx.workspaceId} and p.id = ${turn.agent.id}`,
  );
}

/** `sourceIds` are the messages that the new entries quote. Returns the turn as it now is. */
export function extendTranscript(tx: Tx, turn: Turn, entries: Transcript, sourceIds: string[]): Statement<Turn> {
  const extended = { ...turn, transcript: [...turn.transcript, ...entries], revision: turn.revision + 1 };
  const update = sql`
    update hosted_turns set transcript = ${JSON.stringify(extended.transcript)}, revision = ${extended.revision},
      through_seq = ${turn.throughSeq}, source_ids = source_ids || ${list(sourceIds)}::text[]
    where workspace_id = ${tx.workspaceId} and id = ${turn.id}`;
  return tx.run(update).map(() => extended);
}

/** Empties each transcript that holds the message or its bundle, since the model may have repeated it anywhere. */
export async function eraseFromTranscripts(tx: Tx, messageId: string): Promise<void> {
  await inOrder(
    lockTranscripts(tx),
    tx.run(sql`
      update hosted_turns set transcript = '[]', source_ids = '{}', revision = revision + 1
      where workspace_id = ${tx.workspaceId} and ${messageId} = any(source_ids)`),
  );
}
