import { sql } from "drizzle-orm";
import type { Transcript } from "../../domain/hosted/transcript.js";
import type { Actor } from "../actor.js";
import { list, type Tx } from "../database.js";

export interface Turn {
  id: string;
  agent: Actor & { ownerId: string };
  channelId: string;
  channel: string;
  threadId: string;
  throughSeq: number | null;
  calls: number;
  transcript: Transcript;
  revision: number;
}

/**
 * Makes the steps of one turn take turns, and holds retractions off, so that no step copies text that is being erased.
 * It comes before every other lock. Nothing if the turn has ended.
 */
export async function lockTurn(tx: Tx, turnId: string): Promise<Turn | undefined> {
  const [, [turn]] = await Promise.all([
    tx.rows(sql`
      select pg_advisory_xact_lock_shared(hashtextextended('transcripts ' || ${tx.workspaceId}, 0)),
        pg_advisory_xact_lock(hashtextextended('turn ' || ${turnId}, 0))`),
    tx.rows<Turn>(sql`
      select t.id, t.channel_id as "channelId", t.thread_id as "threadId", t.through_seq as "throughSeq", t.calls,
        t.transcript, t.revision,
        (select name from channels where workspace_id = t.workspace_id and id = t.channel_id) as channel,
        json_build_object('workspaceId', p.workspace_id, 'id', p.id, 'kind', p.kind, 'name', p.name, 'role', null,
          'ownerId', p.owner_id, 'personId', null) as agent
      from hosted_turns t join participants p on p.workspace_id = t.workspace_id and p.id = t.agent_id
      where t.workspace_id = ${tx.workspaceId} and t.id = ${turnId}`),
  ]);
  return turn;
}

/** `sourceIds` are the messages that the new entries quote. Returns the turn as it now is. */
export async function extendTranscript(tx: Tx, turn: Turn, entries: Transcript, sourceIds: string[]): Promise<Turn> {
  const extended = { ...turn, transcript: [...turn.transcript, ...entries], revision: turn.revision + 1 };
  await tx.rows(sql`
    update hosted_turns set transcript = ${JSON.stringify(extended.transcript)}, revision = ${extended.revision},
      through_seq = ${turn.throughSeq}, source_ids = source_ids || ${list(sourceIds)}::text[]
    where workspace_id = ${tx.workspaceId} and id = ${turn.id}`);
  return extended;
}

/** Empties each transcript that holds the message or its bundle, since the model may have repeated it anywhere. */
export async function eraseFromTranscripts(tx: Tx, messageId: string): Promise<void> {
  await tx.rows(sql`select pg_advisory_xact_lock(hashtextextended('transcripts ' || ${tx.workspaceId}, 0))`);
  await tx.rows(sql`
    update hosted_turns set transcript = '[]', source_ids = '{}', revision = revision + 1
    where workspace_id = ${tx.workspaceId} and ${messageId} = any(source_ids)`);
}
