import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  doublePrecision,
  foreignKey,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  timestamp,
} from "drizzle-orm/pg-core";
import { NUMBER, TIME } from "./columns.js";
import { inWorkspace } from "./work.js";

/** Has the id of the person's message that holds its goal. The task of that id writes its plan. */
export const jobs = pgTable(
  "jobs",
  {
    workspaceId: inWorkspace(),
    id: text().notNull(),
    position: bigint(NUMBER).generatedAlwaysAsIdentity(),
    channelId: text().notNull(),
    authorId: text().notNull(),
    /** In whose name the server writes. It has no token. */
    agentId: text().notNull(),
    allowedIds: text().array().notNull(),
    /** What a runner needs and the server only keeps: the branch, the commands and the like. */
    settings: jsonb().notNull(),
    approvePlan: boolean().notNull(),
    /** The plan that it was given or wrote last, which a denial cancels. */
    lastPlanId: text(),
    /** The message with what the author's own plan gives to every run. */
    preambleId: text(),
    head: text().notNull(),
    deleted: text().array().notNull().default(sql`'{}'`),
    endsAt: timestamp(TIME).notNull(),
    budgetUsd: doublePrecision(),
    maxTokens: bigint(NUMBER),
    maxTasks: integer().notNull(),
    costUsd: doublePrecision(),
    tokens: bigint(NUMBER).notNull().default(0),
    checks: integer().notNull().default(0),
    flakyChecks: integer().notNull().default(0),
    /** How often its `doneWhen` has failed. */
    rounds: integer().notNull().default(0),
    workers: integer().notNull().default(0),
    pause: jsonb(),
    ending: jsonb(),
    /** The state that its author was last told of. */
    announced: text().notNull().default(""),
    /** The messages in which its author was given its report, oldest first. */
    reportIds: text().array().notNull().default(sql`'{}'`),
    version: integer().notNull().default(0),
    /** The runner that holds the landing lease. */
    lander: text(),
    landerUntil: timestamp(TIME),
    runnerSeenAt: timestamp(TIME),
    createdAt: timestamp(TIME).notNull().defaultNow(),
    endedAt: timestamp(TIME),
  },
  (t) => [primaryKey({ columns: [t.workspaceId, t.id] }), index("jobs_in_order").on(t.workspaceId, t.position)],
);

/** One run of a job's check by its landing queue. */
export const jobChecks = pgTable(
  "job_checks",
  {
    workspaceId: text().notNull(),
    jobId: text().notNull(),
    /** The runner's own name for it. */
    id: text().notNull(),
    /** The landing lease under which it began. */
    lander: text().notNull(),
    kind: text().notNull(),
    commit: text().notNull(),
    taskIds: text().array().notNull(),
    startedAt: timestamp(TIME).notNull(),
    endedAt: timestamp(TIME),
    outcome: text(),
    output: text(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.jobId, t.id] }),
    foreignKey({
      name: "job_checks_job",
      columns: [t.workspaceId, t.jobId],
      foreignColumns: [jobs.workspaceId, jobs.id],
    }).onDelete("cascade"),
  ],
);

/** A time that a job was paused, or that one of its tasks waited on a person or stood in the landing queue. */
export const jobWaits = pgTable(
  "job_waits",
  {
    workspaceId: text().notNull(),
    jobId: text().notNull(),
    position: bigint(NUMBER).generatedAlwaysAsIdentity(),
    kind: text().notNull(),
    /** For a pause, the job's own. */
    taskId: text().notNull(),
    startedAt: timestamp(TIME).notNull().default(sql`clock_timestamp()`),
    endedAt: timestamp(TIME),
    outcome: text(),
    /** If it ended with a landing: the commit on the branch, and the bundle that shows it. */
    commit: text(),
    bundleId: text(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.jobId, t.position] }),
    foreignKey({
      name: "job_waits_job",
      columns: [t.workspaceId, t.jobId],
      foreignColumns: [jobs.workspaceId, jobs.id],
    }).onDelete("cascade"),
    index("job_waits_under_way").on(t.workspaceId, t.taskId).where(sql`ended_at is null`),
  ],
);
