import { type Figures, shareOf, tokensOf } from "../../domain/runs/spending.js";
import { inOrder, type Tx } from "../../store/database/queries.js";
import { listJobAgents } from "../../store/jobs/agents.js";
import { sumShares } from "../../store/runs/runs.js";
import { chargeJob } from "../jobs/bounds.js";
import { readJob } from "../jobs/settle.js";

// Both expect the tasks' lock.

/** What a new run of this task may spend. Null if its job has no budget. */
export async function shareFor(tx: Tx, jobId: string, taskId: string): Promise<ReturnType<typeof shareOf> | null> {
  const { budgetUsd, costUsd, tasks, agent } = await readJob(tx, jobId);
  if (budgetUsd === null) return null;
  const [agents, others] = await inOrder(listJobAgents(tx, jobId), sumShares(tx, jobId, taskId));
  const workers = agents.filter(({ id }) => id !== agent.id).length;
  const seats = Math.min(workers, tasks.blocked + tasks.open + tasks.claimed) - others.runs;
  return shareOf({ leftUsd: budgetUsd - (costUsd ?? 0), sharedOutUsd: others.sharedOutUsd, seats });
}

export function chargeRise(tx: Tx, jobId: string, earlier: Figures, now: Figures): Promise<void> {
  const costUsd = now.costUsd === null ? undefined : now.costUsd - (earlier.costUsd ?? 0);
  return chargeJob(tx, jobId, { costUsd, tokens: tokensOf(now) - tokensOf(earlier) });
}
