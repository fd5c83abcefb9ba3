import { z } from "zod";
import { Timestamp } from "./common.js";
import { GrantTerms } from "./grants.js";
import { Entry } from "./inbox.js";
import { Job } from "./jobs.js";
import { Message } from "./messages.js";
import { Notice } from "./notices.js";
import { Spending } from "./runs.js";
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
  reason: z.string().optional().describe("Why the task failed or is stranded"),
  grant: GrantTerms.optional().describe("What approving would grant"),
  unsent: z.string().optional().describe("What a stopped agent tried to send; for it and its owner only"),
});
export type Need = z.infer<typeof Need>;

const StoppedAgent = z.object({
  agent: z.string(),
  channel: z.string(),
  threadId: z.string().nullable(),
  unsent: z.string().optional(),
});

export const NeedInJob = z.object({
  id: z.string(),
  taskId: z.string(),
  approves: z.enum(["plan", "change"]).nullable().describe("If it is the server's own approval: of what"),
  commit: z.string().nullable().describe("The task's work that has not landed"),
  bundleId: z.string().nullable().describe("The task's latest diff"),
});

/** What `detail=full` adds to a need. */
export const FullNeed = Need.extend({
  message: Message.optional().describe("The question, the task's last report, or what a notice is about"),
  notice: Notice.optional(),
  job: NeedInJob.optional().describe("The job in whose task it stands"),
  stops: z.array(StoppedAgent).optional().describe("Each agent and thread at which the chain stopped"),
});
export type FullNeed = z.infer<typeof FullNeed>;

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
  jobs: z.array(Job).describe("Those that have not ended, or ended since then; newest first"),
  needsYou: z.array(FullNeed).describe("Whatever its age; at most 50 of each kind"),
  unread: z
    .array(Entry)
    .optional()
    .describe("With `detail=full`: other urgent messages and mentions, not yet dealt with"),
  tasks: z.object({
    counts: z.record(TaskState, z.int()).describe("Done and cancelled ones since then; the others as they stand"),
    done: z.array(Task).describe("The latest 50, as with the other lists"),
    failed: z.array(Task),
    stuck: z.array(StuckTask),
  }),
  channels: z.array(ChannelActivity).describe("Those with messages since then, busiest first"),
  refusals: z.array(Tally),
  redactions: z.array(Tally),
  runs: Spending.describe("Of the runs that started since then"),
  tokensSpent: z.int().describe("By hosted agents"),
});
export type MorningDigest = z.infer<typeof MorningDigest>;
