import { setTimeout as sleep } from "node:timers/promises";
import { ConstellationError } from "../domain/errors.js";

export interface Lease {
  seconds: number;
  /** Throws the server's refusal, or an Error of its own, once the lease is someone else's. */
  renew(signal: AbortSignal): Promise<unknown>;
  /** It cannot be had back once it has run out, so the work ends then even if the server cannot be asked. */
  lapses: boolean;
}

// Also how soon a cancelled task's command is ended.
const LONGEST_GAP_MS = 10_000;
const PASSING = ["unavailable", "rate_limited", "internal"];

/** Keeps renewing while `work` runs. Its signal aborts, with the cause, if the lease is lost or `stop` aborts. */
export async function underLease<Result>(
  lease: Lease,
  stop: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const over = new AbortController();
  const passOn = (): void => over.abort(stop.reason);
  stop.addEventListener("abort", passOn);
  if (stop.aborted) passOn();
  keepRenewing(lease, over).catch((error) => over.abort(error));
  try {
    return await work(over.signal);
  } finally {
    stop.removeEventListener("abort", passOn);
    over.abort();
  }
}

async function keepRenewing({ seconds, renew, lapses }: Lease, over: AbortController): Promise<void> {
  const { signal } = over;
  const ranOut = (): void => over.abort(new Error("The lease ran out while the server could not be reached."));
  const deadline = lapses ? setTimeout(ranOut, seconds * 1000) : undefined;
  try {
    for (;;) {
      await sleep(Math.min((seconds * 1000) / 3, LONGEST_GAP_MS), undefined, { signal });
      try {
        await renew(signal);
        deadline?.refresh();
      } catch (error) {
        if (!(error instanceof ConstellationError && PASSING.includes(error.code))) throw error;
      }
    }
  } finally {
    clearTimeout(deadline);
  }
}
