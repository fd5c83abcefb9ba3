import { sql } from "drizzle-orm";
import { CAUSE_SECONDS, type ThreadState } from "../../domain/hops.js";
import type { Actor } from "../actor.js";
import type { ChannelRef } from "../channels.js";
import { one, type Tx } from "../database.js";

export interface ThreadTip extends ThreadState {
  writerIds: string[];
}

export interface Cause {
  hop: number;
  chainId: string;
  threadId: string;
  channel: ChannelRef;
}

// One page of an inbox is handed over at one instant, so the latest message is among this many latest cues.
const CUES_READ = sql.raw("400");

export async function readThreadTip(tx: Tx, threadId: string): Promise<ThreadTip> {
  return one(
    await tx.rows<ThreadTip>(sql`
      select hop, chain_id as "chainId", author_id as "authorId", people_only as "peopleOnly",
        roll_call_ids as "rollCallIds", writer_ids as "writerIds"
      from messages where workspace_id = ${tx.workspaceId} and thread_id = ${threadId} order by seq desc limit 1`),
  );
}

/**
 * The other agent's message that the sender is taken to be answering: the latest that lately addressed it, or that it
 * was just handed in this channel. A person's later message in that channel, or its owner's anywhere, cancels it.
 */
export async function readCause(tx: Tx, sender: Actor, channelId: string): Promise<Cause | undefined> {
  const cues = sql`select item_id, message_position from inbox_entries
    where workspace_id = ${tx.workspaceId} and recipient_id = ${sender.id}`;
  const [cause] = await tx.rows<Cause>(sql`
    with latest as (
      (${cues} and addressed and cue_at > now() - interval '1 second' * ${CAUSE_SECONDS.addressed}
       order by cue_at desc limit ${CUES_READ})
      union all
      (${cues} and not addressed and cue_at > now() - interval '1 second' * ${CAUSE_SECONDS.sameChannel}
       and channel_id = ${channelId} order by cue_at desc limit ${CUES_READ})
      order by message_position desc limit 1)
    select m.hop, m.chain_id as "chainId", m.thread_id as "threadId", json_build_object('id', c.id, 'name', c.name) as channel
    from messages m join channels c on c.workspace_id = m.workspace_id and c.id = m.channel_id
    where m.workspace_id = ${tx.workspaceId} and m.id = (select item_id from latest)
      and m.seq > c.last_person_seq
      and m.position > (select last_wrote from participants where workspace_id = m.workspace_id and id = ${sender.ownerId})`);
  return cause;
}
