// Sessions that run as one agent have one inbox, and what one acknowledges is gone for all. None of that is silent.
import type { Digest } from "../../domain/digest/inbox.js";
import type { Hook, News } from "./hook.js";
import type { SessionState } from "./state.js";

const SHARED =
  "Another session is running as the same Constellation agent and shares this inbox. Acknowledge only what concerns " +
  "your own work, and leave the rest pending.";
const WARNING =
  "Another session is running as the same Constellation agent, so the two share one inbox. A session in a git " +
  "worktree gets an agent of its own.";
const MOST_NOTED = 50;
const THREADS_NAMED = 10;

/** What `read` finds, and what other sessions acknowledged before this one could see it. */
export async function withMissed(
  hook: Hook,
  read: (hook: Hook) => Promise<Digest | undefined>,
): Promise<Digest | undefined> {
  const { state, input, isLate } = hook;
  const expected = Object.keys(state.read().shownElsewhere);
  const news = await read(hook);
  if (expected.length === 0 || input.isUnheard || isLate()) return news;
  // Reading struck off those that are still pending.
  const threads = await state.update(({ shownElsewhere }) =>
    expected.flatMap((id) => {
      const thread = shownElsewhere[id];
      delete shownElsewhere[id];
      return thread ?? [];
    }),
  );
  if (threads.length === 0) return news;
  const missed =
    "Constellation: another session of this agent was shown messages that were acknowledged before they reached you. " +
    `If you wait for one, use the read tool on its thread: ${[...new Set(threads)].slice(-THREADS_NAMED).join(", ")}`;
  return { shown: news?.shown ?? [], text: news ? `${news.text}\n${missed}` : missed };
}

/** Says that the inbox is shared: at a start, and with the first entries that a session is shown. */
export async function withSharingNotice(
  state: SessionState,
  news: Digest | undefined,
  atStart: boolean,
): Promise<News | undefined> {
  const isDue = atStart || (news !== undefined && !state.read().knowsOfOthers);
  if (!isDue || state.others().length === 0) return news;
  if (news) await state.update((told) => Object.assign(told, { knowsOfOthers: true }));
  return { shown: news?.shown ?? [], text: news ? `${SHARED}\n${news.text}` : SHARED, warning: WARNING };
}

/** Lets the other sessions know which messages to expect. */
export async function noteForOthers(state: SessionState, { shown }: Digest): Promise<void> {
  const messages = shown.flatMap(({ id, addressed, message }) =>
    addressed && message ? [[id, message.threadId] as const] : [],
  );
  if (messages.length === 0) return;
  await Promise.all(
    state.others().map((other) =>
      other.update((told) => {
        const unseen = messages.filter(([id]) => Number(id) > told.cursor);
        told.shownElsewhere = Object.fromEntries(
          [...Object.entries(told.shownElsewhere), ...unseen].slice(-MOST_NOTED),
        );
      }),
    ),
  );
}
