import { z } from "zod";
import { Timestamp } from "./common.js";
import { GrantTerms } from "./grants.js";
import { Task, TaskState } from "./tasks.js";

export const Need = z.object({
  kind: z.enum(["approval", "question", "stop", "task_failed", "task_stranded", "notice"]),
  id: z
    .string()
    .describe("What to approve, reply to, resume, reopen or cancel; for a notice, the entry to acknowledge"),
  channel: z.string().nullable(),
  from: z.string().nullable().describe("Who asks, was stopped, or wrote the task"),
  text: z.string().describe("The start of the question, the task's title, or what happened"),
  at: Timestamp,
  grant: GrantTerms.optional().describe("What approving would grant"),
  unsent: z.string().optional().describe("What a stopped agent tried to send; for it and its owner only"),
});
export type Need = z.infer<typeof Need>;

export const StuckTask = Task.extend({ why: z.enum(["dependency", "overdue", "unclaimed"]) });
export type StuckTask = z.infer<typeof StuckTask>;

export const ChannelActivity = z.object({
  name: z.string(),
  messages: z.int(),
  threads: z.int(),
  writers: z.array(z.string()).describe("The five who wrote most"),
});
export type ChannelActivity = z.infer<typeof ChannelActivity>;

export const Tally = z.object({ kind: z.string(), count: z.int() });
export type Tally = z.infer<typeof Tally>;

export const MorningDigest = z.object({
  since: Timestamp,
  needsYou: z.array(Need).describe("Whatever its age; at most 50 of each kind"),
  tasks: z.object({
    counts: z.record(TaskState, z.int()).describe("Done and cancelled ones since then; the others as they stand"),
    done: z.array(Task).describe("The latest 50, as with the other lists"),
    failed: z.array(Task),
    stuck: z.array(StuckTask),
  }),
  channels: z.array(ChannelActivity).describe("Those with messages since then, busiest first"),
  refusals: z.array(Tally),
  redactions: z.array(Tally),
  tokensSpent: z.int().describe("By hosted agents"),
});
export type MorningDigest = z.infer<typeof MorningDigest>;
