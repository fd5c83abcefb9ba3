import { createParser } from "eventsource-parser";
import type { ConstellationError } from "../domain/errors.js";
import { LIMITS } from "../domain/limits.js";
import type { Entry, InboxPage } from "../domain/schemas/inbox.js";
import type { Message } from "../domain/schemas/messages.js";
import type { Task } from "../domain/schemas/tasks.js";
import { isUnavailable, type Requester } from "./requester.js";

export interface InboxFilter {
  channel?: string;
  /** Only what is addressed to the caller or urgent. */
  for?: "me";
  limit?: number;
  cursor?: string;
  /** While waiting: "owner", or the ids of those who wake you beside your owner. Other senders are told. */
  wakesFor?: string;
}

export interface LiveOptions {
  signal?: AbortSignal;
  /** Pass false when receiving an entry should not count as having reached its recipient. */
  confirm?: boolean;
  /** Told when the stream opens. */
  onConnect?: () => void;
  /** Told each time the server cannot be reached, before the next try. */
  onDisconnect?: (error: ConstellationError | undefined) => void;
}

// Below the idle limit of common proxies.
const POLL_SECONDS = 25;
const HEARTBEAT_SECONDS = 15;

export async function* watchInbox(http: Requester, options: LiveOptions): AsyncGenerator<Entry> {
  const { signal } = options;
  const isNew = repeatFilter();
  for (let failures = 0; !signal?.aborted; failures++) {
    const arrived: Entry[] = [];
    const parser = createParser({ onEvent: ({ data }) => arrived.push(JSON.parse(data)) });
    const decoder = new TextDecoder();
    const chunks = http.stream({ method: "GET", path: "/inbox/stream", waitSeconds: HEARTBEAT_SECONDS, signal });
    let connected = false;
    try {
      for await (const chunk of chunks) {
        if (!connected) options.onConnect?.();
        connected = true;
        failures = 0;
        parser.feed(decoder.decode(chunk, { stream: true }));
        const entries = arrived.splice(0);
        void confirm(http, entries, options);
        yield* entries.filter(isNew);
      }
      options.onDisconnect?.(undefined);
    } catch (error) {
      if (signal?.aborted) return;
      if (!isUnavailable(error)) throw error;
      options.onDisconnect?.(error);
    }
    await http.backOff(failures, signal);
  }
}

/**
 * Each connection starts again with all that is pending. Entries come in the order of their ids, so the last id tells
 * the repeats. A server restored from a backup gives out the same ids again, which their later times give away.
 */
function repeatFilter(): (entry: Entry) => boolean {
  let lastId = 0;
  let latestTime = 0;
  return ({ id, createdAt }) => {
    const time = Date.parse(createdAt);
    if (Number(id) <= lastId && time <= latestTime) return false;
    lastId = Number(id);
    latestTime = Math.max(latestTime, time);
    return true;
  };
}

export async function waitForInbox(
  http: Requester,
  seconds: number,
  filter: InboxFilter,
  options: LiveOptions,
): Promise<InboxPage> {
  const poll = getting<InboxPage>(http, "/inbox", filter, options);
  const page = await pollUntil(http, seconds, options, poll, ({ items }) => items.length > 0);
  await confirm(http, page.items, options);
  return page;
}

export async function waitForAnswer(
  http: Requester,
  question: Message,
  seconds: number,
  options: LiveOptions,
): Promise<Message | undefined> {
  const poll = getting<{ answer: Message | null }>(http, `/messages/${question.id}/answer`, {}, options);
  return (await pollUntil(http, seconds, options, poll, ({ answer }) => answer !== null)).answer ?? undefined;
}

export async function waitForTask(
  http: Requester,
  seconds: number,
  poll: Poll<{ task: Task | null }>,
  options: LiveOptions,
): Promise<Task | undefined> {
  return (await pollUntil(http, seconds, options, poll, ({ task }) => task !== null)).task ?? undefined;
}

type Poll<Answer> = (wait: number) => Promise<Answer>;

function getting<Answer>(http: Requester, path: string, query: object, { signal }: LiveOptions): Poll<Answer> {
  return (wait) => http.json<Answer>({ method: "GET", path, query: { ...query, wait }, waitSeconds: wait, signal });
}

/** Long-polls until an answer is the one wanted or time is up. Throws only if the server is still away by then. */
async function pollUntil<Answer>(
  http: Requester,
  seconds: number,
  { signal, onDisconnect }: LiveOptions,
  poll: Poll<Answer>,
  isWanted: (answer: Answer) => boolean,
): Promise<Answer> {
  const deadline = Date.now() + seconds * 1000;
  for (let failures = 0; ; ) {
    const wait = Math.min(POLL_SECONDS, Math.max(0, deadline - Date.now()) / 1000);
    try {
      const answer = await poll(wait);
      if (isWanted(answer) || Date.now() >= deadline) return answer;
      failures = 0;
    } catch (error) {
      if (!isUnavailable(error) || Date.now() >= deadline) throw error;
      onDisconnect?.(error);
      await http.backOff(failures++, signal);
    }
  }
}

/** A lost confirmation only lets the ladder go on to its next rung, so it fails quietly. */
async function confirm(http: Requester, entries: Entry[], options: LiveOptions): Promise<void> {
  if (options.confirm === false) return;
  for (let start = 0; start < entries.length; start += LIMITS.idsPerRequest) {
    const ids = entries.slice(start, start + LIMITS.idsPerRequest).map(({ id }) => id);
    await http.json({ method: "POST", path: "/inbox/confirm", body: { ids } }).catch(() => undefined);
  }
}
