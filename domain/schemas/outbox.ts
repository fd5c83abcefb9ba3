import { z } from "zod";

// Apart from domain/outbox.ts, which workflows load and which must stay light.

export const Item = z.object({ kind: z.enum(["message", "notice"]), id: z.string() });

const Hop = z.object({ messageId: z.string(), authorId: z.string(), hop: z.int() });

export const ChainEvent = z.discriminatedUnion("type", [
  z.object({ type: z.literal("hop"), hop: Hop }),
  z.object({ type: z.literal("capped"), noticeIds: z.array(z.string()) }),
  z.object({ type: z.literal("resumed") }),
  z.object({ type: z.literal("turn"), turnId: z.string(), agentId: z.string() }),
]);

const Place = z.object({ workspaceId: z.string(), channelId: z.string().optional(), threadId: z.string().optional() });

export const OutboxWork = z.discriminatedUnion("kind", [
  Place.extend({ kind: z.literal("deliver"), item: Item }),
  Place.extend({ kind: z.literal("settle"), item: Item }),
  Place.extend({ kind: z.literal("task"), taskId: z.string() }),
  Place.extend({ kind: z.literal("job"), jobId: z.string() }),
  Place.extend({ kind: z.literal("chain"), chainId: z.string(), event: ChainEvent }),
]);
