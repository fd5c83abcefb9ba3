import type { Arrival, TurnOutcome } from "./turn.js";

interface Thread {
  arrivals: Arrival[];
  /** When it may run next; never, while nothing calls for it. */
  dueAt: number;
  failures: number;
  brokenRuns: number;
}

export interface Turn {
  threadId: string;
  arrivals: Arrival[];
}

export const RETRY_DELAYS_MS = [30_000, 120_000, 600_000];
const LATER_MS = 3000;
/** Of threads that nothing calls for. One that is forgotten stays pending, and its message is still given. */
export const MOST_IDLE_ARRIVALS = 5000;
const NEVER = Number.POSITIVE_INFINITY;

/** Decides which thread runs when. A thread is never handed out twice at once. */
export class ThreadQueue {
  private readonly threads = new Map<string, Thread>();
  /** The threads that have a time, in the order in which they got it. */
  private readonly waiting = new Set<string>();
  private readonly running = new Set<string>();
  /** How many arrivals each of the other threads has, the longest silent first. */
  private readonly idle = new Map<string, number>();
  private idleArrivals = 0;
  private heldUntil = 0;

  get runningCount(): number {
    return this.running.size;
  }

  add(threadId: string, arrival: Arrival, dueAt = 0): void {
    const thread = this.threads.get(threadId) ?? { arrivals: [], dueAt: NEVER, failures: 0, brokenRuns: 0 };
    this.threads.set(threadId, thread);
    thread.arrivals.push(arrival);
    if (arrival.triggers) {
      thread.dueAt = dueAt;
      thread.failures = 0;
      thread.brokenRuns = 0;
      this.waiting.add(threadId);
    }
    this.limitIdle(threadId);
  }

  /** No thread runs before then. */
  holdUntil(time: number): void {
    this.heldUntil = time;
  }

  take(now: number): Turn | undefined {
    if (now < this.heldUntil) return undefined;
    for (const threadId of this.waiting) {
      const thread = this.threads.get(threadId);
      if (!thread || thread.dueAt > now || this.running.has(threadId)) continue;
      thread.dueAt = NEVER;
      this.waiting.delete(threadId);
      this.running.add(threadId);
      return { threadId, arrivals: [...thread.arrivals] };
    }
    return undefined;
  }

  /** Returns how long until the thread runs again, or nothing if it waits for a new message. */
  finish(turn: Turn, outcome: TurnOutcome, now: number): number | undefined {
    const delay = this.plan(turn, outcome, now);
    this.limitIdle(turn.threadId);
    return delay;
  }

  private limitIdle(changedId: string): void {
    const strike = (threadId: string): void => {
      this.idleArrivals -= this.idle.get(threadId) ?? 0;
      this.idle.delete(threadId);
    };
    strike(changedId);
    const count = this.threads.get(changedId)?.arrivals.length;
    if (!count || this.waiting.has(changedId) || this.running.has(changedId)) return;
    this.idle.set(changedId, count);
    this.idleArrivals += count;
    for (const threadId of this.idle.keys()) {
      if (this.idleArrivals <= MOST_IDLE_ARRIVALS) return;
      strike(threadId);
      this.threads.delete(threadId);
    }
  }

  private plan({ threadId, arrivals }: Turn, outcome: TurnOutcome, now: number): number | undefined {
    this.running.delete(threadId);
    const thread = this.threads.get(threadId);
    if (!thread) return undefined;
    if (outcome === "done") thread.arrivals.splice(0, arrivals.length);
    if (thread.arrivals.length === 0) this.threads.delete(threadId);
    if (this.waiting.has(threadId)) return 0;
    const delay = nextDelay(thread, outcome);
    if (delay === undefined) return undefined;
    thread.dueAt = now + delay;
    this.waiting.add(threadId);
    return delay;
  }
}

/** A broken tool is tried for as long as it takes. */
function nextDelay(thread: Thread, outcome: TurnOutcome): number | undefined {
  if (outcome === "broken") return RETRY_DELAYS_MS[thread.brokenRuns++] ?? RETRY_DELAYS_MS.at(-1);
  if (outcome === "failed") return RETRY_DELAYS_MS[thread.failures++];
  return outcome === "later" ? LATER_MS : undefined;
}
