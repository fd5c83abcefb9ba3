import { newId } from "../../domain/ids.js";
import { lockChannels } from "../../store/channels/channels.js";
import { channelIdsOf } from "../../store/channels/memberships.js";
import { inOrder, type Tx } from "../../store/database/queries.js";
import { enqueue } from "../../store/delivery/outbox.js";
import { insertTurns, listWaitingThreads } from "../../store/hosted/turns.js";
import { fanOut } from "../../store/inbox/fan-out.js";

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
  const claims = agentIds.map((agentId) => ({ turnId: newId(), agentId }));
  const turns = await insertTurns(tx, claims, place.channelId, place.threadId);
  await inOrder(
    ...turns.map((turn) =>
      enqueue(tx, { kind: "chain", workspaceId, ...place, event: { type: "turn", ...turn } }, { pressing: true }),
    ),
  );
}

/** Queues turns for whatever is pending for these hosted agents in their channels. Locks those channels. */
export async function takeUpPending(tx: Tx, agentIds: string[]): Promise<void> {
  if (agentIds.length === 0) return;
  const channelIds = await channelIdsOf(tx, agentIds);
  await lockChannels(tx, channelIds);
  await fanOut(tx, ...channelIds);
  for (const { agentIds: waiting, ...place } of await listWaitingThreads(tx, agentIds))
    await queueTurns(tx, waiting, place);
}
