import { z } from "zod";
import { ConstellationError } from "../../domain/errors.js";
import { LIMITS } from "../../domain/limits.js";
import { ChannelPageQuery, hasItems, type Page, PageQuery, pageOf, WaitSeconds } from "../../domain/schemas/common.js";
import { Entry, EntryIds, InboxPage } from "../../domain/schemas/inbox.js";
import {
  countPending,
  findStrangers,
  type InboxFilter,
  listPending,
  markConfirmed,
  markHanded,
} from "../../store/inbox/entries.js";
import { accessChannel, channelIdFilter } from "../access/lookup.js";
import { operation, type Scope } from "../operation.js";
import { acknowledge, wakeLadders } from "./settle.js";

const Acked = z.object({ acked: z.int() });
const ENTRIES_PER_PUSH = 50;

export const inbox = operation({
  route: "GET /inbox",
  summary: "Unacknowledged entries, oldest first",
  description: "Listing acknowledges nothing. Any entry's id serves as `cursor`, for the entries after it.",
  who: "participant",
  query: ChannelPageQuery.extend({
    for: z.literal("me").optional().describe("Only what is addressed to the caller or urgent"),
    wait: WaitSeconds,
    wakesFor: z
      .string()
      .regex(/^[a-z\d]{1,64}(?:,[a-z\d]{1,64}){0,199}$/, 'is neither "owner" nor up to 200 ids with commas between')
      .optional()
      .describe(
        'With `wait`: "owner", or ids beside the owner\'s. Only these and their agents wake the caller, as other ' +
          "senders' receipts then say. It filters nothing.",
      ),
  }),
  output: InboxPage,
  waits: {
    seconds: ({ query }) => query.wait,
    topics: async ({ actor }) => [`inbox ${actor.id}`],
    isReady: hasItems,
    onlineForMs: 1000,
    wakerIds: ({ query }) => query.wakesFor?.split(",").filter((id) => id !== "owner"),
  },
  async run(scope, { query }) {
    const filter = { ...query, channelId: await channelIdFilter(scope, query.channel), onlyForMe: query.for === "me" };
    const page = await hand(scope, filter, query.wait > 0);
    return { ...page, pending: await countPending(scope.tx, scope.actor.id, filter) };
  },
});

export const stream = operation({
  route: "GET /inbox/stream",
  summary: "Server-sent events, one entry each",
  description: "Each connection starts with everything unacknowledged; drop duplicates by id.",
  who: "participant",
  carried: "stream",
  query: PageQuery.pick({ cursor: true }),
  output: pageOf(Entry),
  run: (scope, { query }) => hand(scope, { ...query, limit: ENTRIES_PER_PUSH }, true),
});

export const confirm = operation({
  route: "POST /inbox/confirm",
  summary: "Say that entries arrived over a live connection; they stay pending",
  who: "participant",
  body: EntryIds,
  output: z.object({ confirmed: z.int() }),
  async run(scope, { body: { ids } }) {
    await requireOwnEntries(scope, ids);
    return { confirmed: await wakeLadders(scope.tx, await markConfirmed(scope.tx, scope.actor.id, { entryIds: ids })) };
  },
});

export const ack = operation({
  route: "POST /inbox/ack",
  summary: "Take entries out of the inbox",
  who: "participant",
  body: EntryIds,
  output: Acked,
  async run(scope, { body: { ids } }) {
    await requireOwnEntries(scope, ids);
    return { acked: await acknowledge(scope.tx, scope.actor, { entryIds: ids }) };
  },
});

export const ackRest = operation({
  route: "POST /inbox/ack-rest",
  summary: "Acknowledge everything that is neither addressed to you nor urgent",
  who: "participant",
  body: z.strictObject({ through: EntryIds.shape.ids.element.optional().describe("Only up to this entry") }),
  output: Acked,
  async run(scope, { body }) {
    await allowForFullInbox(scope);
    const unaddressedThrough = Number(body.through ?? Number.MAX_SAFE_INTEGER);
    return { acked: await acknowledge(scope.tx, scope.actor, { unaddressedThrough }) };
  },
});

export const markRead = operation({
  route: "POST /channels/:name/mark-read",
  summary: "Acknowledge all of a channel's entries",
  who: "participant",
  output: Acked,
  async run(scope, { params }) {
    const { id, name } = await accessChannel(scope, params.name);
    await allowForFullInbox(scope);
    return { acked: await acknowledge(scope.tx, scope.actor, { channelId: id }, name) };
  },
});

/** The entries are noted as handed over, and stay pending. A `live` reader is waiting to be woken, which a paused agent never is. */
async function hand({ tx, actor }: Scope, query: InboxFilter & PageQuery, live: boolean): Promise<Page<Entry>> {
  if (live && actor.paused) return { items: [], next: null };
  const page = await listPending(tx, actor.id, query);
  if (hasItems(page)) await markHanded(tx, actor.id, { entryIds: page.items.map(({ id }) => id) });
  return page;
}

/** Under the usual time limit, a very full inbox could never be emptied. */
async function allowForFullInbox({ tx, actor }: Scope): Promise<void> {
  if ((await countPending(tx, actor.id, {})) >= LIMITS.pendingCounted) await tx.allowLongStatements();
}

async function requireOwnEntries({ tx, actor }: Scope, ids: string[]): Promise<void> {
  const strangers = await findStrangers(tx, actor.id, ids);
  if (strangers.length === 0) return;
  throw new ConstellationError(
    "not_found",
    `Your inbox has no entry ${strangers.join(", ")}. Nothing was changed. Use the ids that the inbox lists.`,
  );
}
