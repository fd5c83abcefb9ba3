import type { Actor, Caller } from "../../domain/actor.js";
import { hasSignInEnded } from "../../domain/errors.js";
import { listJobsRunWith } from "../../store/access/tokens.js";
import type { Tx } from "../../store/database/queries.js";
import { findJobIdOf } from "../../store/jobs/jobs.js";
import { readActor } from "../access/actor.js";
import type { Input, Operation, Route } from "../operation.js";

// A runner acts with a person's token, and that sign-in may reach the end of its time in the night. The token then still
// serves the jobs to which it added workers, as their runner, and opens nothing else.

/** What a runner at work calls, and what the id in each names. */
const RUNNERS_CALLS: Partial<Record<Route, "job" | "task" | "run" | "filter">> = {
  "GET /jobs/:id": "job",
  "GET /jobs/:id/board": "job",
  "GET /jobs/:id/report": "job",
  "POST /jobs/:id/heartbeat": "job",
  "POST /jobs/:id/work": "job",
  "POST /jobs/:id/checks": "job",
  "POST /jobs/:id/land": "job",
  "POST /jobs/:id/send-back": "job",
  "POST /jobs/:id/head": "job",
  "POST /jobs/:id/leave": "job",
  "GET /tasks": "filter",
  "POST /tasks/:id/runs": "task",
  "POST /tasks/:id/changes": "task",
  "POST /tasks/:id/submit": "task",
  "PATCH /runs/:id": "run",
  "POST /runs/:id/log": "run",
};

/** `readActor`, which also admits such a runner. */
export async function readActorOrRunner(tx: Tx, caller: Caller, operation: Operation, input?: Input): Promise<Actor> {
  try {
    return await readActor(tx, caller, operation.locksRoster);
  } catch (error) {
    if (!hasSignInEnded(error) || !input) throw error;
    const jobId = await jobConcerned(tx, operation.route, input);
    if (!jobId || !(await listJobsRunWith(tx, caller.tokenId)).includes(jobId)) throw error;
    return readActor(tx, { ...caller, outlastsSignIn: true });
  }
}

async function jobConcerned(tx: Tx, route: Route, { params, query }: Input): Promise<string | null | undefined> {
  const named = RUNNERS_CALLS[route];
  if (named === "filter") return (query as { job?: string }).job;
  return named === "job" ? params.id : named && findJobIdOf(tx, named, params.id ?? "");
}
