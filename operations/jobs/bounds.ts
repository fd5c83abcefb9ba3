import { ConstellationError } from "../../domain/errors.js";
import { JOB_DEFAULTS, LIMITS } from "../../domain/limits.js";
import type { Tx } from "../../store/database/queries.js";
import { addToJob } from "../../store/jobs/jobs.js";

const HOUR_MS = 3_600_000;

/** Adds what a run has spent. A bound that this reaches keeps the next run from starting. Expects the tasks' lock. */
export async function chargeJob(tx: Tx, jobId: string, spent: { costUsd?: number; tokens: number }): Promise<void> {
  await addToJob(tx, jobId, spent);
}

export function deadlineOf(endsAt: string | undefined): string {
  if (endsAt === undefined) return new Date(Date.now() + JOB_DEFAULTS.hours * HOUR_MS).toISOString();
  const ms = Date.parse(endsAt) - Date.now();
  if (ms > 0 && ms <= LIMITS.jobHours * HOUR_MS) return endsAt;
  const fault = ms > 0 ? `more than ${LIMITS.jobHours / 24} days away` : "in the past";
  throw new ConstellationError("invalid_request", `The job's end, ${endsAt}, is ${fault}.`);
}
