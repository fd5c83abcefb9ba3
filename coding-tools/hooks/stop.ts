import { readBacklog } from "../../client/backlog.js";
import type { Digest } from "../../domain/digest/inbox.js";
import { PROVENANCE, renderMessages } from "../../domain/digest/messages.js";
import type { Message } from "../../domain/schemas/messages.js";
import { CONTEXT_BYTES, type Hook } from "./hook.js";
import { heldHere } from "./leases.js";
import { claim, isUnseen } from "./news.js";

const QUESTIONS_QUOTED = 4;
const QUESTION_ROOM = 250;
const TASKS_NAMED = 10;
const TASKS_ROOM = 400;
// An agent that acknowledged a question this long ago chose not to answer it.
const FORGOTTEN_MS = 86_400_000;

/** Why the agent should not stop yet, if it should not. A question or a claim is the reason at most once. */
export async function reasonToGoOn(hook: Hook): Promise<Digest | undefined> {
  if (!(await mayHoldBack(hook))) return undefined;
  const [tasks, questions] = await Promise.all([heldTasks(hook), openQuestions(hook)]);
  if (!tasks) return questions;
  return { text: questions ? `${tasks}\n${questions.text}` : tasks, shown: questions?.shown ?? [] };
}

async function heldTasks(hook: Hook): Promise<string | undefined> {
  const { client, state } = hook;
  const claims = new Map((await heldHere(hook)).map(({ id, claim }) => [`${id} ${claim}`, id]));
  const { settledClaims } = state.read();
  const ids = [...claims].flatMap(([key, id]) => (settledClaims.includes(key) ? [] : id));
  if (ids.length === 0 || (await client.me()).paused) return undefined;
  await state.update((told) => Object.assign(told, { settledClaims: [...claims.keys()] }));
  return (
    `You still hold tasks in Constellation: ${ids.slice(0, TASKS_NAMED).join(" ")}. End each with the task tool: done, ` +
    "fail or release. Otherwise its lease runs out and it goes to another. This reminder is not repeated."
  );
}

/** Never twice in a row, so that a stream of questions cannot keep a turn from ending. */
async function mayHoldBack({ state, input }: Hook): Promise<boolean> {
  const { woken, timesHeldBack: before = 0 } = state.read();
  const { timesHeldBack = before } = input;
  if (woken || timesHeldBack !== before) {
    await state.update((told) => Object.assign(told, { woken: undefined, timesHeldBack }));
  }
  // After a wake-up, Claude Code says that a stop was held back, though none was.
  return !(input.wasCutShort || timesHeldBack > before || (input.wasHeldBack && !woken));
}

async function openQuestions({ client, state, isLate }: Hook): Promise<Digest | undefined> {
  const { settled } = state.read();
  const { items: open } = await client.questions({ for: "me" });
  if (open.every(({ id }) => settled.includes(id))) return undefined;
  const [me, { entries }] = await Promise.all([client.me(), readBacklog(client, { for: "me" }, isLate)]);
  if (me.paused) return undefined;
  const pending = new Map(entries.map((entry) => [entry.message?.id, entry]));
  const isOwed = ({ id, mentions, createdAt, author }: Message): boolean =>
    author.id !== me.id &&
    (pending.has(id) || (mentions.length > 0 && Date.now() - Date.parse(createdAt) < FORGOTTEN_MS));

  return state.update((told) => {
    const due = open.filter(({ id }) => !told.untilPrompt.includes(pending.get(id)?.id ?? ""));
    const owed = due.filter((question) => !told.settled.includes(question.id) && isOwed(question));
    told.settled = due.map(({ id }) => id);
    if (owed.length === 0) return undefined;
    const earlier = quoteEarlier(
      owed.filter(({ id }) => {
        const entry = pending.get(id);
        return !entry || !isUnseen(told, entry);
      }),
    );
    const news = claim(told, entries, { bytes: CONTEXT_BYTES - TASKS_ROOM - Buffer.byteLength(earlier) });
    const lines = [
      `Unanswered questions for you in Constellation: ${owed.length}. The send tool replies in a thread. ` +
        "Stopping without an answer is allowed, and this reminder is not repeated.",
      news?.text ?? PROVENANCE,
      earlier,
    ];
    return { text: lines.filter(Boolean).join("\n"), shown: news?.shown ?? [] };
  });
}

function quoteEarlier(questions: Message[]): string {
  if (questions.length === 0) return "";
  const quoted = `Asked earlier:\n${renderMessages(questions.slice(0, QUESTIONS_QUOTED), QUESTION_ROOM)}`;
  const more = questions.length - QUESTIONS_QUOTED;
  return more > 0 ? `${quoted}\n${more} more are listed by: constellation questions --for me` : quoted;
}
