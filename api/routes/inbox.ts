import { z } from "zod";
import { ChannelParams, NoFields, PageQuery, TypedName, WaitSeconds } from "../../domain/schemas/common.js";
import { EntryIds, InboxPage } from "../../domain/schemas/inbox.js";
import { channelIdFilter } from "../../store/channels.js";
import { ack, confirm, countPending, markRead, readInbox } from "../../store/inbox.js";
import type { App, Context } from "../context.js";
import { streamInbox } from "../live/inbox-stream.js";
import { longPoll } from "../live/long-poll.js";

// A poller stays online between one poll and the next.
const BETWEEN_POLLS_MS = 1000;

export async function inboxRoutes(app: App, context: Context): Promise<void> {
  const { asCaller, wakeups, presence, metrics } = context;
  const tags = ["Inbox"];
  const acked = { 200: z.object({ acked: z.int() }) };

  app.get(
    "/inbox",
    {
      schema: {
        tags,
        summary: "Unacknowledged entries, oldest first",
        description: "Listing acknowledges nothing. Any entry's id serves as `cursor`, for the entries after it.",
        querystring: PageQuery.extend({
          channel: TypedName.optional(),
          for: z.literal("me").optional().describe("Only what is addressed to the caller or urgent"),
          wait: WaitSeconds,
        }),
        response: { 200: InboxPage },
      },
    },
    async (request, reply) => {
      const { actor, query } = request;
      const live = query.wait > 0;
      const read = (): Promise<InboxPage> =>
        asCaller(request, async (tx) => {
          const filter = {
            ...query,
            channelId: await channelIdFilter(tx, query.channel),
            onlyForMe: query.for === "me",
            live,
          };
          const page = await readInbox(tx, actor.id, filter);
          return { ...page, pending: await countPending(tx, actor.id, filter) };
        });
      if (!live) return read();

      const disconnect = await presence.connect(actor);
      metrics.liveConnections.inc();
      try {
        return await longPoll(wakeups, reply, `inbox ${actor.id}`, query.wait, read);
      } finally {
        metrics.liveConnections.dec();
        setTimeout(disconnect, reply.raw.destroyed ? 0 : BETWEEN_POLLS_MS).unref();
      }
    },
  );

  app.get(
    "/inbox/stream",
    {
      exposeHeadRoute: false,
      schema: {
        tags,
        summary: "Server-sent events, one entry each",
        description: "Each connection starts with everything unacknowledged; drop duplicates by id.",
      },
    },
    async ({ actor }, reply) => {
      reply.hijack();
      void streamInbox(context, actor, reply.raw);
    },
  );

  app.post(
    "/inbox/confirm",
    {
      schema: {
        tags,
        summary: "Say that entries arrived over a live connection; they stay pending",
        body: EntryIds,
        response: { 200: z.object({ confirmed: z.int() }) },
      },
    },
    async (request) => ({ confirmed: await asCaller(request, (tx, actor) => confirm(tx, actor.id, request.body.ids)) }),
  );

  app.post(
    "/inbox/ack",
    { schema: { tags, summary: "Take entries out of the inbox", body: EntryIds, response: acked } },
    async (request) => ({ acked: await asCaller(request, (tx, actor) => ack(tx, actor, request.body.ids)) }),
  );

  app.post(
    "/channels/:name/mark-read",
    {
      schema: {
        tags,
        summary: "Acknowledge all of a channel's entries",
        params: ChannelParams,
        body: NoFields,
        response: acked,
      },
    },
    async (request) => ({ acked: await asCaller(request, (tx, actor) => markRead(tx, actor, request.params.name)) }),
  );
}
