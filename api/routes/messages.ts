import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { ingest } from "../../domain/ingest.js";
import {
  ChannelParams,
  IdempotencyHeader,
  IdParams,
  NoContent,
  PageQuery,
  pageOf,
  Storable,
  TypedName,
  WaitSeconds,
} from "../../domain/schemas/common.js";
import { Draft, Message, Receipt } from "../../domain/schemas/messages.js";
import { accessChannel } from "../../store/channels.js";
import { markFollowed } from "../../store/inbox.js";
import { accessMessage, readHistory, readMessage, readThread } from "../../store/messages.js";
import { listQuestions } from "../../store/questions.js";
import { retract } from "../../store/retract.js";
import { searchMessages } from "../../store/search.js";
import { type Outgoing, sendMessage } from "../../store/send/index.js";
import type { App, Context } from "../context.js";
import { longPoll } from "../live/long-poll.js";

const FollowQuery = PageQuery.extend({
  after: z.coerce.number().int().min(0).optional().describe("Only messages with a greater `seq`, oldest first"),
  wait: WaitSeconds,
});

export async function messageRoutes(app: App, { asCaller, courier, wakeups, sendRate }: Context): Promise<void> {
  const tags = ["Messages"];
  const sending = { tags, headers: IdempotencyHeader, body: Draft, response: { 201: Receipt } };
  const listing = { tags, response: { 200: pageOf(Message) } };

  function send({ actor, headers }: FastifyRequest, to: Outgoing["to"], draft: Draft): Promise<Receipt> {
    const outgoing = {
      ...draft,
      ...ingest(draft.text, "text"),
      to,
      idempotencyKey: headers["idempotency-key"]?.toString(),
    };
    return courier.send(actor.workspaceId, (tx) => sendMessage(tx, actor, outgoing, sendRate));
  }

  app.post(
    "/channels/:name/messages",
    {
      schema: {
        ...sending,
        summary: "Start a thread; 201 means it is in every recipient's inbox",
        params: ChannelParams,
      },
    },
    async (request, reply) => reply.code(201).send(await send(request, { channel: request.params.name }, request.body)),
  );

  app.post(
    "/threads/:id/replies",
    { schema: { ...sending, summary: "Reply in the thread of this message", params: IdParams } },
    async (request, reply) => reply.code(201).send(await send(request, { thread: request.params.id }, request.body)),
  );

  app.get(
    "/channels/:name/messages",
    {
      schema: {
        ...listing,
        summary: "A channel's history, newest first",
        params: ChannelParams,
        querystring: FollowQuery,
      },
    },
    async (request, reply) => {
      const { after, wait, limit, cursor = after } = request.query;
      const channel = await asCaller(request, (tx) => accessChannel(tx, request.params.name));
      return longPoll(wakeups, reply, `channel ${channel.id}`, wait, () =>
        asCaller(request, async (tx, actor) => {
          const page = await readHistory(tx, channel.id, { limit, cursor }, after === undefined ? "newest" : "oldest");
          if (after !== undefined) await markFollowed(tx, actor.id, page.items);
          return page;
        }),
      );
    },
  );

  app.get(
    "/threads/:id",
    {
      schema: {
        ...listing,
        summary: "The thread of this message, oldest first",
        params: IdParams,
        querystring: FollowQuery,
      },
    },
    async (request, reply) => {
      const { after, wait, limit, cursor = after } = request.query;
      const { channelId, threadId } = await asCaller(request, (tx) => accessMessage(tx, request.params.id));
      return longPoll(wakeups, reply, `channel ${channelId}`, wait, () =>
        asCaller(request, async (tx, actor) => {
          const page = await readThread(tx, threadId, { limit, cursor });
          // Following a thread is receiving it, so the loop cap counts it; looking one up is not.
          if (wait > 0 || after !== undefined) await markFollowed(tx, actor.id, page.items);
          return page;
        }),
      );
    },
  );

  app.get(
    "/messages/:id",
    { schema: { tags, summary: "One message", params: IdParams, response: { 200: Message } } },
    (request) => asCaller(request, async (tx) => readMessage(tx, (await accessMessage(tx, request.params.id)).id)),
  );

  app.delete(
    "/messages/:id",
    { schema: { tags, summary: "Erase a message's text and bundle", params: IdParams, response: { 204: NoContent } } },
    async (request, reply) => {
      await asCaller(request, (tx, actor) => retract(tx, actor, request.params.id));
      return reply.code(204).send();
    },
  );

  app.get(
    "/questions",
    {
      schema: {
        ...listing,
        summary: "Outstanding questions, newest first",
        querystring: PageQuery.extend({
          channel: TypedName.optional(),
          for: z.enum(["me", "mine"]).optional().describe("Put to the caller; `mine` takes in the caller's agents"),
        }),
      },
    },
    (request) => asCaller(request, (tx, actor) => listQuestions(tx, actor, request.query)),
  );

  app.get(
    "/search",
    {
      schema: {
        ...listing,
        summary: "Messages that hold every word, newest first",
        querystring: PageQuery.extend({
          q: Storable.max(1000),
          channel: TypedName.optional(),
          from: TypedName.optional(),
        }),
      },
    },
    (request) => asCaller(request, (tx) => searchMessages(tx, request.query)),
  );
}
