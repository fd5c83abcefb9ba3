import { allPages } from "../../client/calls.js";
import type { ConstellationClient } from "../../client/client.js";
import { receiptWarnings } from "../../domain/digest/receipt.js";
import { ConstellationError } from "../../domain/errors.js";
import { LIMITS } from "../../domain/limits.js";
import { placeName } from "../../domain/places.js";
import type { Message } from "../../domain/schemas/messages.js";
import type { Notice } from "../../domain/schemas/notices.js";
import type { Participant } from "../../domain/schemas/participants.js";
import type { Task, Trouble } from "../../domain/schemas/tasks.js";
import { count } from "../../domain/wording.js";
import { persist } from "../runner.js";
import { programName } from "../runs/program.js";
import type { Trust } from "../trust.js";
import type { ThreadInput } from "./input.js";
import { runForThread, type Watcher } from "./run.js";

/** What is kept of an inbox entry until its thread runs: a message, or a notice about the thread. */
export interface Arrival {
  id: string;
  message?: Pick<Message, "id" | "seq">;
  notice?: Notice;
  triggers: boolean;
}

/**
 * "later" means that the command was not let run, "broken" that its tool is at fault, and "refused" and "capped" that
 * running it again would not help.
 */
export type TurnOutcome = "done" | "failed" | "broken" | "refused" | "capped" | "later";

export interface TurnEnd {
  outcome: TurnOutcome;
  trouble?: Trouble;
  /** How long until the tool will work again, if it says. */
  holdMs?: number;
}

const OUTCOME_OF_REFUSAL: Record<string, TurnOutcome> = { agent_paused: "later", loop_cap: "capped" };

/** Gives the command one thread and, on exit code 0, replies and acknowledges the entries that it was given. */
export async function takeTurn(
  watcher: Watcher,
  threadId: string,
  arrivals: Arrival[],
  signal: AbortSignal,
): Promise<TurnEnd> {
  const { client, options, stop, log } = watcher;
  const { me, allows } = await watcher.readTrust();

  // A message whose entry has not arrived yet belongs to the next turn.
  const lastSeq = arrivals.reduce((last, { message }) => Math.max(last, message?.seq ?? Number.POSITIVE_INFINITY), 0);
  const thread = await allPages((page) => client.thread(threadId, page));
  const known = thread.filter(({ seq, author }) => seq <= lastSeq || author.id === me.id);
  const messages = known.filter(({ author }) => options.showOthers || allows(author));
  const given = new Map(messages.map((message) => [message.id, message]));
  const [opening] = thread;
  if (!opening) return { outcome: "done" };
  const task = opening.taskId ? await client.task(opening.taskId) : undefined;
  const entries = arrivals.filter(({ message }) => !message || given.has(message.id));
  // A call to a task stands only while that is there to be claimed, as `task work` would take it.
  const isFree = task?.state === "open" && allows(task.author) && allows(task.reopenedBy ?? task.author);
  const calling = entries.filter(
    ({ message, notice }) => isFree || !(notice?.reason === "task_ready" || (task && message?.id === task.id)),
  );
  const trigger = await newestTrigger(client, calling, given, allows);
  if (!trigger) return { outcome: "done" };

  const input: ThreadInput = {
    agent: me,
    messages,
    entries: entries.flatMap(({ id, message }) => (message ? { id, messageId: message.id } : [])),
    withheld: known.length - messages.length,
    notices: entries.flatMap(({ notice }) => notice ?? []),
    task: task && allows(task.author) ? task : undefined,
    grant: await grantBehind(client, me, opening, task, allows),
  };
  const say = (text: string, quotation?: string): void => log.note(`Thread ${threadId}: ${text}`, quotation);
  say(
    `running ${programName(options.program)} for ${trigger.message?.author.display ?? "a notice"} in ${placeName(opening)}.`,
  );
  const ran = await runForThread(watcher, opening, input, signal);
  if (ran.outcome !== "finished") {
    say(`${ran.reason} Nothing was acknowledged.`);
    return ran;
  }

  const { output } = ran;
  if (output.trim() !== "") {
    try {
      // The key outlives this process: a run that is repeated after a crash cannot reply a second time.
      const idempotencyKey = `exec ${trigger.message?.id ?? trigger.entryId}`;
      // A question that came during the run gets a run, and an answer, of its own.
      const reply = { text: output, answersThrough: Math.min(lastSeq, thread.at(-1)?.seq ?? 0) };
      const receipt = await persist(() => client.reply(threadId, reply, { idempotencyKey }), stop.signal);
      for (const line of ["replied.", ...receiptWarnings(receipt)]) say(line);
    } catch (error) {
      if (!(error instanceof ConstellationError)) throw error;
      if (error.code !== "idempotency_mismatch") {
        say(`the reply was refused, and nothing was acknowledged. ${error.message} The reply was:`, output);
        return { outcome: OUTCOME_OF_REFUSAL[error.code] ?? "refused" };
      }
      say("an earlier run has replied already.");
    }
  }
  for (let start = 0; start < entries.length; start += LIMITS.idsPerRequest) {
    const ids = entries.slice(start, start + LIMITS.idsPerRequest).map(({ id }) => id);
    await persist(() => client.ack(ids), stop.signal);
  }
  say(`acknowledged ${count(entries.length, "entry", "entries")}.`);
  const isPutToMe = (one?: Message): boolean =>
    one?.awaitingReply === true && (one.mentions.length === 0 || one.mentions.includes(me.name));
  const question = entries.map(({ message }) => given.get(message?.id ?? "")).findLast(isPutToMe);
  if (question && output.trim() === "" && (await isUnanswered(client, question))) {
    const why = options.reply
      ? "The command printed nothing."
      : "To post the command's output as the answer, add --reply.";
    say(`the question of ${question.author.display} is still open. ${why}`);
  }
  return { outcome: "done" };
}

/** While a thread waited, its triggers may have been retracted, or acknowledged by another copy of the agent. */
async function newestTrigger(
  client: ConstellationClient,
  entries: Arrival[],
  given: Map<string, Message>,
  allows: Trust["allows"],
): Promise<{ entryId: string; message?: Message } | undefined> {
  for (const { id, triggers, ...arrival } of entries.toReversed()) {
    const message = arrival.message && given.get(arrival.message.id);
    if (!triggers || (message && (message.retractedAt || !allows(message.author)))) continue;
    const { items } = await client.inbox({ cursor: String(Number(id) - 1), limit: 1 });
    if (items[0]?.id === id) return { entryId: id, message };
  }
  return undefined;
}

/** Each run starts afresh, so one for a task's result would not know what job the task is part of. */
async function grantBehind(
  client: ConstellationClient,
  me: Participant,
  { id, channel, author }: Message,
  task: Task | undefined,
  allows: Trust["allows"],
): Promise<ThreadInput["grant"]> {
  const grantId = task ? task.grantId : author.kind === "person" && id;
  const grant = grantId && (await client.grants({ channel })).items.find((one) => one.id === grantId);
  if (!grant || grant.to.id !== me.id) return undefined;
  return { ...grant, message: task && allows(grant.by) ? await client.message(grant.id) : undefined };
}

function isUnanswered(client: ConstellationClient, { id }: Message): Promise<boolean> {
  return client.answer(id).then(
    ({ answer }) => answer === null,
    () => false,
  );
}
