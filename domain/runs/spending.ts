import type { Run, RunUsage, Spending } from "../schemas/runs.js";
import { count } from "../wording.js";

export type Figures = Pick<Run, "costUsd" | "inputTokens" | "outputTokens">;

const CENT = 0.01;

/** What a run is charged once it reports `usage`. No figure ever falls. */
export function raisedBy(earlier: Figures, usage: RunUsage): Figures {
  const higher = (name: keyof Figures): number | null => {
    const reported = usage[name];
    return reported === undefined ? earlier[name] : Math.max(earlier[name] ?? 0, reported);
  };
  return { costUsd: higher("costUsd"), inputTokens: higher("inputTokens"), outputTokens: higher("outputTokens") };
}

export function addsTo(earlier: Figures, usage: RunUsage): boolean {
  return Object.entries(raisedBy(earlier, usage)).some(([name, figure]) => figure !== earlier[name as keyof Figures]);
}

export function tokensOf({ inputTokens, outputTokens }: Figures): number {
  return (inputTokens ?? 0) + (outputTokens ?? 0);
}

export interface Budget {
  /** The budget less what has been charged. */
  leftUsd: number;
  /** What runs under way may still spend of their shares. */
  sharedOutUsd: number;
  /** How many more runs could be under way at once. */
  seats: number;
}

/** What a new run may spend, so that all the runs under way together keep to the budget. */
export function shareOf({ leftUsd, sharedOutUsd, seats }: Budget): number | "spent" | "shared_out" {
  if (leftUsd <= 0) return "spent";
  const free = leftUsd - sharedOutUsd;
  if (sharedOutUsd > 0 && free < CENT) return "shared_out";
  return Math.max(CENT, Math.floor((free / Math.max(1, seats)) * 100 + 1e-6) / 100);
}

export function spendingOf(runs: Figures[]): Spending {
  const costs = runs.flatMap(({ costUsd }) => costUsd ?? []);
  return {
    runs: runs.length,
    costUsd: costs.length > 0 ? costs.reduce((sum, cost) => sum + cost) : null,
    runsWithoutCost: runs.length - costs.length,
    tokens: runs.reduce((sum, run) => sum + tokensOf(run), 0),
  };
}

export function dollars(amount: number): string {
  return amount > 0 && amount < CENT / 2 ? "under $0.01" : `$${amount.toFixed(2)}`;
}

/** A sum that lacks some runs' cost says so, and no cost at all never reads as 0. */
export function describeSpending({ costUsd, runsWithoutCost, tokens }: Omit<Spending, "runs">): string {
  const gap = runsWithoutCost > 0 ? ` (cost not reported for ${count(runsWithoutCost, "more run")})` : "";
  const cost = costUsd === null ? "cost not reported" : dollars(costUsd) + gap;
  return tokens > 0 ? `${String(tokens).replace(/\B(?=(\d{3})+$)/g, ",")} tokens, ${cost}` : cost;
}
