import { z } from "zod";
import { ConstellationError } from "../../domain/errors.js";
import {
  ChannelPageQuery,
  hasItems,
  PageQuery,
  pageOf,
  Since,
  Storable,
  TypedName,
  WaitSeconds,
} from "../../domain/schemas/common.js";
import { Message } from "../../domain/schemas/messages.js";
import { queryTerms } from "../../domain/words.js";
import { markHanded } from "../../store/inbox/entries.js";
import { ensureFannedOut } from "../../store/inbox/fan-out.js";
import { findAnswer, listQuestions } from "../../store/messages/questions.js";
import { readHistory, readMessage, readThread, searchMessages } from "../../store/messages/read.js";
import { accessChannel, accessMessage, accessParticipant, channelIdFilter } from "../access/lookup.js";
import { operation, type Scope } from "../operation.js";
import { noteReading } from "./reading.js";

const Messages = pageOf(Message);

const FollowQuery = PageQuery.extend({
  after: z.coerce.number().int().min(0).optional().describe("Only messages with a greater `seq`, oldest first"),
  wait: WaitSeconds,
});

export const history = operation({
  route: "GET /channels/:name/messages",
  summary: "A channel's history, newest first",
  who: "participant",
  query: FollowQuery.extend({ since: Since.optional() }),
  output: Messages,
  waits: {
    seconds: ({ query }) => query.wait,
    topics: async (scope, { params }) => [`channel ${(await accessChannel(scope, params.name)).id}`],
    isReady: hasItems,
  },
  async run(scope, { params, query: { after, since, limit, cursor = after } }) {
    const channel = await accessChannel(scope, params.name);
    const page = await readHistory(
      scope.tx,
      channel.id,
      { limit, cursor, since },
      after === undefined ? "newest" : "oldest",
    );
    await noteReading(scope, page.items);
    if (after !== undefined) markFollowed(scope, page.items);
    return page;
  },
});

export const thread = operation({
  route: "GET /threads/:id",
  summary: "The thread of this message, oldest first",
  who: "participant",
  query: FollowQuery,
  output: Messages,
  waits: {
    seconds: ({ query }) => query.wait,
    topics: async (scope, { params }) => [`channel ${(await accessMessage(scope, params.id)).channel.id}`],
    isReady: hasItems,
  },
  async run(scope, { params, query: { after, wait, limit, cursor = after } }) {
    const { threadId } = await accessMessage(scope, params.id);
    const page = await readThread(scope.tx, threadId, { limit, cursor });
    await noteReading(scope, page.items);
    if (wait > 0 || after !== undefined) markFollowed(scope, page.items);
    return page;
  },
});

export const message = operation({
  route: "GET /messages/:id",
  summary: "One message",
  who: "participant",
  output: Message,
  async run(scope, { params }) {
    const found = await readMessage(scope.tx, (await accessMessage(scope, params.id)).id);
    await noteReading(scope, [found]);
    return found;
  },
});

export const answer = operation({
  route: "GET /messages/:id/answer",
  summary: "The first reply that answers this question, or settles this approval",
  who: "participant",
  query: z.object({ wait: WaitSeconds }),
  output: z.object({ answer: Message.nullable() }),
  waits: {
    seconds: ({ query }) => query.wait,
    topics: async (scope, { params }) => [`channel ${(await accessMessage(scope, params.id)).channel.id}`],
    isReady: ({ answer }) => answer !== null,
  },
  async run(scope, { params }) {
    const found = await findAnswer(scope.tx, (await accessMessage(scope, params.id)).id);
    if (!found) return { answer: null };
    await noteReading(scope, [found]);
    markFollowed(scope, [found]);
    return { answer: found };
  },
});

export const questions = operation({
  route: "GET /questions",
  summary: "Outstanding questions, newest first",
  who: "participant",
  query: ChannelPageQuery.extend({
    for: z.enum(["me", "mine"]).optional().describe("Put to the caller; `mine` takes in the caller's agents"),
  }),
  output: Messages,
  async run(scope, { query }) {
    const channelId = await channelIdFilter(scope, query.channel);
    const page = await listQuestions(scope.tx, scope.actor, { ...query, channelId });
    await noteReading(scope, page.items);
    return page;
  },
});

export const search = operation({
  route: "GET /search",
  summary: "Messages that hold every word, newest first",
  who: "participant",
  query: ChannelPageQuery.extend({ q: Storable.max(1000), from: TypedName.optional() }),
  output: Messages,
  async run(scope, { query }) {
    const terms = queryTerms(query.q);
    if (terms.length === 0) {
      throw new ConstellationError(
        "invalid_request",
        "Search for at least one word or number; punctuation is ignored.",
      );
    }
    const channelId = await channelIdFilter(scope, query.channel);
    const authorId = query.from === undefined ? undefined : (await accessParticipant(scope, query.from)).id;
    const page = await searchMessages(scope.tx, scope.actor, { ...query, terms, channelId, authorId });
    await noteReading(scope, page.items);
    return page;
  },
});

/** Following is receiving, so it can be a cause; looking something up is not. A page can be ahead of its entries. */
function markFollowed({ tx, actor }: Scope, oldestFirst: Message[]): void {
  const newest = oldestFirst.at(-1);
  if (!newest) return;
  tx.defer(async () => {
    await ensureFannedOut(tx, newest.id);
    await markHanded(tx, actor.id, { itemIds: oldestFirst.map(({ id }) => id) });
  });
}
