import { ConstellationError } from "../../domain/errors.js";
import { hashSecret } from "../../domain/ids.js";
import type { Heartbeat } from "../../domain/schemas/runners.js";
import type { JobRow } from "../../store/jobs/read.js";
import { findParticipant } from "../../store/members/participants.js";
import { markHeldAgain } from "../../store/tasks/leases.js";
import { findTasks } from "../../store/tasks/states.js";
import type { Scope } from "../operation.js";
import { apply, holdTasks } from "../tasks/transitions.js";
import { accessJob, requireCrew } from "./lookup.js";

// A runner acts with the token of a person who works on the job. Nothing that a run is given will do.

/** Takes the tasks' lock, and gives the job. */
export async function holdAsRunner(scope: Scope, id: string): Promise<JobRow> {
  await holdTasks(scope.tx);
  const job = await accessJob(scope, id);
  requireCrew(scope, job, "work on it");
  return job;
}

export function leaseName({ actor }: Scope, runner: string): string {
  return hashSecret(`${actor.id} ${runner}`);
}

export function requireLander(scope: Scope, job: JobRow, runner: string): void {
  if (job.lander === leaseName(scope, runner)) return;
  throw new ConstellationError("not_holder", `This runner does not hold the landing lease of job ${job.id}.`);
}

/**
 * Gives a worker back a claim that lapsed, if nobody has taken the task since. So a server that was away for a minute
 * costs no run.
 */
export async function restoreClaims(scope: Scope, claims: Heartbeat["claims"]): Promise<void> {
  if (claims.length === 0) return;
  const { tx, actor } = scope;
  const numbers = new Map(claims.map(({ taskId, claim }) => [taskId, claim]));
  for (const task of await findTasks(tx, [...numbers.keys()])) {
    if (task.state !== "open" || task.cause?.kind !== "lapsed" || task.claim !== numbers.get(task.id)) continue;
    const worker = await findParticipant(tx, "server", task.cause.holder);
    if (worker?.ownerId !== actor.id || !task.jobId || worker.jobId !== task.jobId || worker.paused) continue;
    await markHeldAgain(tx, task.id, worker.id);
    await apply(tx, worker, { ...task, cause: null }, { type: "claim" });
  }
}
