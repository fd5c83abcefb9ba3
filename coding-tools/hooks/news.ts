import { mergeEntries, readBacklog } from "../../client/backlog.js";
import { type Digest, digestInbox, isForReader } from "../../domain/digest/inbox.js";
import type { Entry } from "../../domain/schemas/inbox.js";
import { CONTEXT_BYTES, type Hook } from "./hook.js";
import type { SessionRecord } from "./state.js";

const HEADING = "Constellation inbox. Entries stay pending until acknowledged with the ack tool.";

/** Everything that accumulated, the channels' traffic included. */
export async function newsAtStart({ client, state, input, isLate }: Hook): Promise<Digest | undefined> {
  state.forgetAbandonedSessions();
  const before = state.read();
  const [me, forMe, all] = await Promise.all([
    client.me(),
    readBacklog(client, { for: "me" }, isLate),
    client.inbox({ cursor: String(before.startCursor), limit: 100 }),
  ]);
  if (all.pending === 0 && forMe.entries.length === 0) return undefined;
  const identity = `You are @${me.name}, an agent of ${me.owner}${me.paused ? ", and paused" : ""}.`;
  const digest = await state.update((told) => {
    told.untilPrompt = [];
    const traffic = all.items.filter((entry) => !isForReader(entry) && Number(entry.id) > told.startCursor);
    told.startCursor = highestId(all.items, told.startCursor);
    const unread = all.pending - mergeEntries(forMe.entries, all.items).length;
    return claim(told, forMe.entries, { traffic, unread });
  });
  if (digest) return { ...digest, text: `${identity} ${digest.text}` };
  if (!input.isCompacted) return undefined;
  return { shown: [], text: `${identity} Entries pending in your Constellation inbox: ${all.pending}.` };
}

/** What is new, and what earlier hooks had no room for. */
export async function newsAtPrompt({ client, state, given, isLate }: Hook): Promise<Digest | undefined> {
  const { cursor, leftOut } = state.read();
  const from = leftOut.reduce((lowest, id) => Math.min(lowest, Number(id) - 1), cursor);
  const { entries } = await readBacklog(client, { for: "me", cursor: String(from) }, isLate);
  if (entries.length === 0 && leftOut.length === 0) return undefined;
  return state.update((told) => {
    // A wake-up may come back as a prompt, and is not the user's.
    if (!given.includes(HEADING)) told.untilPrompt = [];
    // The others were acknowledged meanwhile, or lie beyond the pages that there was time for.
    const pending = new Set(entries.map(({ id }) => id));
    const unreadAbove = isLate() ? highestId(entries, from) : cursor;
    told.leftOut = told.leftOut.filter((id) => pending.has(id) || Number(id) > unreadAbove || !leftOut.includes(id));
    return claim(told, entries);
  });
}

/** Only what is new, so that a long backlog does not pour in with every tool call. */
export async function newsBetweenTools({ client, state, input, isLate }: Hook): Promise<Digest | undefined> {
  // It would use up the one showing, and the main conversation would never see it.
  if (input.isUnheard) return undefined;
  const { entries } = await readBacklog(client, { for: "me", cursor: String(state.read().cursor) }, isLate);
  return entries.length === 0 ? undefined : state.update((told) => claim(told, entries));
}

interface ClaimOptions {
  /** Entries that are not for the agent, to show if there is room. */
  traffic?: Entry[];
  unread?: number;
  bytes?: number;
}

/** The digest of those entries that this session has not seen, noted in `told` as seen. */
export function claim(told: SessionRecord, forMe: Entry[], options: ClaimOptions = {}): Digest | undefined {
  const { traffic = [], unread, bytes = CONTEXT_BYTES } = options;
  for (const { id } of forMe) delete told.shownElsewhere[id];
  const leftOut = new Set(told.leftOut);
  const waiting = new Set(told.untilPrompt);
  const unseen = forMe.filter(({ id }) => (Number(id) > told.cursor || leftOut.has(id)) && !waiting.has(id));
  if (unseen.length + traffic.length === 0) return undefined;
  const { text, shown } = digestWithin(bytes, [...unseen, ...traffic], unread);
  for (const { id } of unseen) leftOut.add(id);
  for (const { id } of shown) leftOut.delete(id);
  told.leftOut = [...leftOut];
  told.cursor = highestId(forMe, told.cursor);
  return { text: `${HEADING}\n${text}`, shown };
}

/** A digest's budget counts characters, and one of those takes up to three bytes. */
function digestWithin(bytes: number, entries: Entry[], unread: number | undefined): Digest {
  const howToFetch = (): string => "The inbox tool lists them.";
  for (let budget = bytes; ; budget = Math.floor(budget * 0.8)) {
    const digest = digestInbox(entries, { budget, unread, howToFetch });
    if (Buffer.byteLength(digest.text) <= bytes || budget * 3 <= bytes) return digest;
  }
}

export function isUnseen({ cursor, leftOut }: SessionRecord, { id }: Pick<Entry, "id">): boolean {
  return Number(id) > cursor || leftOut.includes(id);
}

export function highestId(entries: Entry[], floor: number): number {
  return entries.reduce((highest, { id }) => Math.max(highest, Number(id)), floor);
}
