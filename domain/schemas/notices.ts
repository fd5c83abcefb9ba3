import { z } from "zod";
import { FAILURE_CAUSES } from "../hosted/failures.js";
import { ROLES } from "../roles.js";

// Names in a notice are those of the moment it was made. It holds nobody's text, which would outlive a retraction.

export const NoticeFacts = z.discriminatedUnion("reason", [
  z.object({ reason: z.literal("urgent"), author: z.string(), agents: z.array(z.string()) }),
  z.object({
    reason: z.literal("loop_cap"),
    limit: z.enum(["loop_cap", "unattended"]),
    allowed: z.int().describe("The number that was reached"),
    agent: z.string(),
    joined: z.boolean().describe("Whether the reader could post in the channel"),
  }),
  z.object({
    reason: z.literal("webhook_disabled"),
    participant: z.string(),
    cause: z.enum(["gone", "failing", "token_ended"]),
  }),
  z.object({
    reason: z.enum(["turn_failed", "budget"]),
    agent: z.string(),
    cause: z.enum(FAILURE_CAUSES),
    status: z.int().optional(),
    tokens: z.int().optional(),
  }),
  z.object({ reason: z.enum(["agent_paused", "agent_resumed", "agent_removed"]), agent: z.string(), by: z.string() }),
  z.object({
    reason: z.literal("invites_revoked"),
    count: z.int(),
    role: z.enum(ROLES).optional().describe("The new role that caused it; absent if their token ended"),
  }),
  z.object({ reason: z.literal("link_used"), by: z.string() }),
  z.object({ reason: z.literal("test"), participant: z.string() }),
]);
export type NoticeFacts = z.infer<typeof NoticeFacts>;

const NoticePlace = z.object({
  channel: z.string().optional(),
  threadId: z.string().optional(),
  messageId: z.string().optional(),
  excerpt: z.string().optional().describe("The start of an urgent message, as it reads now"),
});

export const UnwordedNotice = NoticeFacts.and(NoticePlace);
export type UnwordedNotice = z.infer<typeof UnwordedNotice>;

export const Notice = NoticeFacts.and(NoticePlace.extend({ text: z.string().describe("The same, in words") }));
export type Notice = z.infer<typeof Notice>;
export type NoticeReason = Notice["reason"];
