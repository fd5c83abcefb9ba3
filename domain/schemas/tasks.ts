import { z } from "zod";
import { LIMITS } from "../limits.js";
import { TASK_STATES } from "../tasks/states.js";
import { BundleReceipt } from "./bundles.js";
import { Id, Label, MessageText, Moment, Timestamp, TypedName, WaitSeconds } from "./common.js";
import { Grant, GrantTerms } from "./grants.js";
import { Receipt } from "./messages.js";
import { Participant } from "./participants.js";
import { Plan } from "./plans.js";

export const TaskState = z
  .enum(TASK_STATES)
  .describe("`waiting`: on an answer or a verdict. `landing`: in its job's queue to be checked.");
export type TaskState = z.infer<typeof TaskState>;

export const CommitId = z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/, "is not a full commit id");

export const Trouble = z
  .strictObject({
    text: MessageText.describe("What the tool printed"),
    runs: z.int().min(1).describe("How many runs in a row it has broken; the third tells the worker's owner"),
    retryAt: Moment.optional(),
  })
  .describe("The tool is at fault, and not the task");
export type Trouble = z.input<typeof Trouble>;

export const Task = z.object({
  id: z.string().describe("Also the id of its message and its thread"),
  channel: z.string(),
  title: z.string().describe("The first line of its text"),
  state: TaskState,
  reason: z.string().nullable().describe("Why it is in that state"),
  questionId: z.string().nullable().describe("The question or approval that it waits on"),
  textId: z.string().describe("The message that holds its text: its own, or the latest edit"),
  author: Participant,
  assignee: Participant.nullable(),
  reopenedBy: Participant.nullable().describe("Who last had it done again"),
  holder: Participant.nullable(),
  leaseEndsAt: Timestamp.nullable(),
  claim: z.int().describe("How often it has been claimed, which names the present claim"),
  attempts: z.int().describe(`Lapses, fails and agents' reopenings; at ${LIMITS.taskAttempts} it is failed`),
  dependsOn: z.array(z.string()),
  afterAll: z.boolean().describe("It also comes after every task above it in its plan"),
  blockedBy: z.array(z.string()).describe(`Up to ${LIMITS.taskDependencies} of those that are not done`),
  paths: z.array(z.string()),
  urgent: z.boolean(),
  dueAt: Timestamp.nullable(),
  grantId: z.string().nullable(),
  resultId: z.string().nullable().describe("The latest reply that said done or fail"),
  bundleId: z.string().nullable().describe("The bundle that is its result"),
  jobId: z.string().nullable(),
  commit: z.string().nullable().describe("Its latest commit on its job's branch"),
  pendingCommit: z.string().nullable().describe("Its work that has not landed"),
  reverts: z.string().nullable().describe("The commit that it undoes"),
  createdAt: Timestamp,
  changedAt: Timestamp.describe("When it came into its state"),
});
export type Task = z.infer<typeof Task>;

export const TracedTask = Task.extend({ traceUrl: z.string().nullable() });
export type TracedTask = z.infer<typeof TracedTask>;

export const NewTask = z.strictObject({
  text: MessageText,
  assignee: TypedName.optional().describe("The only one who may claim it"),
  dependsOn: z.array(Id).max(LIMITS.taskDependencies).optional(),
  paths: z.array(Label).max(LIMITS.taskPaths).optional().describe("Globs of the files that it will change"),
  dueAt: Moment.optional(),
  urgent: z.boolean().optional(),
  needsApproval: z.boolean().optional().describe("Its message is an approval, and it runs only once that is given"),
  jobId: Id.optional().describe("A job of this channel; implied for a job's own agents"),
});
export type NewTask = z.input<typeof NewTask>;

export const NewTasks = NewTask.pick({ jobId: true }).extend({ plan: Plan });
export type NewTasks = z.input<typeof NewTasks>;

export const TaskChange = NewTask.pick({ text: true, dependsOn: true, paths: true }).partial();
export type TaskChange = z.input<typeof TaskChange>;

export const TaskReceipt = Receipt.extend({ task: Task });
export type TaskReceipt = z.infer<typeof TaskReceipt>;

export const ReopenReceipt = TaskReceipt.extend({
  builtOn: z.array(z.string()).describe("In a job: the tasks that have landed on top of it and depend on it"),
});
export type ReopenReceipt = z.infer<typeof ReopenReceipt>;

export const Lease = z.strictObject({
  leaseSeconds: z
    .number()
    .min(1, "is under a second")
    .max(LIMITS.leaseSeconds, "is over 24 hours")
    .optional()
    .describe("30 minutes, or as the claim had it"),
});
export type Lease = z.infer<typeof Lease>;

export const OwnClaim = z.strictObject({
  claim: z
    .int()
    .optional()
    .describe("The task's `claim` when you got it, so that another process with your token is not taken for you"),
});
export type OwnClaim = z.infer<typeof OwnClaim>;

export const Release = OwnClaim.extend({ trouble: Trouble.optional() });
export type Release = z.input<typeof Release>;

export const NextTask = Lease.extend({
  channel: TypedName.optional(),
  wait: WaitSeconds,
  authorIds: z
    .array(Id)
    .max(LIMITS.idsPerRequest)
    .optional()
    .describe("Only tasks that these participants wrote, last reopened, and finished the dependencies of"),
  last: z.array(Id).max(100).optional().describe("Tasks to take only if no other is free"),
  showOthers: z.boolean().optional().describe("You may be given the words of people outside `authorIds` too"),
});
export type NextTask = Omit<z.input<typeof NextTask>, "wait"> & { wait?: number };

export const WorkerTerms = NextTask.pick({ channel: true, authorIds: true, showOthers: true });
export type WorkerTerms = z.input<typeof WorkerTerms>;

export const TaskReport = OwnClaim.extend({
  text: MessageText,
  bundleId: Id.optional().describe("A bundle shared in the task's thread, as its result"),
  noChange: z.boolean().optional().describe("With `done`, in a job: there was nothing to change"),
});
export type TaskReport = z.infer<typeof TaskReport>;

export const BundledReport = z.object({
  outcome: z.enum(["done", "fail"]).default("done"),
  claim: z.coerce.number().int().optional(),
});
export type BundledReport = Partial<z.output<typeof BundledReport>>;

export const BundledTaskReceipt = BundleReceipt.extend({ task: Task });
export type BundledTaskReceipt = z.infer<typeof BundledTaskReceipt>;

export const NewGrant = GrantTerms.extend({
  to: TypedName,
  text: MessageText,
  loopCap: z.int().min(1).max(1_000_000).optional().describe("The cap in its tasks' threads; it takes an admin"),
});
export type NewGrant = z.infer<typeof NewGrant>;

export const GrantReceipt = Receipt.extend({ grant: Grant });
export type GrantReceipt = z.infer<typeof GrantReceipt>;
