import { setTimeout as delay } from "node:timers/promises";

/** Waits, but no longer than until `stop` is aborted. */
export function pause(ms: number, stop: AbortSignal): Promise<void> {
  return delay(ms, undefined, { signal: stop }).catch(() => {});
}
