import { ConstellationError } from "../errors.js";

/** For a clock that is behind, and for a time given to the minute. */
const LEEWAY_MS = 60_000;

export function requireNotPast(dueAt: string | undefined): void {
  if (dueAt === undefined || Date.parse(dueAt) > Date.now() - LEEWAY_MS) return;
  throw new ConstellationError("invalid_request", "The due time has passed already. Give a later one, or none.");
}
