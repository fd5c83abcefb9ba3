import { setTimeout as sleep } from "node:timers/promises";
import { readBacklog } from "../../client/backlog.js";
import { isUnavailable } from "../../client/requester.js";
import { isMeantForReader } from "../../domain/digest/inbox.js";
import { ConstellationError } from "../../domain/errors.js";
import { LIMITS } from "../../domain/limits.js";
import type { Entry } from "../../domain/schemas/inbox.js";
import { CliError } from "../failures/errors.js";
import { connectionNotes } from "../output/connection-notes.js";
import { count, duration } from "../output/format.js";
import { note } from "../output/print.js";
import { safeLine } from "../output/safe-text.js";
import { agentSession } from "../session/agent-session.js";
import type { ExecOptions } from "./options.js";
import { ThreadQueue, type Turn } from "./queue.js";
import { lockThread } from "./thread-lock.js";
import { trustReader } from "./trust.js";
import { type TurnOutcome, takeTurn, type Watcher } from "./turn.js";

/** Runs the command for each thread that calls for the agent, until a signal or, with `--once`, until none is left. */
export async function watchAndExec(options: ExecOptions): Promise<void> {
  const session = await agentSession(options);
  const stop = new AbortController();
  const client = session.client.with({ signal: stop.signal });
  // What the command sends should come from this agent, which its folder alone would not choose.
  const isPinned = options.agent !== undefined || options.workspace !== undefined;
  const watcher: Watcher = {
    client,
    options,
    readTrust: await trustReader(client, options),
    env: isPinned ? { CONSTELLATION_URL: client.url, CONSTELLATION_TOKEN: session.token } : {},
    signal: stop.signal,
  };
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop.abort(signal));

  const queue = new ThreadQueue();
  const turns = new Set<Promise<void>>();
  let unfinished = 0;

  const run = async (turn: Turn): Promise<void> => {
    const outcome = await lockedTurn(watcher, session.token, turn);
    const delay = queue.finish(turn, outcome, options.once ? Number.POSITIVE_INFINITY : Date.now());
    if (outcome !== "done") unfinished++;
    if (options.once || stop.signal.aborted || outcome === "done" || outcome === "later") return;
    const next = delay === undefined ? "at its next message, or the next start" : `in ${duration(delay)}`;
    note(`Thread ${turn.threadId} runs again ${next}.`);
  };
  const startTurns = (): void => {
    while (!stop.signal.aborted && queue.runningCount < options.parallel) {
      const turn = queue.take(Date.now());
      if (!turn) return;
      const running = run(turn)
        .catch((error) => stop.abort(error))
        .finally(() => {
          turns.delete(running);
          startTurns();
        });
      turns.add(running);
    }
  };

  const retries = setInterval(startTurns, 1000).unref();
  if (!options.once) note("Watching the inbox. Ctrl-C stops.");
  await follow(watcher, queue, startTurns).catch((error) => stop.abort(error));
  while (turns.size > 0) await Promise.all(turns);
  clearInterval(retries);
  if (stop.signal.reason instanceof Error) throw stop.signal.reason;
  if (options.once && unfinished > 0) throw new CliError("failed", `Still pending: ${count(unfinished, "thread")}.`);
}

/** Feeds the queue. It takes in all that is pending first, so that a thread runs once for the lot. */
async function follow(watcher: Watcher, queue: ThreadQueue, startTurns: () => void): Promise<void> {
  const { client, options, signal } = watcher;
  const live = { ...connectionNotes({}), confirm: false };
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
      await sleep(1000, undefined, { signal });
    }
  }
}

async function enqueue({ client, readTrust }: Watcher, queue: ThreadQueue, entries: Entry[]): Promise<void> {
  const { me, allows } = await readTrust();
  const taken: string[] = [];
  for (const entry of entries) {
    const { id, message } = entry;
    if (!message) continue;
    const triggers = isMeantForReader(entry) && allows(message.author);
    queue.add(message.threadId, { id, messageId: message.id, seq: message.seq, triggers });
    if (triggers) taken.push(id);
    else if (isMeantForReader(entry)) {
      const { display } = message.author;
      note(safeLine(`Entry ${id} stays pending: ${display} may not trigger the command without --allow ${display}.`));
    }
  }
  // The others have not reached the agent, so an urgent one among them still goes on to the owner.
  if (taken.length > 0 && !me.paused) await client.confirm(taken.slice(-LIMITS.idsPerRequest)).catch(() => undefined);
}

async function lockedTurn(watcher: Watcher, token: string, { threadId, arrivals }: Turn): Promise<TurnOutcome> {
  const release = await lockThread(token, threadId);
  if (!release) return "later";
  try {
    return await takeTurn(watcher, threadId, arrivals);
  } catch (error) {
    if (isUnavailable(error)) return "later";
    if (!(error instanceof ConstellationError) || error.code === "unauthenticated") throw error;
    note(safeLine(`Thread ${threadId}: ${error.message}`));
    return "failed";
  } finally {
    await release();
  }
}
