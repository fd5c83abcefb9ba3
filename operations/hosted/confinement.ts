import type { Actor } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import type { Operation, Route } from "../operation.js";

// A hosted agent can be talked into things, so its turn may carry private text neither out of its channel nor into it.

/**
 * The operations that reach text only through the channels that the actor may read. The inbox does not, and neither
 * does what writes outside any channel, such as a direct message, a channel's name or a status.
 */
const WITHIN_CHANNELS = new Set<Route>([
  "GET /me",
  "GET /participants",
  "GET /channels",
  "GET /channels/:name/members",
  "GET /channels/:name/messages",
  "GET /threads/:id",
  "GET /messages/:id",
  "GET /messages/:id/answer",
  "GET /questions",
  "GET /tasks",
  "GET /tasks/:id",
  "GET /tasks/:id/runs",
  "GET /runs/:id/log",
  "GET /grants",
  "GET /search",
  "GET /bundles",
  "GET /bundles/:id",
  "GET /bundles/:id/files/*",
  "POST /channels/:name/messages",
  "POST /threads/:id/replies",
  "POST /channels/:name/bundles",
  "POST /threads/:id/bundles",
  "POST /channels/:name/tasks",
  "POST /tasks/next",
  "POST /tasks/:id/claim",
  "POST /tasks/:id/renew",
  "POST /tasks/:id/release",
  "POST /tasks/:id/cancel",
  "POST /tasks/:id/done",
  "POST /tasks/:id/fail",
  "POST /tasks/:id/reopen",
]);

export function writes({ route }: Operation): boolean {
  return !route.startsWith("GET");
}

/** The actor as it may perform this operation. For a write in a turn, no channel exists but the turn's own. */
export function confine(actor: Actor, operation: Operation): Actor {
  if (actor.audienceId === undefined) return actor;
  if (WITHIN_CHANNELS.has(operation.route)) return { ...actor, confined: writes(operation) };
  throw new ConstellationError(
    "forbidden",
    "A hosted agent cannot do this. It works in the channel that it answers in.",
  );
}
