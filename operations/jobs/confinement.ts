import type { Actor } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import type { Operation, Route } from "../operation.js";

/** What a run's token may do beyond reading: talk, ask, add tasks and record a result. */
const OPEN_TO_RUNS = new Set<Route>([
  "PATCH /me",
  "POST /channels/:name/messages",
  "POST /threads/:id/replies",
  "POST /direct",
  "POST /channels/:name/bundles",
  "POST /threads/:id/bundles",
  "POST /inbox/confirm",
  "POST /inbox/ack",
  "POST /inbox/ack-rest",
  "POST /channels/:name/mark-read",
  "POST /channels/:name/tasks",
  "POST /channels/:name/plans",
  "POST /tasks/:id/done",
  "POST /tasks/:id/fail",
  "POST /tasks/:id/bundles",
]);

export function requireOpenToRuns({ jobId }: Actor, { route }: Operation): void {
  if (!jobId || route.startsWith("GET") || OPEN_TO_RUNS.has(route)) return;
  throw new ConstellationError(
    "forbidden",
    "A job's agent cannot do this. It can read, talk, ask, add tasks to its job and report on its own.",
  );
}
