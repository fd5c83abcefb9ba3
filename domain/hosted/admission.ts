import { decideHop, type HopFacts } from "../hops.js";
import type { TurnFailure } from "./failures.js";
import { TURN_LIMITS } from "./limits.js";

export interface Allowance {
  budget: number;
  spent: number;
  /** Set aside for other turns' calls in flight. */
  reserved: number;
}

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

/** Four bytes a token. Budgets are charged what the gateway reports, so this only decides whether to call. */
export function estimateTokens(request: object): number {
  return Math.ceil(new TextEncoder().encode(JSON.stringify(request)).length / 4);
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
