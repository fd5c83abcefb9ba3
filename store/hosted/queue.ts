import { sql } from "drizzle-orm";
import { list, type Tx } from "../database.js";
import { fanOut } from "../fan-out.js";
import { newId } from "../ids.js";
import { enqueue } from "../outbox.js";

export interface TurnPlace {
  channelId: string;
  threadId: string;
  chainId: string;
}

/**
 * Claims a turn in the thread for each of these agents that has none. One that has looks for more when its turn ends.
 * Expects the channel's lock, which the end of a turn takes too, so no message falls between the two.
 */
export async function queueTurns(tx: Tx, agentIds: string[], place: TurnPlace): Promise<void> {
  if (agentIds.length === 0) return;
  const { workspaceId } = tx;
  const turns = await tx.rows<{ turnId: string; agentId: string }>(sql`
    insert into hosted_turns (workspace_id, id, agent_id, channel_id, thread_id)
    select ${workspaceId}, id, agent_id, ${place.channelId}, ${place.threadId}
    from unnest(${list(agentIds.map(newId))}::text[], ${list(agentIds)}::text[]) wanted (id, agent_id)
    on conflict (workspace_id, thread_id, agent_id) do nothing
    returning id as "turnId", agent_id as "agentId"`);
  await Promise.all(
    turns.map((turn) =>
      enqueue(tx, { kind: "chain", workspaceId, ...place, event: { type: "turn", ...turn } }, { pressing: true }),
    ),
  );
}

/** Queues turns for whatever is pending for these hosted agents in their channels. Locks those channels, in id order. */
export async function takeUpPending(tx: Tx, agentIds: string[]): Promise<void> {
  const channels = await tx.rows<{ id: string }>(sql`
    select id from channels where workspace_id = ${tx.workspaceId} and id in (
      select channel_id from memberships
      where workspace_id = ${tx.workspaceId} and participant_id = any(${list(agentIds)}))
    order by id for no key update`);
  for (const { id } of channels) await fanOut(tx, id);
  const threads = await tx.rows<TurnPlace & { agentIds: string[] }>(sql`
    select m.channel_id as "channelId", m.thread_id as "threadId", array_agg(distinct e.recipient_id) as "agentIds",
      (select chain_id from messages where workspace_id = ${tx.workspaceId} and thread_id = m.thread_id
       order by seq desc limit 1) as "chainId"
    from inbox_entries e
    join messages m on m.workspace_id = e.workspace_id and m.id = e.item_id
    join memberships member on member.workspace_id = e.workspace_id and member.channel_id = m.channel_id
      and member.participant_id = e.recipient_id
    where e.workspace_id = ${tx.workspaceId} and e.recipient_id = any(${list(agentIds)}) and e.acked_at is null
    group by m.channel_id, m.thread_id order by min(m.position)`);
  for (const { agentIds: waiting, ...place } of threads) await queueTurns(tx, waiting, place);
}

/** The same, for every hosted agent that is at work. */
export async function takeUpAllPending(tx: Tx): Promise<void> {
  const agents = await tx.rows<{ id: string }>(sql`
    select id from participants where workspace_id = ${tx.workspaceId} and hosted and not paused and removed_at is null`);
  await takeUpPending(
    tx,
    agents.map(({ id }) => id),
  );
}
