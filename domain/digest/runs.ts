import { describeSpending, spendingOf } from "../runs/spending.js";
import type { Run } from "../schemas/runs.js";
import { duration } from "../wording.js";

const OUTCOMES: Record<NonNullable<Run["outcome"]>, string> = {
  finished: "finished",
  failed: "failed",
  timed_out: "timed out",
  interrupted: "was interrupted",
  signed_out: "was not signed in",
  usage_limit: "met a usage limit",
  try_later: "asked to be tried later",
  permission_refused: "was stopped by a refused permission",
  over_budget: "spent its share of the budget",
  lost: "lost its runner",
};

export function nameRun({ id, role, agent, tool }: Run): string {
  return `Run ${id} (${role}, ${agent.name}${tool ? `, ${tool}` : ""})`;
}

export function describeRun(run: Run): string {
  const { outcome, startedAt, endedAt } = run;
  const time = duration((endedAt ? Date.parse(endedAt) : Date.now()) - Date.parse(startedAt));
  const how = outcome ? `${OUTCOMES[outcome]} after ${time}` : `has been running for ${time}`;
  return `${nameRun(run)} ${how}: ${describeSpending(spendingOf([run]))}.`;
}
