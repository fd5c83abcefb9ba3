import { causeAmong } from "../../domain/cause.js";
import { decideHop } from "../../domain/hops.js";
import { decideBudget, estimateTokens, type TokenCounts, wouldCrowd } from "../../domain/hosted/admission.js";
import type { TurnFailure } from "../../domain/hosted/failures.js";
import { TURN_LIMITS } from "../../domain/hosted/limits.js";
import { buildPrompt, opening, type Prompt, type ToolDefinition } from "../../domain/hosted/prompt.js";
import { type Quoted, quoteThread } from "../../domain/hosted/quoting.js";
import type { Answer, Asked } from "../../domain/hosted/transcript.js";
import type { TurnStep } from "../../domain/hosted/turns.js";
import { lockChannel } from "../../store/channels/channels.js";
import { lockBudgets } from "../../store/database/locks.js";
import { inOrder, type Tx } from "../../store/database/queries.js";
import { markLadderStarted } from "../../store/delivery/outbox.js";
import {
  extendTranscript,
  lockTurn,
  markCallEnded,
  type Pending,
  readOtherTurns,
  type Turn,
} from "../../store/hosted/turns.js";
import { chargeTokens, readAllowances, reserveTokens } from "../../store/hosted/usage.js";
import { markHanded } from "../../store/inbox/entries.js";
import { lockSender } from "../../store/members/sender.js";
import { readCauseFacts, readThreadTip } from "../../store/messages/chains.js";
import { readThreadExcerpt } from "../../store/messages/read.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { hopFactsOf, stopAgent } from "../messages/stops.js";
import { endTurn, failTurn, lockPending } from "./endings.js";
import { readSettings } from "./settings.js";

/** A model call that the cap and the budgets allow. */
export interface Call {
  turnId: string;
  agentId: string;
  revision: number;
  asked: Asked;
  request: Prompt & { model?: string; maxTokens: number };
}

export type Admission = Exclude<TurnStep, { next: "call" }> | { next: "call"; call: Call };

/**
 * Allows the turn's next model call and sets its tokens aside, or ends the turn, or has it wait. The first call fixes
 * what the model is shown.
 */
export async function admitCall(tx: Tx, turn: Turn, answerTokens: number, tools: ToolDefinition[]): Promise<Admission> {
  const { agent, channelId, threadId } = turn;
  const [channel] = await inOrder(lockChannel(tx, channelId), lockSender(tx, agent.id), lockBudgets(tx));
  const pending = await lockPending(tx, turn);
  const unanswered = pending.filter(({ retracted }) => !retracted);
  if (unanswered.length === 0) return endTurn(tx, { ...turn, throughSeq: null }, "passed");
  if (turn.calls >= TURN_LIMITS.modelCalls) return failTurn(tx, turn, { cause: "too_many_calls" });
  await inOrder(
    markHanded(tx, agent.id, { itemIds: pending.map(({ id }) => id) }),
    markLadderStarted(tx, turn.id),
    reserveTokens(tx, turn.id, 0),
  );

  // The sender is read again, since the backstop counts what has just been delivered and handed over.
  const [sender, thread, cause, others] = await inOrder(
    lockSender(tx, agent.id),
    readThreadTip(tx, threadId),
    readCauseFacts(tx, agent, channelId).map(causeAmong),
    readOtherTurns(tx, turn),
  );
  const { instructions, model } = await readSettings(tx, agent);
  const facts = {
    ...hopFactsOf(sender, thread),
    messageId: turn.id,
    sender: agent,
    cause,
    mentions: { people: 0, agents: 0 },
  };
  const decision = decideHop(facts);
  // The holder of a task can still end it.
  if (!decision.accepted && thread.task?.holderId !== agent.id) {
    await stopAgent(tx, agent, sender, { ...decision, channel, threadId, thread });
    return endTurn(tx, turn, "stopped");
  }
  if (turn.throughSeq === null && decision.accepted) {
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
  const { prompt, asked } = buildPrompt({
    model,
    name: agent.name,
    instructions,
    tools,
    transcript,
    callsMade: turn.calls,
    mayMentionAgents,
  });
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
  return { next: "call", call: { turnId: turn.id, agentId: agent.id, revision, asked, request } };
}

/** Charges what a call cost, and keeps its answer unless the transcript has changed since it was made. */
export async function settleCall(
  tx: Tx,
  call: Call,
  { usage, answer, failure }: { usage?: TokenCounts; answer?: Answer; failure?: TurnFailure },
): Promise<void> {
  const turn = await lockTurn(tx, call.turnId);
  if (usage) await chargeTokens(tx, call.agentId, usage);
  if (usage && turn) {
    const tokens = usage.inputTokens + usage.outputTokens + usage.cacheReadInputTokens + usage.cacheCreationInputTokens;
    await recordAudit(tx, turn.agent, "turn.call", turn.threadId, { channelId: turn.channelId, tokens });
  }
  await markCallEnded(tx, call.turnId, failure);
  if (answer && turn?.revision === call.revision) {
    await extendTranscript(tx, turn, [{ ...answer, asked: call.asked }], []);
  }
}

async function showThread(tx: Tx, threadId: string, unanswered: Pending[]): Promise<Quoted> {
  const { threadMessages } = TURN_LIMITS;
  const newIds = unanswered.map(({ id }) => id);
  const { messages, total } = await readThreadExcerpt(tx, threadId, newIds.slice(-threadMessages), threadMessages);
  return quoteThread(messages, new Set(newIds), total);
}
