import { z } from "zod";
import { DEFAULT_PAGE_ITEMS } from "../../domain/limits.js";
import { Id, TypedName, WaitSeconds } from "../../domain/schemas/common.js";
import { Marks, Pulse, Unread } from "../../domain/schemas/page.js";
import { inOrder } from "../../store/database/queries.js";
import {
  countUnread,
  listReadableChannelIds,
  listUnconfirmed,
  listWork,
  readMarks,
  readUnread,
} from "../../store/inbox/pulse.js";
import { readHistory, readMessages } from "../../store/messages/read.js";
import { listWithDependants } from "../../store/tasks/read.js";
import { accessChannel, channelIdFilter } from "../access/lookup.js";
import { operation, type Scope } from "../operation.js";

const MOST_CHANGES = 500;
const NO_WORK = { retracted: [], tasks: [], behind: false };

export const unread = operation({
  route: "GET /channels/:name/unread",
  summary: "Which messages from `seq` `first` to `last` are unacknowledged; the newest 1,000",
  who: "participant",
  query: z.object({
    first: Marks.shape.seq.describe("A `seq`"),
    last: Marks.shape.seq.describe("A `seq`"),
    thread: Id.optional().describe("Only those of this thread"),
  }),
  output: Unread,
  run: async (scope, { params, query }) =>
    readUnread(scope.tx, scope.actor.id, (await accessChannel(scope, params.name)).id, query),
});

export const pulse = operation({
  route: "GET /pulse",
  summary: "Wait, on one connection, until anything changes that the reader could be showing",
  description: "Send back the `marks` of the answer before. It waits while all that were sent still hold.",
  who: "participant",
  query: Marks.partial().extend({ channel: TypedName.optional(), wait: WaitSeconds }),
  output: Pulse,
  waits: {
    seconds: ({ query }) => query.wait,
    async topics({ tx, actor }) {
      const channels = (await listReadableChannelIds(tx, actor)).map((id) => `channel ${id}` as const);
      return [`inbox ${actor.id}`, `workspace ${tx.workspaceId}`, ...channels];
    },
    isReady: ({ marks }, { query }) =>
      Marks.keyof().options.some((name) => (query[name] ?? marks[name]) !== marks[name]),
    // The page rests between polls.
    onlineForMs: 2000,
    restMs: 200,
  },
  async run(scope, { query }) {
    const { tx, actor } = scope;
    const channelId = await channelIdFilter(scope, query.channel);
    // The marks come first, so that what is read after them is at least as new.
    const [marks, counts, unconfirmed = []] = await inOrder(
      readMarks(tx, actor, channelId),
      countUnread(tx, actor),
      query.entry === undefined ? undefined : listUnconfirmed(tx, actor.id, query.entry),
    );
    const limit = Math.min(marks.seq - (query.seq ?? marks.seq), DEFAULT_PAGE_ITEMS);
    const news =
      channelId && limit > 0 && (await readHistory(tx, channelId, { cursor: marks.seq + 1, limit }, "newest"));
    return {
      marks: { ...marks, pending: counts.reduce((sum, { count }) => sum + count, 0) },
      unconfirmed,
      unread: Object.fromEntries(counts.map(({ name, count }) => [name, count])),
      messages: news ? news.items.toReversed() : [],
      ...(await readWork(scope, query.work ?? marks.work, marks.work)),
    };
  },
});

async function readWork(
  { tx, actor }: Scope,
  after: number,
  through: number,
): Promise<Pick<Pulse, keyof typeof NO_WORK>> {
  if (after === through) return NO_WORK;
  const changes = await listWork(tx, await listReadableChannelIds(tx, actor), { after, through, limit: MOST_CHANGES });
  // A mark goes back when the reader loses a channel, or the database was restored.
  if (after > through || changes.length === MOST_CHANGES) return { ...NO_WORK, behind: true };
  const [retracted, tasks] = await inOrder(
    readMessages(
      tx,
      actor,
      changes.filter(({ action }) => action === "message.retract").map(({ target }) => target),
    ),
    listWithDependants(
      tx,
      actor,
      changes.map(({ target }) => target),
    ),
  );
  return { retracted, tasks, behind: false };
}
