import { z } from "zod";
import { TypedName, WaitSeconds } from "../../domain/schemas/common.js";
import { Attention, Pulse, Unread } from "../../domain/schemas/page.js";
import { readAttention, readPulse, readUnread } from "../../store/inbox/attention.js";
import { accessChannel, channelIdFilter } from "../access/lookup.js";
import { operation } from "../operation.js";

const Position = z.coerce.number().int().min(0);

export const attention = operation({
  route: "GET /attention",
  summary: "What in the inbox needs its reader in person",
  who: "participant",
  output: Attention,
  run: ({ tx, actor }) => readAttention(tx, actor.id),
});

export const unread = operation({
  route: "GET /channels/:name/unread",
  summary: "Which messages from `seq` `first` to `last` are unacknowledged; the newest 1,000",
  who: "participant",
  query: z.object({ first: Position, last: Position }),
  output: Unread,
  async run(scope, { params, query }) {
    const { id } = await accessChannel(scope, params.name);
    return { items: await readUnread(scope.tx, scope.actor.id, id, query) };
  },
});

export const pulse = operation({
  route: "GET /pulse",
  summary: "Wait, on one connection, until the inbox or a channel has something new",
  description: "Send back the `entry` and `seq` of the answer before.",
  who: "participant",
  query: z.object({
    channel: TypedName.optional(),
    entry: Position.optional(),
    seq: Position.optional(),
    wait: WaitSeconds,
  }),
  output: Pulse,
  waits: {
    seconds: ({ query }) => query.wait,
    async topics(scope, { query }) {
      const channelId = await channelIdFilter(scope, query.channel);
      return channelId ? [`inbox ${scope.actor.id}`, `channel ${channelId}`] : [`inbox ${scope.actor.id}`];
    },
    isReady: ({ entry, seq }, { query }) => entry !== query.entry || seq !== query.seq,
    // The page rests between polls.
    onlineForMs: 2000,
  },
  run: async (scope, { query }) =>
    readPulse(scope.tx, scope.actor.id, await channelIdFilter(scope, query.channel), query.entry),
});
