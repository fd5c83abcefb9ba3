import { setTimeout as sleep } from "node:timers/promises";
import { allPages } from "../../client/calls.js";
import type { ConstellationClient } from "../../client/client.js";
import { ConstellationError } from "../../domain/errors.js";
import { LIMITS } from "../../domain/limits.js";
import { placeName } from "../../domain/places.js";
import type { Message } from "../../domain/schemas/messages.js";
import { count } from "../output/format.js";
import { note } from "../output/print.js";
import { receiptWarnings } from "../output/receipt.js";
import { quoted, safeLine } from "../output/safe-text.js";
import { runCommand } from "./command.js";
import { promptFor, type ThreadInput } from "./input.js";
import type { ExecOptions } from "./options.js";
import type { Trust } from "./trust.js";

/** What is kept of an inbox entry until its thread runs. */
export interface Arrival {
  id: string;
  messageId: string;
  seq: number;
  triggers: boolean;
}

export interface Watcher {
  client: ConstellationClient;
  options: ExecOptions;
  readTrust: () => Promise<Trust>;
  /** For the command's environment. */
  env: Record<string, string>;
  signal: AbortSignal;
}

/** "later" means that the command did not run; "refused" that running it again would not help. */
export type TurnOutcome = "done" | "failed" | "refused" | "later";

const RETRY_SECONDS = 3;

/** Gives the command one thread and, on exit code 0, replies and acknowledges the entries that it was given. */
export async function takeTurn(watcher: Watcher, threadId: string, arrivals: Arrival[]): Promise<TurnOutcome> {
  const { client, options, signal } = watcher;
  const { me, allows } = await watcher.readTrust();
  if (me.paused) return "later";

  // A message whose entry has not arrived yet belongs to the next turn.
  const lastSeq = arrivals.reduce((last, { seq }) => Math.max(last, seq), 0);
  const thread = await allPages((page) => client.thread(threadId, page));
  const known = thread.filter(({ seq, author }) => seq <= lastSeq || author.id === me.id);
  const messages = known.filter(({ author }) => options.showOthers || allows(author));
  const given = new Map(messages.map((message) => [message.id, message]));
  const entries = arrivals.filter(({ messageId }) => given.has(messageId));
  const trigger = await newestTrigger(client, entries, given, allows);
  if (!trigger) return "done";

  const input: ThreadInput = {
    agent: me,
    messages,
    entries: entries.map(({ id, messageId }) => ({ id, messageId })),
    withheld: known.length - messages.length,
  };
  const say = (text: string): void => note(safeLine(`Thread ${threadId}: ${text}`));
  say(`running the command for ${trigger.author.display} in ${placeName(trigger)}.`);
  let output: string;
  try {
    output = await runCommand(options.exec, {
      input: options.json ? `${JSON.stringify(input)}\n` : promptFor(input, options.reply === true),
      env: { ...watcher.env, CONSTELLATION_THREAD: threadId, CONSTELLATION_CHANNEL: trigger.channel },
      capture: options.reply === true,
      timeoutSeconds: options.timeout,
      signal,
    });
  } catch (error) {
    say(`${(error as Error).message} Nothing was acknowledged.`);
    return "failed";
  }

  if (output.trim() !== "") {
    try {
      // The key outlives this process: a run that is repeated after a crash cannot reply a second time.
      const idempotencyKey = `exec ${trigger.id}`;
      const receipt = await persist(() => client.reply(threadId, { text: output }, { idempotencyKey }), signal);
      for (const line of ["replied.", ...receiptWarnings(receipt)]) say(line);
    } catch (error) {
      if (!(error instanceof ConstellationError)) throw error;
      if (error.code !== "idempotency_mismatch") {
        say(`the reply was refused, and nothing was acknowledged. ${error.message} The reply was:`);
        note(quoted(output));
        return error.code === "agent_paused" ? "later" : "refused";
      }
      say("an earlier run has replied already.");
    }
  }
  for (let start = 0; start < entries.length; start += LIMITS.idsPerRequest) {
    const ids = entries.slice(start, start + LIMITS.idsPerRequest).map(({ id }) => id);
    await persist(() => client.ack(ids), signal);
  }
  say(`acknowledged ${count(entries.length, "entry", "entries")}.`);
  return "done";
}

/** While a thread waited, its triggers may have been retracted, or acknowledged by another copy of the agent. */
async function newestTrigger(
  client: ConstellationClient,
  entries: Arrival[],
  given: Map<string, Message>,
  allows: Trust["allows"],
): Promise<Message | undefined> {
  for (const { id, messageId, triggers } of entries.toReversed()) {
    const message = given.get(messageId);
    if (!triggers || !message || message.retractedAt || !allows(message.author)) continue;
    const { items } = await client.inbox({ cursor: String(Number(id) - 1), limit: 1 });
    if (items[0]?.id === id) return message;
  }
  return undefined;
}

/** Work that is done is not done again because the server was away or busy. */
async function persist<Result>(call: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
  for (;;) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof ConstellationError) || !["unavailable", "rate_limited"].includes(error.code)) throw error;
      await sleep((error.facts.retryAfterSeconds ?? RETRY_SECONDS) * 1000, undefined, { signal });
    }
  }
}
