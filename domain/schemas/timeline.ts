import { z } from "zod";
import { LIMITS } from "../limits.js";
import { Timestamp } from "./common.js";
import { Run } from "./runs.js";

const Span = z.object({ id: z.string(), startedAt: Timestamp, endedAt: Timestamp.nullable() });

export const CheckKind = z
  .enum(["tasks", "head", "branch", "last", "done_when"])
  .describe(
    "Of queued commits; of the job's head; of a person's commits; the last, in a fresh worktree; or `doneWhen`",
  );
export type CheckKind = z.infer<typeof CheckKind>;

export const Check = Span.extend({
  kind: CheckKind,
  commit: z.string(),
  taskIds: z.array(z.string()).describe("Those whose commits were checked together"),
  outcome: z.enum(["passed", "failed", "lost"]).nullable().describe("Null while it runs. `lost`: it never reported."),
});
export type Check = z.infer<typeof Check>;

export const CheckWithOutput = Check.extend({ output: z.string().nullable().describe("Its last 8 KiB, redacted") });
export type CheckWithOutput = z.infer<typeof CheckWithOutput>;

export const Wait = Span.extend({
  kind: z.enum(["waiting", "landing", "paused"]).describe("The state of the task or, with `paused`, of the job"),
  taskId: z.string(),
  outcome: z.string().nullable().describe("The state that came next, or why the queue sent the task back"),
  commit: z.string().nullable().describe("If it ended with a landing, the commit on the branch"),
  bundleId: z.string().nullable().describe("That commit's diff"),
});
export type Wait = z.infer<typeof Wait>;

export const TimelineRun = Span.extend({
  ...Run.pick({ taskId: true, role: true, tool: true, outcome: true, costUsd: true }).shape,
  agentId: z.string(),
  tokens: z.int(),
});
export type TimelineRun = z.infer<typeof TimelineRun>;

export const Timeline = z.object({
  now: Timestamp,
  workers: z.array(z.object({ id: z.string(), name: z.string(), machine: z.string() })).describe("Those of `runs`"),
  runs: z.array(TimelineRun),
  checks: z.array(Check),
  waits: z.array(Wait),
  isCut: z.boolean().describe(`A list has only its latest ${LIMITS.timelineItems}. Each is oldest first.`),
});
export type Timeline = z.infer<typeof Timeline>;
