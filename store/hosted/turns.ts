import { sql } from "drizzle-orm";
import { z } from "zod";
import { type Actor, Principal } from "../../domain/actor.js";
import { Transcript } from "../../domain/hosted/transcript.js";
import { Flag, Int, inOrder, list, type Statement, Text, Texts, type Tx } from "../database/queries.js";
import { PRINCIPAL } from "../members/participants.js";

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

/**
 * Makes the steps of one turn take turns, and holds retractions off, so that no step copies text that is being erased.
 * It comes before every other lock. Nothing if the turn has ended.
 */
export async function lockTurn(tx: Tx, turnId: string): Promise<Turn | undefined> {
  const [, turn] = await inOrder(
    tx.run(sql`
      select pg_advisory_xact_lock_shared(hashtextextended('transcripts ' || ${tx.workspaceId}, 0)),
        pg_advisory_xact_lock(hashtextextended('turn ' || ${turnId}, 0))`),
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

const Claim = z.object({ turnId: Text, agentId: Text });
type Claim = z.infer<typeof Claim>;

/** Returns those of the claims whose agent had no turn in the thread. */
export function insertTurns(tx: Tx, claims: Claim[], channelId: string, threadId: string): Statement<Claim[]> {
  const [ids, agentIds] = [claims.map(({ turnId }) => turnId), claims.map(({ agentId }) => agentId)];
  return tx.all(
    Claim,
    sql`insert into hosted_turns (workspace_id, id, agent_id, channel_id, thread_id)
      select ${tx.workspaceId}, id, agent_id, ${channelId}, ${threadId}
      from unnest(${list(ids)}::text[], ${list(agentIds)}::text[]) wanted (id, agent_id)
      on conflict (workspace_id, thread_id, agent_id) do nothing
      returning id as "turnId", agent_id as "agentId"`,
  );
}

export function deleteTurn(tx: Tx, id: string): Statement<unknown> {
  return tx.run(sql`delete from hosted_turns where workspace_id = ${tx.workspaceId} and id = ${id}`);
}

/** Frees what was set aside for the call in flight. */
export function markCallEnded(tx: Tx, turnId: string, answered: boolean): Statement<unknown> {
  return tx.run(sql`
    update hosted_turns set reserved_tokens = 0, calls = calls + ${answered ? 1 : 0}
    where workspace_id = ${tx.workspaceId} and id = ${turnId}`);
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

const WaitingThread = z.object({ channelId: Text, threadId: Text, chainId: Text, agentIds: Texts });

/** The threads with something pending for these agents, in channels that they are still in. */
export function listWaitingThreads(tx: Tx, agentIds: string[]): Statement<z.infer<typeof WaitingThread>[]> {
  return tx.all(
    WaitingThread,
    sql`select m.channel_id as "channelId", m.thread_id as "threadId", array_agg(distinct e.recipient_id) as "agentIds",
        (select chain_id from messages where workspace_id = ${tx.workspaceId} and thread_id = m.thread_id
         order by seq desc limit 1) as "chainId"
      from inbox_entries e
      join messages m on m.workspace_id = e.workspace_id and m.id = e.item_id
      join memberships member on member.workspace_id = e.workspace_id and member.channel_id = m.channel_id
        and member.participant_id = e.recipient_id
      where e.workspace_id = ${tx.workspaceId} and e.recipient_id = any(${list(agentIds)}) and e.acked_at is null
      group by m.channel_id, m.thread_id order by min(m.position)`,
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
    tx.run(sql`select pg_advisory_xact_lock(hashtextextended('transcripts ' || ${tx.workspaceId}, 0))`),
    tx.run(sql`
      update hosted_turns set transcript = '[]', source_ids = '{}', revision = revision + 1
      where workspace_id = ${tx.workspaceId} and ${messageId} = any(source_ids)`),
  );
}
