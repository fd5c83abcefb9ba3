import { sql } from "drizzle-orm";
import { TURN_LIMITS } from "../../domain/hosted/limits.js";
import { type Answer, replyText, toolUses } from "../../domain/hosted/transcript.js";
import { one, type Tx } from "../database.js";
import { markMessagesHanded } from "../inbox.js";
import { lockChannel, sendMessage } from "../send/index.js";
import { lockSender } from "../send/sender.js";
import { type Admission, admitCall } from "./calls.js";
import { type Ending, endTurn, failTurn, lockPending } from "./endings.js";
import { useTools } from "./tools.js";
import { lockTurn, type Turn } from "./transcripts.js";

export interface TurnSettings {
  sendRate: number;
  answerTokens: number;
}

/**
 * Takes the step that the turn's transcript calls for, short of calling the model: allows a call, runs the tools that
 * were asked for, or posts the reply. Each step commits whole, so it is safe to call again from anywhere.
 */
export async function advanceTurn(tx: Tx, turnId: string, settings: TurnSettings): Promise<Admission> {
  const turn = await lockTurn(tx, turnId);
  if (!turn) return { next: "end", outcome: "gone" };
  const ended = await endIfAbsent(tx, turn);
  if (ended) return ended;

  const answer = turn.transcript.at(-1);
  if (answer?.role !== "assistant") return admitCall(tx, turn, settings.answerTokens);
  if (answer.stopReason === "refusal") return failTurn(tx, turn, { cause: "declined" });
  const uses = toolUses(answer);
  if (uses.length > 0 && uses.every(({ name }) => name === "end_without_reply")) return endTurn(tx, turn, "passed");
  if (uses.length === 0) return reply(tx, turn, answer, settings.sendRate);
  if (turn.calls >= TURN_LIMITS.modelCalls) return failTurn(tx, turn, { cause: "too_many_calls" });
  if (uses.some(({ name }) => name === "share_bundle")) await prepareToSend(tx, turn);
  await useTools(tx, turn, uses, settings.sendRate);
  return { next: "advance" };
}

async function reply(tx: Tx, turn: Turn, answer: Answer, sendRate: number): Promise<Admission> {
  const text = replyText(answer);
  if (!text) return failTurn(tx, turn, { cause: "empty" });
  await prepareToSend(tx, turn);
  const outgoing = {
    text,
    redactions: answer.redactions,
    to: { thread: turn.threadId },
    idempotencyKey: turn.id,
    byHostedAgent: true,
  };
  const sent = await sendMessage(tx, turn.agent, outgoing, sendRate);
  if (!("refused" in sent)) return endTurn(tx, turn, "replied");
  const { retryAfterSeconds } = sent.refused.facts;
  if (retryAfterSeconds) return { next: "wait", reason: "The send rate", ms: retryAfterSeconds * 1000 };
  return endTurn(tx, turn, "stopped");
}

/** However long the model took, what the agent sends is caused by what it was handed. Locks in a send's order. */
async function prepareToSend(tx: Tx, turn: Turn): Promise<void> {
  await Promise.all([lockChannel(tx, turn.channelId), lockSender(tx, turn.agent)]);
  await markMessagesHanded(tx, turn.agent.id, await lockPending(tx, turn));
}

async function endIfAbsent(tx: Tx, turn: Turn): Promise<Ending | undefined> {
  if (!(await readAbsence(tx, turn))) return undefined;
  // Resuming takes this lock to queue what is pending, so it either finds this turn gone or is seen here.
  await lockChannel(tx, turn.channelId);
  const absence = await readAbsence(tx, turn);
  if (!absence) return undefined;
  return absence === "paused"
    ? endTurn(tx, turn, "paused")
    : failTurn(tx, { ...turn, throughSeq: null }, { cause: absence });
}

async function readAbsence(tx: Tx, turn: Turn): Promise<"removed" | "paused" | "left_channel" | null> {
  const rows = await tx.rows<{ absence: "removed" | "paused" | "left_channel" | null }>(sql`
    select case when removed_at is not null then 'removed' when paused then 'paused'
      when not exists (select from memberships
        where workspace_id = p.workspace_id and channel_id = ${turn.channelId} and participant_id = p.id)
      then 'left_channel' end as absence
    from participants p where workspace_id = ${tx.workspaceId} and id = ${turn.agent.id}`);
  return one(rows).absence;
}
