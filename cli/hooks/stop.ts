import { readBacklog } from "../../client/backlog.js";
import type { Digest } from "../../domain/digest/inbox.js";
import { PROVENANCE, renderMessages } from "../../domain/digest/messages.js";
import type { Message } from "../../domain/schemas/messages.js";
import type { Hook } from "./hook.js";
import { claim } from "./news.js";

const QUESTIONS_QUOTED = 5;
const QUESTION_ROOM = 300;
const NEWS_BUDGET = 5000;
// An agent that acknowledged a question this long ago chose not to answer it.
const FORGOTTEN_MS = 86_400_000;

/** Why the agent should not stop yet, if it should not. A question is the reason at most once. */
export async function reasonToGoOn({ client, state, input, isLate }: Hook): Promise<Digest | undefined> {
  const { woken, settled } = state.read();
  if (woken) await state.update((told) => delete told.woken);
  // Claude Code sets this after a wake-up too, though no stop was held back then.
  if (input.stop_hook_active && !woken) return undefined;

  const [me, { items: open }] = await Promise.all([client.me(), client.questions({ for: "me" })]);
  const isNew = ({ id }: Message): boolean => !settled.includes(id);
  if (me.paused || !open.some(isNew)) return undefined;
  const { entries } = await readBacklog(client, { for: "me" }, isLate);
  const pending = new Set(entries.map(({ message }) => message?.id));
  const isOwed = ({ id, mentions, createdAt, author }: Message): boolean =>
    author.id !== me.id &&
    (pending.has(id) || (mentions.length > 0 && Date.now() - Date.parse(createdAt) < FORGOTTEN_MS));

  return state.update((told) => {
    const owed = open.filter((question) => !told.settled.includes(question.id) && isOwed(question));
    told.settled = open.map(({ id }) => id);
    if (owed.length === 0) return undefined;
    const news = claim(told, entries, { budget: NEWS_BUDGET });
    const seenBefore = owed.filter(({ id }) => !news?.shown.some(({ message }) => message?.id === id));
    const lines = [
      `Unanswered questions for you in Constellation: ${owed.length}. The send tool replies in a thread. ` +
        "Stopping without an answer is allowed, and this reminder is not repeated.",
      news?.text ?? PROVENANCE,
      seenBefore.length > 0 &&
        `Asked earlier:\n${renderMessages(seenBefore.slice(0, QUESTIONS_QUOTED), QUESTION_ROOM)}`,
      seenBefore.length > QUESTIONS_QUOTED &&
        `${seenBefore.length - QUESTIONS_QUOTED} more are listed by: constellation questions --for me`,
    ];
    return { text: lines.filter(Boolean).join("\n"), shown: news?.shown ?? [] };
  });
}
