import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "../../domain/actor.js";
import { CAUSE_SECONDS } from "../../domain/cause.js";
import { ConstellationError } from "../../domain/errors.js";
import { Message } from "../../domain/schemas/messages.js";
import { mayRead, mergedReadAs } from "../channels/readable.js";
import { mergedRead } from "../database/merging.js";
import { Flag, Int, list, one, type Statement, Text, Texts, type Tx } from "../database/queries.js";
import { MESSAGE_VIEW } from "./views.js";

const ThreadTip = z.object({
  hop: Int,
  chainId: Text,
  authorId: Text,
  peopleOnly: Flag,
  rollCallIds: Texts.nullable(),
  writerIds: Texts,
  task: z.object({ wanted: Flag, loopCap: Int.nullable(), agentMessages: Int, holderId: Text.nullable() }).nullable(),
});
export type ThreadTip = z.infer<typeof ThreadTip>;

const tips = mergedRead(
  ThreadTip,
  `"threadId" text, "throughSeq" bigint`,
  sql`select hop, chain_id as "chainId", author_id as "authorId", people_only as "peopleOnly",
      roll_call_ids as "rollCallIds", writer_ids as "writerIds",
      (select json_build_object('wanted', wanted, 'loopCap', loop_cap, 'agentMessages', agent_messages, 'holderId', holder_id)
       from tasks where m.in_task and workspace_id = m.workspace_id and id = m.thread_id) as task
    from messages m where workspace_id = current_workspace() and thread_id = w."threadId"
      and (w."throughSeq" is null or seq <= w."throughSeq" or id = thread_id) order by seq desc limit 1`,
);

/** What the latest message of a thread, or the latest up to a `seq`, leaves for the next. */
export function readThreadTip(tx: Tx, threadId: string, throughSeq?: number): Statement<ThreadTip> {
  return tips(tx, { threadId, throughSeq }).map(([found]) => {
    if (found) return found;
    throw new ConstellationError(
      "not_found",
      "The workspace's retention has just removed this thread. Start a new one.",
    );
  });
}

const Cause = z.object({
  hop: Int,
  chainId: Text,
  threadId: Text,
  channel: z.object({ id: Text, name: Text }),
  /** False if the sender has since lost that channel. */
  readable: Flag,
  addressed: Flag,
  position: Int,
  personFollowed: Flag,
});
export type Cause = z.infer<typeof Cause>;

const CauseFacts = z.object({ seen: z.array(Cause), secondsSinceOwnPost: z.number().nullable(), ownerLastWrote: Int });
export type CauseFacts = z.infer<typeof CauseFacts>;

// One page of an inbox is handed over at one instant, so the latest message is among this many that were seen last.
const SEEN_READ = sql.raw("400");

const latestSeen = (kind: SQL, seconds: number): SQL => sql`(select item_id, addressed from (
    select item_id, addressed, message_position from inbox_entries
    where workspace_id = current_workspace() and recipient_id = w."senderId" and ${kind}
      and cue_at > now() - ${sql.raw(`interval '${seconds} seconds'`)}
    order by cue_at desc limit ${SEEN_READ}) lately
  order by message_position desc limit 1)`;

const causeFacts = mergedReadAs(
  CauseFacts,
  `"senderId" text, "ownerId" text, "channelId" text`,
  ({ readable }) => sql`select array(
      select found from (${latestSeen(sql`addressed`, CAUSE_SECONDS.addressed)}
        union all ${latestSeen(sql`not addressed and channel_id = w."channelId"`, CAUSE_SECONDS.sameChannel)}) entry,
      lateral (select json_build_object('hop', m.hop, 'chainId', m.chain_id, 'threadId', m.thread_id,
          'channel', json_build_object('id', c.id, 'name', c.name), 'readable', ${readable},
          'addressed', entry.addressed, 'position', m.position, 'personFollowed', m.seq <= c.last_person_seq) as found
        from messages m join channels c on c.workspace_id = m.workspace_id and c.id = m.channel_id
        where m.workspace_id = current_workspace() and m.id = entry.item_id offset 0) message) as seen,
    (select extract(epoch from now() - max(created_at))::float8 from messages where workspace_id = current_workspace()
      and author_id = w."senderId" and from_agent and channel_id = w."channelId") as "secondsSinceOwnPost",
    (select last_wrote from participants where workspace_id = current_workspace() and id = w."ownerId") as "ownerLastWrote"`,
);

/** Reads the latest message of each kind that the sender has seen, for `causeAmong` to choose from. */
export function readCauseFacts(tx: Tx, sender: Actor, channelId: string): Statement<CauseFacts> {
  return causeFacts(tx, sender, { senderId: sender.id, ownerId: sender.ownerId, channelId }).map(one);
}

/** How many of a chain's latest messages are shown. */
const PATH_LENGTH = 200;

const RecordedChain = z.object({ hops: Int, messageIds: Texts });

export function readChain(tx: Tx, chainId: string): Statement<z.infer<typeof RecordedChain>> {
  const inChain = sql`from messages where workspace_id = ${tx.workspaceId} and chain_id = ${chainId} and from_agent`;
  return tx.one(
    RecordedChain,
    sql`select (select coalesce(max(hop), 0) ${inChain}) as hops,
      array(select id ${inChain} order by position desc limit ${PATH_LENGTH}) as "messageIds"`,
  );
}

const Step = z.object({ hop: Int, message: Message.omit({ text: true }).nullable() });

/** These messages in order, each without its text, and null where the reader may not read it. */
export function readSteps(tx: Tx, reader: Actor, ids: string[]): Statement<z.infer<typeof Step>[]> {
  return tx.all(
    Step,
    sql`select m.hop, case when ${mayRead(reader, "m.channel_id")} then ${MESSAGE_VIEW}::jsonb - 'text' end as message
      from messages m where m.workspace_id = ${tx.workspaceId} and m.id = any(${list(ids)}) order by m.position`,
  );
}

const Owner = z.object({ id: Text, joined: Flag });

/** The owners of this agent and of those in the chain, and whether each has joined the channel. */
export function listOwnersInChain(
  tx: Tx,
  agentId: string,
  chainId: string | null,
  channelId: string,
): Statement<z.infer<typeof Owner>[]> {
  return tx.all(
    Owner,
    sql`select distinct owner_id as id, exists (select from memberships
        where workspace_id = p.workspace_id and channel_id = ${channelId} and participant_id = p.owner_id) as joined
      from participants p
      where workspace_id = ${tx.workspaceId} and removed_at is null and (id = ${agentId} or id in (
        select author_id from messages where workspace_id = ${tx.workspaceId} and chain_id = ${chainId} and from_agent))`,
  );
}
