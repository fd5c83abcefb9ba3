import { isOutOfBudget, type TurnFailure } from "../../domain/hosted/failures.js";
import type { TurnOutcome, TurnStep } from "../../domain/hosted/turns.js";
import { type ChannelRow, lockChannel } from "../../store/channels/channels.js";
import { lockTasks } from "../../store/database/locks.js";
import { inOrder, type Tx } from "../../store/database/queries.js";
import { markLadderFinished } from "../../store/delivery/outbox.js";
import { deleteTurn, listPendingInThread, type Pending, type Turn } from "../../store/hosted/turns.js";
import { markHanded } from "../../store/inbox/entries.js";
import { fanOut } from "../../store/inbox/fan-out.js";
import { lockSender } from "../../store/members/sender.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { postNotice } from "../inbox/notices.js";
import { acknowledge } from "../inbox/settle.js";
import { queueTurns } from "./queue.js";

export type Ending = Extract<TurnStep, { next: "end" }>;

/** Oldest first, and complete until the transaction ends: it takes the channel's lock, and then the inboxes'. */
export async function lockPending(tx: Tx, turn: Turn): Promise<Pending[]> {
  await lockChannel(tx, turn.channelId);
  await fanOut(tx, turn.channelId);
  return listPendingInThread(tx, turn);
}

/** However long the model took, what the agent sends is caused by what it was handed. Locks in a send's order. */
export async function prepareToSend(tx: Tx, turn: Turn): Promise<ChannelRow> {
  const [, channel] = await inOrder(lockTasks(tx), lockChannel(tx, turn.channelId), lockSender(tx, turn.agent.id));
  const pending = await lockPending(tx, turn);
  await markHanded(tx, turn.agent.id, { itemIds: pending.map(({ id }) => id) });
  return channel;
}

/**
 * Gives up the claim and erases the transcript. What a reply or a pass dealt with is acknowledged; anything else stays
 * pending for the next turn. A message that came after the model was shown the thread gets that turn now.
 */
export async function endTurn(tx: Tx, turn: Turn, outcome: TurnOutcome): Promise<Ending> {
  const pending = await lockPending(tx, turn);
  const taken = takenBy(turn, pending);
  if (outcome === "replied" || outcome === "passed") {
    await acknowledge(tx, turn.agent, { entryIds: taken.map(({ entryId }) => entryId) });
  }
  await inOrder(deleteTurn(tx, turn.id), markLadderFinished(tx, turn.id));
  // A stop or a pause was decided on the thread as it stands, later messages included.
  if (taken.length < pending.length && outcome !== "stopped" && outcome !== "paused") {
    queueTurns(tx, [turn.agent.id], { channelId: turn.channelId, threadId: turn.threadId });
  }
  return { next: "end", outcome };
}

/** Ends the turn, and tells those who addressed the agent and its owner why there is no answer. */
export async function failTurn(tx: Tx, turn: Turn, failure: TurnFailure): Promise<Ending> {
  const { agent, channelId, threadId } = turn;
  const taken = takenBy(turn, await lockPending(tx, turn)).filter(({ retracted }) => !retracted);
  const askedWith = new Map(taken.flatMap(({ readerId, id }) => (readerId ? [[readerId, id]] : [])));
  if (failure.cause !== "removed" && !askedWith.has(agent.ownerId)) {
    askedWith.set(agent.ownerId, taken.at(-1)?.id ?? threadId);
  }
  const reason = isOutOfBudget(failure) ? "budget" : "turn_failed";
  const facts = { ...failure, reason, agent: agent.name } as const;
  await recordAudit(tx, agent, reason === "budget" ? "refusal.budget" : "turn.fail", threadId, {
    ...failure,
    channelId,
  });
  for (const [recipientId, messageId] of askedWith) {
    postNotice(tx, { recipientId, key: `turn ${turn.id}`, facts, channelId, threadId, messageId });
  }
  return endTurn(tx, turn, "failed");
}

/** A turn that never began stands for everything that is pending. */
export function takenBy({ throughSeq }: Turn, pending: Pending[]): Pending[] {
  return pending.filter(({ seq }) => throughSeq === null || seq <= throughSeq);
}
