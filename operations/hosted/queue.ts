import { newId } from "../../domain/ids.js";
import { channelIdsOf } from "../../store/channels/memberships.js";
import { lockInboxes } from "../../store/database/locks.js";
import { inOrder, type Tx } from "../../store/database/queries.js";
import { enqueueAll } from "../../store/delivery/outbox.js";
import { insertTurns, listWaitingThreads, type WantedTurn } from "../../store/hosted/turns.js";
import { fanOut } from "../../store/inbox/fan-out.js";
import { handOver } from "../inbox/hand-over.js";

// All of these take effect as the transaction ends, under the inboxes' lock alone, so any lock may be held meanwhile.

/** Gives a turn in the thread to each of these agents that has none. One that has looks for more when its turn ends. */
export function queueTurns(tx: Tx, agentIds: string[], place: Omit<WantedTurn, "agentId">): void {
  if (agentIds.length > 0)
    tx.defer(
      claimTurns,
      agentIds.map((agentId) => ({ ...place, agentId })),
    );
}

/** A hosted agent reads no notices, so it is handed the task's message and given a turn. */
export function wakeHostedAssignee(
  tx: Tx,
  agentId: string,
  { id, channelId }: { id: string; channelId: string },
): void {
  handOver(tx, { recipientId: agentId, messageId: id, channelId, pending: true });
  queueTurns(tx, [agentId], { channelId, threadId: id });
}

/** Queues turns for whatever is pending for these hosted agents in their channels. */
export function takeUpPending(tx: Tx, agentIds: string[]): void {
  if (agentIds.length > 0) tx.defer(claimForPending, agentIds);
}

async function claimForPending(tx: Tx, agentIds: string[]): Promise<void> {
  await fanOut(tx, ...(await channelIdsOf(tx, agentIds)));
  await claimTurns(tx, await listWaitingThreads(tx, agentIds));
}

async function claimTurns(tx: Tx, wanted: WantedTurn[]): Promise<void> {
  const distinct = new Map(wanted.map((turn) => [`${turn.threadId} ${turn.agentId}`, { ...turn, turnId: newId() }]));
  const [, turns] = await inOrder(lockInboxes(tx), insertTurns(tx, [...distinct.values()]));
  const { workspaceId } = tx;
  await enqueueAll(
    tx,
    turns.map(({ turnId, agentId, ...place }) => ({
      kind: "chain",
      workspaceId,
      ...place,
      event: { type: "turn", turnId, agentId },
    })),
    { pressing: true },
  );
}
