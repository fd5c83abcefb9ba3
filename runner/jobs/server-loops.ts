import { setTimeout as sleep } from "node:timers/promises";
import { ConstellationError } from "../../domain/errors.js";
import type { JobBoard } from "../../domain/schemas/runners.js";
import { persist, RETRY_SECONDS } from "../runner.js";
import type { Site } from "./site.js";

const WAIT_SECONDS = 20;
/** Changes that come faster are seen together, so a busy job costs no more boards than this allows. */
const PACE_MS = 100;
const BEATS_A_LEASE = 6;

/** It says nothing of the job or the runner, so trying again may work. */
function isPassing(error: unknown): error is ConstellationError {
  return error instanceof ConstellationError && ["unavailable", "rate_limited", "internal"].includes(error.code);
}

/** `persist`, for a call without which the runner cannot go on: a failure inside the server is waited out too. */
export async function insist<Result>(call: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
  for (;;) {
    try {
      return await persist(call, signal);
    } catch (error) {
      if (!isPassing(error)) throw error;
      await sleep(RETRY_SECONDS * 1000, undefined, { signal });
    }
  }
}

/** Gives each new board to `onBoard`, with the time at which it was asked for, for as long as the server may be away. */
export async function followBoard(
  { client, job, log }: Site,
  { mayEndAt, signal }: { mayEndAt(board: JobBoard): boolean; signal: AbortSignal },
  onBoard: (board: JobBoard, askedAt: number) => Promise<void>,
): Promise<void> {
  const polling = client.with({ signal });
  let last: JobBoard | undefined;
  let isAway = false;
  for (;;) {
    const askedAt = performance.now();
    // A runner that may end there looks again as its last worker comes to rest, which changes no board.
    const wait = last && mayEndAt(last) ? 1 : WAIT_SECONDS;
    try {
      const board = await polling.jobBoard(job.id, last && !isAway ? { after: last.version, wait } : {});
      if (isAway) log.note("The server answers again.");
      isAway = false;
      last = board;
      await onBoard(board, askedAt);
      await sleep(Math.max(0, askedAt + PACE_MS - performance.now()), undefined, { signal });
    } catch (error) {
      if (!isPassing(error)) throw error;
      if (!isAway) log.note(`${error.message} The runs go on, and so do the tries to reach it.`);
      isAway = true;
      await sleep(RETRY_SECONDS * 1000, undefined, { signal });
    }
  }
}

/** Calls `beat` often enough for a lease to outlast several that fail. */
export async function keepBeating(beat: () => Promise<void>, leaseSeconds: number, signal: AbortSignal): Promise<void> {
  const gapMs = (leaseSeconds * 1000) / BEATS_A_LEASE;
  for (;;) {
    const pauseMs = await beat().then(
      () => gapMs,
      (error) => (isPassing(error) ? Math.min(gapMs, 1000) : Promise.reject(error)),
    );
    await sleep(pauseMs, undefined, { signal });
  }
}
