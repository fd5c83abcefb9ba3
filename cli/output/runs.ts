import { describeRun } from "../../domain/digest/runs.js";
import { describeSpending, spendingOf } from "../../domain/runs/spending.js";
import { safeLine } from "../../domain/safe-text.js";
import type { Run } from "../../domain/schemas/runs.js";

export function formatRuns(runs: Run[]): string {
  const lines = runs.flatMap((run) => [describeRun(run), ...run.refused.map((refusal) => `  ${refusal}`)]);
  const total = runs.length > 1 ? [`In all: ${describeSpending(spendingOf(runs))}.`] : [];
  return [...lines, ...total].map(safeLine).join("\n");
}
