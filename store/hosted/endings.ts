import { sql } from "drizzle-orm";
import { failureNoticeText, isOutOfBudget, type TurnFailure } from "../../domain/hosted/failures.js";
import type { TurnOutcome, TurnStep } from "../../domain/hosted/turns.js";
import { recordAudit } from "../audit.js";
import type { Tx } from "../database.js";
import { fanOut } from "../fan-out.js";
import { ack } from "../inbox.js";
import { postNotice } from "../notices.js";
import { markLadderFinished } from "../outbox.js";
import { readThreadTip } from "../send/history.js";
import { lockChannel } from "../send/index.js";
import { queueTurns } from "./queue.js";
import type { Turn } from "./transcripts.js";

export type Ending = Extract<TurnStep, { next: "end" }>;

/** A message in the turn's thread that the agent has not acknowledged. */
export interface Pending {
  entryId: string;
  id: string;
  seq: number;
  authorId: string;
  retracted: boolean;
  /** Who would read a notice meant for the author: its owner if it is hosted, and nobody if it was removed. */
  readerId: string | null;
}

/** Oldest first, and complete until the transaction ends: it takes the channel's lock, and then the inboxes'. */
export async function lockPending(tx: Tx, turn: Turn): Promise<Pending[]> {
  await lockChannel(tx, turn.channelId);
  await fanOut(tx, turn.channelId);
  return tx.rows<Pending>(sql`
    select e.id::text as "entryId", m.id, m.seq, m.author_id as "authorId", m.retracted_at is not null as retracted,
      (select case when hosted then owner_id else id end from participants
       where workspace_id = m.workspace_id and id = m.author_id and removed_at is null) as "readerId"
    from inbox_entries e join messages m on m.workspace_id = e.workspace_id and m.id = e.item_id
    where e.workspace_id = ${tx.workspaceId} and e.recipient_id = ${turn.agent.id} and e.acked_at is null
      and m.thread_id = ${turn.threadId}
    order by m.seq`);
}

/**
 * Gives up the claim and erases the transcript. What a reply or a pass dealt with is acknowledged; anything else stays
 * pending for the next turn. A message that came after the model was shown the thread gets that turn now.
 */
export async function endTurn(tx: Tx, turn: Turn, outcome: TurnOutcome): Promise<Ending> {
  const pending = await lockPending(tx, turn);
  const taken = takenBy(turn, pending);
  if (outcome === "replied" || outcome === "passed") {
    await ack(
      tx,
      turn.agent,
      taken.map(({ entryId }) => entryId),
    );
  }
  await tx.rows(sql`delete from hosted_turns where workspace_id = ${tx.workspaceId} and id = ${turn.id}`);
  await markLadderFinished(tx, turn.id);
  // A stop or a pause was decided on the thread as it stands, later messages included.
  if (taken.length < pending.length && outcome !== "stopped" && outcome !== "paused") {
    const { chainId } = await readThreadTip(tx, turn.threadId);
    await queueTurns(tx, [turn.agent.id], { channelId: turn.channelId, threadId: turn.threadId, chainId });
  }
  return { next: "end", outcome };
}

/** Ends the turn, and tells those who addressed the agent and its owner why there is no answer. */
export async function failTurn(tx: Tx, turn: Turn, failure: TurnFailure): Promise<Ending> {
  const { agent, channel, channelId, threadId } = turn;
  const taken = takenBy(turn, await lockPending(tx, turn)).filter(({ retracted }) => !retracted);
  const askedWith = new Map(taken.flatMap(({ readerId, id }) => (readerId ? [[readerId, id]] : [])));
  if (failure.cause !== "removed" && !askedWith.has(agent.ownerId)) {
    askedWith.set(agent.ownerId, taken.at(-1)?.id ?? threadId);
  }
  const reason = isOutOfBudget(failure) ? "budget" : "turn_failed";
  const text = failureNoticeText({ ...failure, agent: agent.name, channel, threadId });
  await recordAudit(tx, agent, reason === "budget" ? "refusal.budget" : "turn.fail", threadId, failure);
  for (const [recipientId, messageId] of askedWith) {
    await postNotice(tx, { recipientId, key: `turn ${turn.id}`, reason, text, channelId, threadId, messageId });
  }
  return endTurn(tx, turn, "failed");
}

/** A turn that never began stands for everything that is pending. */
function takenBy({ throughSeq }: Turn, pending: Pending[]): Pending[] {
  return pending.filter(({ seq }) => throughSeq === null || seq <= throughSeq);
}
