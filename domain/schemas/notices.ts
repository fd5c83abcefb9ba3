import { z } from "zod";
import { LIMIT_KINDS } from "../hops.js";
import { FAILURE_CAUSES } from "../hosted/failures.js";
import { ROLES } from "../roles.js";
import { Outsider } from "../tasks/causes.js";

// A notice's `agent` or `participant` has its present name; other names are those of the moment it was made.
// It holds no message's text, which would outlive a retraction.

export const GiveUpCause = z
  .enum(["failed", "refused", "broken"])
  .describe("Its command kept failing, its reply was refused, or its tool is broken and it tries on");
export type GiveUpCause = z.infer<typeof GiveUpCause>;

export const NoticeFacts = z.discriminatedUnion("reason", [
  z.object({
    reason: z.literal("urgent").describe("An urgent message has not reached the reader's agents"),
    author: z.string(),
    agents: z.array(z.string()),
  }),
  z.object({
    reason: z.literal("loop_cap").describe("An agent was stopped by a guardrail"),
    limit: z.enum(LIMIT_KINDS),
    allowed: z.int().describe("The number that was reached"),
    agent: z.string(),
    joined: z.boolean().describe("Whether the reader could post in the channel"),
    textKept: z.boolean().optional().describe("What the agent tried to send is kept for when it is resumed"),
    grantIn: z.string().optional().describe("The channel in which it tried to create a task"),
  }),
  z.object({
    reason: z.literal("resumed").describe("The reader was stopped, and may go on"),
    by: z.string(),
    unsent: z.string().optional().describe("The text that was refused, until this notice is acknowledged"),
    unsentBefore: z.array(z.string()).optional().describe("Up to four other texts that were refused before it"),
    unsentIn: z.string().optional().describe("The thread that it was for; absent if it would have opened one"),
  }),
  z.object({ reason: z.enum(["task_ready", "task_overdue", "task_failed"]), taskId: z.string() }),
  z.object({ reason: z.literal("task_cancelled"), taskId: z.string(), by: z.string() }),
  z.object({
    reason: z.literal("task_stranded").describe("A task depends on one that failed or was cancelled"),
    taskId: z.string().describe("The first of them"),
    count: z.int(),
    dependencyId: z.string(),
    state: z.enum(["failed", "cancelled"]),
  }),
  z.object({
    reason: z.literal("task_unassigned").describe("Its assignee has left the channel"),
    taskId: z.string().describe("The first of them"),
    count: z.int(),
  }),
  Outsider.extend({
    reason: z
      .literal("task_not_allowed")
      .describe("A worker leaves a task open, because of someone whom it does not allow"),
    taskId: z.string().describe("The first of them"),
    count: z.int(),
    agent: z.string(),
  }),
  z.object({ reason: z.literal("dependency_reopened"), taskId: z.string(), dependencyId: z.string() }),
  z.object({
    reason: z.literal("reply_withheld").describe("A worker was not given someone's reply"),
    taskId: z.string(),
    agent: z.string(),
    author: z.string(),
  }),
  z.object({
    reason: z.literal("tool_broken"),
    agent: z.string(),
    output: z.string().describe("The end of what the tool printed"),
    retryAt: z.string().optional(),
  }),
  z.object({
    reason: z.literal("gave_up").describe("A watcher could not answer a thread"),
    agent: z.string(),
    cause: GiveUpCause,
  }),
  z.object({ reason: z.literal("unpaused"), pending: z.int() }),
  z.object({
    reason: z.literal("renamed").describe('The reader was called "all", and has a new name'),
    was: z.string(),
    name: z.string(),
  }),
  z.object({
    reason: z.literal("webhook_disabled"),
    participant: z.string(),
    cause: z.enum(["gone", "failing", "token_ended"]),
  }),
  z.object({
    reason: z.enum(["turn_failed", "budget"]).describe("A hosted agent could not answer"),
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
  z.object({
    reason: z
      .enum(["link_used", "grant_revoked"])
      .describe("An admin's link for the reader was used, or their grant ended"),
    by: z.string(),
  }),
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
