import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { isUnavailable } from "../client/requester.js";

// Clients commonly give up on a tool after 60 seconds.
const LONGEST_WAIT_SECONDS = 45;
// Below the idle limit of common proxies.
const POLL_SECONDS = 25;
const RETRY_MS = 500;

export const Wait = z.coerce
  .number()
  .min(0)
  .transform((seconds) => Math.min(seconds, LONGEST_WAIT_SECONDS))
  .optional();

/** Long-polls until `poll` finds something or the time is up. Outlasts a restart of the server. */
export async function waitFor<Found>(
  seconds: number,
  poll: (wait: number) => Promise<Found | undefined>,
): Promise<Found | undefined> {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    try {
      const found = await poll(Math.min(POLL_SECONDS, Math.max(0, deadline - Date.now()) / 1000));
      if (found !== undefined || Date.now() >= deadline) return found;
    } catch (error) {
      if (!isUnavailable(error) || Date.now() >= deadline) throw error;
      await sleep(RETRY_MS);
    }
  }
}
