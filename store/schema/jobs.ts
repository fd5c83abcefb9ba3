import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  doublePrecision,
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
