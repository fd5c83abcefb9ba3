import { sql } from "drizzle-orm";
import { decideHop } from "../../domain/hops.js";
import { decideBudget, estimateTokens, type TokenCounts, wouldCrowd } from "../../domain/hosted/admission.js";
import { TURN_LIMITS } from "../../domain/hosted/limits.js";
import { buildPrompt, opening, type Prompt } from "../../domain/hosted/prompt.js";
import { type Quoted, quoteThread } from "../../domain/hosted/quoting.js";
import type { Answer } from "../../domain/hosted/transcript.js";
import type { TurnStep } from "../../domain/hosted/turns.js";
import type { Message } from "../../domain/schemas/messages.js";
import { list, one, type Tx } from "../database.js";
import { markMessagesHanded } from "../inbox.js";
import { markLadderStarted } from "../outbox.js";
import { readCause, readThreadTip } from "../send/history.js";
import { lockChannel } from "../send/index.js";
import { refuseForLimit } from "../send/refusals.js";
import { lockSender } from "../send/sender.js";
import { MESSAGE_VIEW } from "../views.js";
import { endTurn, failTurn, lockPending, type Pending } from "./endings.js";
import { readSettings } from "./settings.js";
import { extendTranscript, lockTurn, type Turn } from "./transcripts.js";
import { chargeTokens, lockBudgets, readAllowances, reserveTokens } from "./usage.js";

/** A model call that the cap and the budgets allow. */
export interface Call {
  turnId: string;
  agentId: string;
  revision: number;
  request: Prompt & { model?: string; maxTokens: number };
}

export type Admission = Exclude<TurnStep, { next: "call" }> | { next: "call"; call: Call };

/**
 * Allows the turn's next model call and sets its tokens aside, or ends the turn, or has it wait. The first call fixes
 * what the model is shown. Locks the channel, the sender, the budgets and the inboxes, in that order.
 */
export async function admitCall(tx: Tx, turn: Turn, answerTokens: number): Promise<Admission> {
  const { agent, channelId, threadId } = turn;
  const [channel] = await Promise.all([lockChannel(tx, channelId), lockSender(tx, agent), lockBudgets(tx)]);
  const pending = await lockPending(tx, turn);
  const unanswered = pending.filter(({ retracted }) => !retracted);
  if (unanswered.length === 0) return endTurn(tx, { ...turn, throughSeq: null }, "passed");
  if (turn.calls >= TURN_LIMITS.modelCalls) return failTurn(tx, turn, { cause: "too_many_calls" });
  await Promise.all([
    markMessagesHanded(tx, agent.id, pending),
    markLadderStarted(tx, turn.id),
    reserveTokens(tx, turn.id, 0),
  ]);

  // The sender is read again, since the backstop counts what has just been delivered and handed over.
  const [sender, thread, cause, others, { instructions, model }] = await Promise.all([
    lockSender(tx, agent),
    readThreadTip(tx, threadId),
    readCause(tx, agent, channelId),
    readOtherTurns(tx, turn),
    readSettings(tx, agent),
  ]);
  const facts = {
    messageId: turn.id,
    sender: agent,
    limits: sender.limits,
    thread,
    cause,
    mentions: { people: 0, agents: 0 },
    unattendedCount: sender.unattendedCount ?? 0,
  };
  const decision = decideHop(facts);
  if (!decision.accepted) {
    await refuseForLimit(tx, agent, sender, { ...decision, channel, threadId });
    return endTurn(tx, turn, "stopped");
  }
  if (turn.throughSeq === null) {
    const writingIds = others.filter(({ begun }) => begun).map(({ agentId }) => agentId);
    // Two agents whose replies crossed would otherwise each pay for two turns a hop.
    const crossed =
      thread.authorId === agent.id &&
      unanswered.every(({ authorId }) => others.some(({ agentId }) => agentId === authorId));
    if (crossed || wouldCrowd(facts, writingIds)) return { next: "wait", reason: "Another reply" };
  }

  const shown = turn.transcript.length === 0 ? await showThread(tx, threadId, unanswered) : undefined;
  const transcript = shown ? opening(shown.text) : turn.transcript;
  const mayMentionAgents = decideHop({ ...facts, mentions: { people: 0, agents: 1 } }).accepted;
  const prompt = buildPrompt({ name: agent.name, instructions, transcript, callsMade: turn.calls, mayMentionAgents });
  const inputTokens = estimateTokens(prompt);
  const budget = decideBudget(await readAllowances(tx, turn), inputTokens, answerTokens);
  if (!budget.covered) {
    return budget.failure ? failTurn(tx, turn, budget.failure) : { next: "wait", reason: "Calls in flight" };
  }

  await reserveTokens(tx, turn.id, inputTokens + budget.answerTokens);
  const { revision } = shown
    ? await extendTranscript(tx, { ...turn, throughSeq: channel.lastSeq }, transcript, shown.sourceIds)
    : turn;
  const request = { ...prompt, model: model ?? undefined, maxTokens: budget.answerTokens };
  return { next: "call", call: { turnId: turn.id, agentId: agent.id, revision, request } };
}

/** Charges what a call cost, and keeps its answer unless the transcript has changed since it was made. */
export async function settleCall(tx: Tx, call: Call, usage?: TokenCounts, answer?: Answer): Promise<void> {
  const turn = await lockTurn(tx, call.turnId);
  if (usage) await chargeTokens(tx, call.agentId, usage);
  await tx.rows(sql`
    update hosted_turns set reserved_tokens = 0, calls = calls + ${answer ? 1 : 0}
    where workspace_id = ${tx.workspaceId} and id = ${call.turnId}`);
  if (answer && turn?.revision === call.revision) await extendTranscript(tx, turn, [answer], []);
}

function readOtherTurns(tx: Tx, turn: Turn): Promise<{ agentId: string; begun: boolean }[]> {
  return tx.rows(sql`
    select agent_id as "agentId", through_seq is not null as begun from hosted_turns
    where workspace_id = ${tx.workspaceId} and thread_id = ${turn.threadId} and id <> ${turn.id}`);
}

async function showThread(tx: Tx, threadId: string, unanswered: Pending[]): Promise<Quoted> {
  const { threadMessages } = TURN_LIMITS;
  const newIds = unanswered.map(({ id }) => id);
  const inThread = sql`from messages where workspace_id = ${tx.workspaceId} and thread_id = ${threadId}`;
  const { messages, total } = one(
    await tx.rows<{ messages: Message[]; total: number }>(sql`
      select json_agg(${MESSAGE_VIEW} order by m.seq) as messages, (select count(*) ${inThread}) as total
      from messages m
      where m.workspace_id = ${tx.workspaceId} and m.id = any(${list([threadId, ...newIds.slice(-threadMessages)])}::text[]
        || array(select id ${inThread} order by seq desc limit ${threadMessages}))`),
  );
  return quoteThread(messages, new Set(newIds), total);
}
