import { z } from "zod";
import { ChannelParams, TypedName, WaitSeconds } from "../../domain/schemas/common.js";
import { Attention, Pulse, Unread } from "../../domain/schemas/page.js";
import { readAttention, readPulse, readUnread } from "../../store/attention.js";
import { accessChannel, channelIdFilter } from "../../store/channels.js";
import type { App, Context } from "../context.js";
import { longPoll } from "../live/long-poll.js";
import type { Topic } from "../live/wakeups.js";

// The page rests between polls, and its person stays online meanwhile.
const BETWEEN_POLLS_MS = 2000;
const Position = z.coerce.number().int().min(0);

export async function attentionRoutes(app: App, { asCaller, wakeups, presence, metrics }: Context): Promise<void> {
  const tags = ["Web page"];

  app.get(
    "/attention",
    { schema: { tags, summary: "What in the inbox needs its reader in person", response: { 200: Attention } } },
    (request) => asCaller(request, (tx, actor) => readAttention(tx, actor.id)),
  );

  app.get(
    "/channels/:name/unread",
    {
      schema: {
        tags,
        summary: "Which messages from `seq` `first` to `last` are unacknowledged; the newest 1,000",
        params: ChannelParams,
        querystring: z.object({ first: Position, last: Position }),
        response: { 200: Unread },
      },
    },
    (request) =>
      asCaller(request, async (tx, actor) =>
        readUnread(tx, actor.id, (await accessChannel(tx, request.params.name)).id, request.query),
      ),
  );

  app.get(
    "/pulse",
    {
      schema: {
        tags,
        summary: "Wait, on one connection, until the inbox or a channel has something new",
        description: "Send back the `entry` and `seq` of the answer before.",
        querystring: z.object({
          channel: TypedName.optional(),
          entry: Position.optional(),
          seq: Position.optional(),
          wait: WaitSeconds,
        }),
        response: { 200: Pulse },
      },
    },
    async (request, reply) => {
      const { actor, query } = request;
      const channelId = await asCaller(request, (tx) => channelIdFilter(tx, query.channel));
      const topics: Topic[] = channelId ? [`inbox ${actor.id}`, `channel ${channelId}`] : [`inbox ${actor.id}`];
      const disconnect = await presence.connect(actor);
      metrics.liveConnections.inc();
      try {
        const { pulse } = await longPoll(wakeups, reply, topics, query.wait, async () => {
          const pulse = await asCaller(request, (tx) => readPulse(tx, actor.id, channelId, query.entry));
          const moved = pulse.entry !== query.entry || pulse.seq !== query.seq;
          return { pulse, items: moved ? [pulse] : [], next: null };
        });
        return pulse;
      } finally {
        metrics.liveConnections.dec();
        setTimeout(disconnect, BETWEEN_POLLS_MS).unref();
      }
    },
  );
}
