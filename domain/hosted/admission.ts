import { decideHop, type HopFacts } from "../hops.js";
import type { DayUsage } from "../schemas/hosted.js";
import type { TurnFailure } from "./failures.js";
import { TURN_LIMITS } from "./limits.js";

export interface Allowance {
  budget: number;
  spent: number;
  /** Set aside for other turns' calls in flight. */
  reserved: number;
}

export type TokenCounts = Omit<DayUsage, "day" | "calls" | "tokens">;

export type BudgetDecision =
  | { covered: true; answerTokens: number }
  /** Without a failure, it depends on what the calls in flight turn out to cost. */
  | { covered: false; failure?: TurnFailure };

/** Whether both budgets cover a call, and how long its answer may be. */
export function decideBudget(
  allowances: Record<"agent" | "workspace", Allowance>,
  inputTokens: number,
  wantedAnswerTokens: number,
): BudgetDecision {
  let answerTokens = wantedAnswerTokens;
  let contended = false;
  for (const scope of ["agent", "workspace"] as const) {
    const { budget, spent, reserved } = allowances[scope];
    const room = budget - spent - inputTokens;
    if (room < Math.min(wantedAnswerTokens, TURN_LIMITS.leastAnswerTokens)) {
      return { covered: false, failure: { cause: `${scope}_budget`, tokens: budget } };
    }
    answerTokens = Math.min(answerTokens, room);
    contended ||= room - reserved < answerTokens;
  }
  return contended ? { covered: false } : { covered: true, answerTokens };
}

/** Four bytes a token. */
export function estimateTokens(content: object | string): number {
  const text = typeof content === "string" ? content : JSON.stringify(content);
  return Math.ceil(new TextEncoder().encode(text).length / 4);
}

/**
 * What the gateway reported, and an estimate of what it did not, or no budget would ever be reached. `answer` is the
 * whole answer's blocks, or the words of one that broke off before its count came.
 */
export function tokensToCharge(reported: TokenCounts, request: object, answer: object | string): TokenCounts {
  const { inputTokens, outputTokens, cacheReadInputTokens, cacheCreationInputTokens } = reported;
  const hasInput = inputTokens + cacheReadInputTokens + cacheCreationInputTokens > 0;
  const hasOutput = outputTokens > 0 && typeof answer !== "string";
  return {
    ...reported,
    inputTokens: hasInput ? inputTokens : estimateTokens(request),
    outputTokens: hasOutput ? outputTokens : Math.max(outputTokens, estimateTokens(answer)),
  };
}

/** Whether one more reply, beside those that other agents are writing in the thread, could get any of them refused. */
export function wouldCrowd(facts: HopFacts, writingIds: string[]): boolean {
  const ids = [...writingIds, facts.sender.id];
  return ids.some((lastId) => {
    let { thread } = facts;
    for (const id of [...ids.filter((other) => other !== lastId), lastId]) {
      const other = { sender: { id, kind: "agent" }, cause: undefined, unattendedCount: 0 } as const;
      const decision = decideHop({ ...facts, thread, ...(id !== facts.sender.id && other) });
      if (!decision.accepted) return true;
      thread = { ...decision, authorId: id };
    }
    return false;
  });
}
