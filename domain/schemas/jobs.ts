import { z } from "zod";
import { JOB_DEFAULTS, LIMITS } from "../limits.js";
import { Label, MessageText, Moment, Storable, Timestamp, TypedName } from "./common.js";
import { Participant } from "./participants.js";
import { Plan } from "./plans.js";
import { CommitId, TaskState } from "./tasks.js";

export const JobState = z.enum(["planning", "running", "waiting", "paused", "done", "cancelled"]);
export type JobState = z.infer<typeof JobState>;

export const PauseCause = z
  .enum(["person", "time", "cost", "tokens", "tasks", "machine", "branch", "last_check", "done_when"])
  .describe(
    "A person; one of the four bounds; or the check fails on the job's own head, on a person's commit to the " +
      "branch or in a fresh worktree at the end; or `doneWhen` has failed three times",
  );
export type PauseCause = z.infer<typeof PauseCause>;

export const Job = z.object({
  id: z.string().describe("Also the id of its message and its thread, and of the task that plans it"),
  goal: z.string(),
  channel: z.string(),
  author: Participant,
  state: JobState.describe("`waiting`: all that is left waits on a person"),
  reason: z.string().nullable().describe("Why it stands where it does, and what would move it on"),
  pausedFor: PauseCause.nullable(),
  branch: z.string(),
  base: z.string(),
  head: z.string().describe("The newest commit that passed the check. The branch follows it."),
  remote: z.string().nullable(),
  check: z.string(),
  setup: z.string().nullable(),
  doneWhen: z.string().nullable(),
  copy: z.array(z.string()),
  protect: z.array(z.string()),
  review: z.boolean(),
  timeoutSeconds: z.int(),
  allowed: z.array(z.string()).describe("Who may work on it besides its author"),
  endsAt: Timestamp,
  budgetUsd: z.number().nullable(),
  maxTokens: z.int().nullable(),
  maxTasks: z.int(),
  costUsd: z.number().nullable().describe("Null if no run reported one"),
  runsWithoutCost: z.int(),
  tokens: z.int(),
  tasks: z.record(TaskState, z.int()),
  checks: z.int().describe("How often the landing queue ran the check"),
  flakyChecks: z.int().describe("Those that failed and then passed on the same tree"),
  runnerSeenAt: Timestamp.nullable(),
  createdAt: Timestamp,
  endedAt: Timestamp.nullable(),
});
export type Job = z.infer<typeof Job>;

export const TracedJob = Job.extend({ traceUrl: z.string().nullable() });
export type TracedJob = z.infer<typeof TracedJob>;

export const JobBounds = z.strictObject({
  endsAt: Moment.optional().describe(`${JOB_DEFAULTS.hours} hours from now, and at most ${LIMITS.jobHours}`),
  budgetUsd: z.number().positive().max(1e9).optional(),
  maxTokens: z.int().positive().optional(),
  maxTasks: z.int().min(1).max(LIMITS.jobTasks).optional(),
});
export type JobBounds = z.input<typeof JobBounds>;

const Command = Storable.regex(/\S/, "is empty").max(8192);
const Globs = z.array(Label).max(LIMITS.taskPaths).default([]);

export const NewJob = JobBounds.extend({
  goal: MessageText,
  branch: Label,
  base: CommitId,
  check: Command,
  setup: Command.optional(),
  doneWhen: Command.optional().describe("A second command, which must pass only at the end"),
  copy: Globs.describe("Ignored files to bring into each worktree"),
  protect: Globs.describe("More paths that land only with an approval"),
  remote: Label.optional(),
  review: z.boolean().default(false),
  timeoutSeconds: z.int().min(1).max(LIMITS.leaseSeconds).default(JOB_DEFAULTS.timeoutSeconds),
  plan: Plan.optional().describe("Without one, a run writes it"),
  approvePlan: z.boolean().default(false),
  channel: TypedName.optional().describe("Without one, the job gets a private channel"),
  allow: z.array(TypedName).max(100).default([]),
});
export type NewJob = z.input<typeof NewJob>;
