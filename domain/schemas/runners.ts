import { z } from "zod";
import { JOB_DEFAULTS, LIMITS } from "../limits.js";
import { Id, Label, MessageText, Storable, Timestamp } from "./common.js";
import { Job } from "./jobs.js";
import { Message } from "./messages.js";
import { Participant } from "./participants.js";
import { Plan } from "./plans.js";
import { CommitId, Task, Trouble } from "./tasks.js";
import { CheckKind } from "./timeline.js";

// What a job's runners and the server say to each other. A runner is one process, with a person's token.

const RunnerId = Label.describe("A random name for the process");
const LeaseSeconds = z.number().min(1).max(3600).default(JOB_DEFAULTS.leaseSeconds);
const perWorker = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> => z.array(item).max(LIMITS.jobWorkers);

export const NewWorkers = z.strictObject({ machine: Label, count: z.int().min(1).max(LIMITS.jobWorkers) });
export type NewWorkers = z.infer<typeof NewWorkers>;

export const JobWorker = z.object({
  agent: Participant,
  token: z.string().describe("For its runs. It can talk, ask and add tasks to the job."),
});
export type JobWorker = z.infer<typeof JobWorker>;

export const Queued = z.object({
  taskId: z.string(),
  title: z.string(),
  commit: z.string().describe("Its one parent is the head that it was made on"),
  queuedAt: Timestamp,
});
export type Queued = z.infer<typeof Queued>;

export const JobBoard = z.object({
  job: Job,
  version: z.int().describe("Grows with each change"),
  free: z
    .int()
    .describe("Open tasks that a worker may be given now, unless their paths are taken or they wait their turn"),
  held: z.array(
    z.object({ taskId: z.string(), title: z.string(), agent: z.string(), claim: z.int(), since: Timestamp }),
  ),
  queue: z.array(Queued).describe("Oldest first"),
  next: z.enum(["land", "end"]).nullable().describe("What there is to do for the runner that holds the landing lease"),
});
export type JobBoard = z.infer<typeof JobBoard>;

export const WorkRequest = z.strictObject({
  workers: perWorker(
    z.strictObject({
      agentId: Id,
      last: z.array(Id).max(100).default([]).describe("Tasks to give it only if no other is free"),
    }),
  ),
  leaseSeconds: LeaseSeconds,
});
export type WorkRequest = z.input<typeof WorkRequest>;

export const Assignment = z.object({
  agentId: z.string(),
  task: Task,
  role: z.enum(["plan", "work"]),
  head: z.string(),
  preamble: z.string(),
  messages: z.array(Message).describe("The task's own, then the latest of its thread"),
  dependencies: z.array(z.object({ task: Task, result: Message.nullable() })),
  withheld: z.int().describe("Messages left out because their authors are not allowed on the job"),
});
export type Assignment = z.infer<typeof Assignment>;

export const Heartbeat = z.strictObject({
  runner: RunnerId,
  claims: perWorker(z.strictObject({ taskId: Id, claim: z.int() })),
  leaseSeconds: LeaseSeconds,
});
export type Heartbeat = z.input<typeof Heartbeat>;

export const HeartbeatAnswer = z.object({
  lost: z.array(z.string()).describe("The tasks whose claims have ended, so that their runs must too"),
  lands: z.boolean().describe("This runner holds the landing lease"),
});
export type HeartbeatAnswer = z.infer<typeof HeartbeatAnswer>;

export const Submission = z.strictObject({
  claim: z.int(),
  outcome: z
    .enum(["finished", "failed", "rejected", "given_back"])
    .describe("`failed` takes in a timeout and a plan that does not parse; `rejected` is the reviewer's verdict"),
  text: MessageText.optional().describe("The run's result, or what went wrong"),
  commit: CommitId.optional().describe("What the run left, as one commit on the head that it started from"),
  askFirst: z.array(Storable.max(1000)).max(100).default([]).describe("Why the commit needs a person's approval"),
  plan: Plan.optional(),
  trouble: Trouble.optional().describe("With `given_back`, if the tool is broken"),
});
export type Submission = z.input<typeof Submission>;

export const FromRunner = z.strictObject({ runner: RunnerId });

export const CheckReport = FromRunner.extend({
  id: Id.regex(/^[\w-]{1,40}$/, "is not up to 40 letters and digits").describe("The runner's own name for the check"),
  kind: CheckKind,
  commit: CommitId,
  taskIds: z.array(Id.max(40)).max(LIMITS.idsPerRequest).default([]),
  outcome: z.enum(["passed", "failed"]).optional().describe("Absent while it runs"),
  tookMs: z.int().min(0).max(1e9).default(0),
  output: Storable.max(2 * LIMITS.checkOutputBytes).default(""),
});
export type CheckReport = z.input<typeof CheckReport>;

/** Since this runner's last call that had them. */
const FromLander = FromRunner.extend({
  checks: z.int().min(0).max(1e6).default(0),
  flakyChecks: z.int().min(0).max(1e6).default(0),
});

export const Landing = FromLander.extend({
  from: CommitId.describe("The head that it was built on"),
  to: CommitId.describe("The commit whose tree passed the check"),
  tasks: z
    .array(z.strictObject({ taskId: Id, queued: CommitId, commit: CommitId }))
    .max(LIMITS.idsPerRequest)
    .describe("None, for a person's commits to the branch"),
  deleted: z.array(Storable.max(1000)).max(500).default([]).describe("Files of the base that `to` lacks"),
});
export type Landing = z.input<typeof Landing>;

export const SendBack = FromLander.extend({
  taskId: Id,
  queued: CommitId,
  cause: z.enum(["conflict", "check", "lost"]).describe("`lost`: no machine at work has the commit"),
  text: MessageText.describe("The files, or the end of the output"),
});
export type SendBack = z.input<typeof SendBack>;

export const HeadReport = FromLander.extend({
  head: CommitId,
  outcome: z
    .enum(["passed", "last_check", "done_when", "machine", "branch"])
    .describe("`passed` ends the job. The others say what failed, as in a job's `pausedFor`."),
  text: MessageText.optional().describe("The end of the output"),
});
export type HeadReport = z.input<typeof HeadReport>;
