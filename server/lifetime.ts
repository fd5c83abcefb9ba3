import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";

export interface Lifetime {
  /** Aborted by SIGINT, SIGTERM or SIGHUP. */
  signal: AbortSignal;
  /** Steps run in the reverse of the order in which they were added. */
  onStop(step: () => Promise<void>): void;
  /** Stops the process as a failure. */
  fail(error: unknown): void;
}

// A step that waits for a server that is gone must not keep the later ones from running.
const STEP_LIMIT_MS = 12_000;
const EXIT_GRACE_MS = 200;

/** Runs `start`, stays in the foreground until a signal comes, then stops whatever was started. */
export async function runInForeground(start: (lifetime: Lifetime) => Promise<void>): Promise<void> {
  const stopping = new AbortController();
  const steps: (() => Promise<void>)[] = [];
  let failure: unknown;
  const fail = (error: unknown): void => {
    if (!stopping.signal.aborted) failure = error;
    stopping.abort();
  };
  // Ctrl-C under npm arrives twice, so a second signal does not cut the shutdown short.
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => stopping.abort());

  await start({ signal: stopping.signal, onStop: (step) => void steps.unshift(step), fail }).catch(fail);
  if (!stopping.signal.aborted) await once(stopping.signal, "abort");
  for (const step of steps) {
    await Promise.race([step(), delay(STEP_LIMIT_MS, undefined, { ref: false })]).catch((error) => {
      failure ??= error;
    });
  }
  setTimeout(() => process.exit(), EXIT_GRACE_MS).unref();
  if (failure) throw failure;
}
