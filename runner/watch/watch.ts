import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { readBacklog } from "../../client/backlog.js";
import { noteConnection } from "../../client/connection-notes.js";
import { isUnavailable } from "../../client/requester.js";
import { isMeantForReader } from "../../domain/digest/inbox.js";
import { ConstellationError } from "../../domain/errors.js";
import { LIMITS } from "../../domain/limits.js";
import type { Entry } from "../../domain/schemas/inbox.js";
import type { NoticeReason } from "../../domain/schemas/notices.js";
import { isWorthTelling } from "../../domain/tasks/broken-tool.js";
import { duration } from "../../domain/wording.js";
import { underLease } from "../lease.js";
import { persist, type RunnerContext, withRunner } from "../runner.js";
import { ToolHealth } from "../tool-health.js";
import { mayNotTrigger } from "../trust.js";
import { ThreadQueue, type Turn } from "./queue.js";
import type { Watcher, WatchOptions } from "./run.js";
import { type TurnEnd, takeTurn } from "./turn.js";

const THREAD_LEASE_SECONDS = 30;
const CALLS_FOR_A_RUN: NoticeReason[] = ["resumed", "task_ready", "task_failed", "task_stranded"];
// The message that caused a notice may arrive just after it, and belongs in the same run.
const AFTER_NOTICE_MS = 500;

/** Runs the command for each thread that calls for the agent, until a signal or, with `--once`, until none is left. Returns how many runs left their thread pending. */
export async function watchInbox(context: RunnerContext, options: WatchOptions): Promise<number> {
  let unfinished = 0;
  await withRunner(context, options, async (runner) => {
    const watcher = { ...runner, health: new ToolHealth(options) };
    const { stop } = watcher;
    const queue = new ThreadQueue();
    const turns = new Set<Promise<void>>();

    const startTurns = (): void => {
      while (!stop.signal.aborted && queue.runningCount < options.parallel) {
        const turn = queue.take(Date.now());
        if (!turn) return;
        const running = leasedTurn(watcher, turn)
          .then((end) => {
            if (end.outcome !== "done") unfinished++;
            return settle(watcher, queue, turn, end);
          })
          .catch((error) => stop.abort(error))
          .finally(() => {
            turns.delete(running);
            startTurns();
          });
        turns.add(running);
      }
    };

    const retries = setInterval(startTurns, 1000).unref();
    await follow(watcher, queue, startTurns).catch((error) => stop.abort(error));
    while (turns.size > 0) await Promise.all(turns);
    clearInterval(retries);
  });
  return unfinished;
}

/** Feeds the queue. It takes in all that is pending first, so that a thread runs once for the lot. */
async function follow(watcher: Watcher, queue: ThreadQueue, startTurns: () => void): Promise<void> {
  const { client, options, stop, log } = watcher;
  const live = { ...noteConnection(log.note), confirm: false };
  for (let cursor: string | undefined; ; ) {
    try {
      const filter = { cursor, limit: LIMITS.pageItems };
      const page = await (options.once ? client.inbox(filter) : client.waitForInbox(LIMITS.waitSeconds, filter, live));
      const entries = page.items;
      if (page.next) {
        const rest = await readBacklog(client, { cursor: page.next }, () => false);
        entries.push(...rest.entries);
      }
      if (entries.length > 0) await enqueue(watcher, queue, entries);
      cursor = entries.at(-1)?.id ?? cursor;
      startTurns();
      if (options.once) return;
    } catch (error) {
      if (options.once || !isUnavailable(error)) throw error;
      await sleep(1000, undefined, { signal: stop.signal });
    }
  }
}

async function enqueue(
  { client, readTrust, options, log }: Watcher,
  queue: ThreadQueue,
  entries: Entry[],
): Promise<void> {
  const { me, allows } = await readTrust();
  const taken: string[] = [];
  for (const entry of entries) {
    const { id, message, notice } = entry;
    if (notice?.threadId && CALLS_FOR_A_RUN.includes(notice.reason)) {
      queue.add(notice.threadId, { id, notice, triggers: true }, options.once ? 0 : Date.now() + AFTER_NOTICE_MS);
      taken.push(id);
    }
    if (!message) continue;
    const triggers = isMeantForReader(entry) && allows(message.author);
    queue.add(message.threadId, { id, message: { id: message.id, seq: message.seq }, triggers });
    if (triggers) taken.push(id);
    else if (isMeantForReader(entry)) log.note(`Entry ${id} stays pending: ${mayNotTrigger(message.author)}`);
  }
  // The others have not reached the agent, so an urgent one among them still goes on to the owner.
  if (taken.length > 0 && !me.paused) await client.confirm(taken.slice(-LIMITS.idsPerRequest)).catch(() => undefined);
}

/** The lease keeps the agent's other watchers, on any machine, off the thread. */
async function leasedTurn(watcher: Watcher, { threadId, arrivals }: Turn): Promise<TurnEnd> {
  const { client, cleanupClient, stop, log } = watcher;
  const runner = randomUUID();
  const take = async (signal: AbortSignal): Promise<boolean> =>
    (await client.with({ signal }).leaseThread(threadId, runner, THREAD_LEASE_SECONDS)).held;
  const renew = async (signal: AbortSignal): Promise<void> => {
    if (!(await take(signal))) throw new Error("Another watcher has taken the thread over.");
  };
  try {
    if (!(await take(stop.signal))) return { outcome: "later" };
    return await underLease({ seconds: THREAD_LEASE_SECONDS, renew, lapses: false }, stop.signal, (signal) =>
      takeTurn(watcher, threadId, arrivals, signal),
    ).finally(() => cleanupClient.releaseThread(threadId, runner).catch(() => undefined));
  } catch (error) {
    if (!(error instanceof ConstellationError) || error.code === "unauthenticated") throw error;
    if (["unavailable", "agent_paused"].includes(error.code)) return { outcome: "later" };
    log.note(`Thread ${threadId}: ${error.message}`);
    return { outcome: "failed" };
  }
}

/** Plans the thread's next run. If there is none, or the tool stays broken, those who wait for an answer are told. */
async function settle(watcher: Watcher, queue: ThreadQueue, turn: Turn, end: TurnEnd): Promise<void> {
  const { client, options, stop, log } = watcher;
  const { threadId } = turn;
  const { outcome, holdMs } = end;
  const now = Date.now();
  if (outcome === "done") watcher.hasToldOwner = false;
  if (holdMs) queue.holdUntil(now + holdMs);
  const planned = queue.finish(turn, outcome, options.once ? Number.POSITIVE_INFINITY : now);
  if (stop.signal.aborted || outcome === "done" || outcome === "later") return;
  const delay = planned === undefined || options.once ? undefined : Math.max(planned, holdMs ?? 0);
  if (!options.once) {
    const next = delay === undefined ? "at its next message, or the next start" : `in ${duration(delay)}`;
    log.note(`Thread ${threadId} runs again ${outcome === "capped" ? "when a person resumes it" : next}.`);
  }
  const retryAt = delay === undefined ? undefined : new Date(now + delay).toISOString();
  const trouble = end.trouble && { ...end.trouble, retryAt };
  // The server has told the people of a stop by itself.
  if (outcome === "capped" || !(trouble ? isWorthTelling(trouble, now) : delay === undefined)) return;
  const news = watcher.hasToldOwner ? undefined : trouble;
  if (trouble) watcher.hasToldOwner = true;
  await persist(() => client.giveUp(threadId, outcome, news), stop.signal).catch((error: Error) => {
    if (!stop.signal.aborted) log.note(`Thread ${threadId}: nobody could be told. ${error.message}`);
  });
}
