import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  doublePrecision,
  foreignKey,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  timestamp,
} from "drizzle-orm/pg-core";
import { NUMBER, TIME } from "./columns.js";
import { tasks } from "./work.js";

/** One start of a command or a coding tool for a task. It goes with its task. */
export const runs = pgTable(
  "runs",
  {
    workspaceId: text().notNull(),
    id: text().notNull(),
    position: bigint(NUMBER).generatedAlwaysAsIdentity(),
    taskId: text().notNull(),
    claim: integer().notNull(),
    jobId: text(),
    channelId: text().notNull(),
    agentId: text().notNull(),
    /** The only one who may add to it: the holder or, in a job, the runner's person. */
    recorderId: text().notNull(),
    /** The hash of the Idempotency-Key that started it. */
    startKey: text(),
    role: text().notNull(),
    tool: text(),
    startedAt: timestamp(TIME).notNull().default(sql`clock_timestamp()`),
    seenAt: timestamp(TIME).notNull().default(sql`clock_timestamp()`),
    endedAt: timestamp(TIME),
    outcome: text(),
    /** Its share of its job's budget. */
    budgetUsd: doublePrecision(),
    costUsd: doublePrecision(),
    inputTokens: bigint(NUMBER),
    outputTokens: bigint(NUMBER),
    refused: text().array().notNull().default(sql`'{}'`),
    /** How far the log has come in the runner's text, before redaction. */
    logOffset: bigint(NUMBER).notNull().default(0),
    /** The same in the stored log, with what is left out. */
    logBytes: bigint(NUMBER).notNull().default(0),
    logErased: boolean().notNull().default(false),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.id] }),
    foreignKey({
      name: "runs_task",
      columns: [t.workspaceId, t.taskId],
      foreignColumns: [tasks.workspaceId, tasks.id],
    }).onDelete("cascade"),
    index("runs_in_order").on(t.workspaceId, t.position),
    index("runs_of_task").on(t.workspaceId, t.taskId, t.position),
    index("runs_of_job").on(t.workspaceId, t.jobId).where(sql`job_id is not null`),
    index("runs_by_time").on(t.workspaceId, t.startedAt),
  ],
);

export const runLogs = pgTable(
  "run_logs",
  {
    workspaceId: text().notNull(),
    runId: text().notNull(),
    /** The piece's place in the log, in bytes. */
    startsAt: bigint(NUMBER).notNull(),
    endsAt: bigint(NUMBER).notNull(),
    text: text().notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.runId, t.endsAt] }),
    foreignKey({
      name: "run_logs_run",
      columns: [t.workspaceId, t.runId],
      foreignColumns: [runs.workspaceId, runs.id],
    }).onDelete("cascade"),
  ],
);
