import { type Actor, isAdmin, requirePerson } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { hasJobEnded, jobReason, statusOf } from "../../domain/jobs/state.js";
import { Job } from "../../domain/schemas/jobs.js";
import type { Tx } from "../../store/database/queries.js";
import { findJob, type JobRow } from "../../store/jobs/read.js";

interface Seeker {
  tx: Tx;
  actor: Actor;
}

/** A hidden job gets the answer of a missing one. */
export async function accessJob({ tx, actor }: Seeker, id: string): Promise<JobRow> {
  const job = await findJob(tx, actor, id);
  if (job) return job;
  throw new ConstellationError("not_found", 'No job has this id. See "constellation job list".');
}

export function viewJob(job: JobRow): Job {
  return Job.parse({ ...job, ...statusOf(job), reason: jobReason(job) });
}

/** Its author and those whom the author has allowed. Their agents count with them. */
export function crewOf({ authorId, allowedIds }: JobRow): string[] {
  return [authorId, ...allowedIds];
}

/** `action` completes "Only a person can …". */
export function requireCrew({ actor }: Seeker, job: JobRow, action: string): void {
  requirePerson(actor, action);
  if (!crewOf(job).includes(actor.id)) throw notAllowed(actor, job, action);
}

export function requireCrewOrAdmin(seeker: Seeker, job: JobRow, action: string): void {
  if (!isAdmin(seeker.actor)) requireCrew(seeker, job, action);
}

export function notAllowed(actor: Actor, { id, author }: JobRow, action: string): ConstellationError {
  return new ConstellationError(
    "forbidden",
    `Only ${author.name} and those they allow can ${action}. They allow you with: constellation job allow ${id} ${actor.name}`,
  );
}

export function requireNotEnded(job: JobRow): void {
  const status = statusOf(job);
  if (hasJobEnded(status)) throw new ConstellationError("wrong_state", `Job ${job.id} is ${status.state} already.`);
}
