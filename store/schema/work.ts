import { type NotNull, sql } from "drizzle-orm";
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
  uniqueIndex,
} from "drizzle-orm/pg-core";
import { TASK_STATES } from "../../domain/tasks/states.js";
import { NUMBER, TIME } from "./columns.js";
import { workspaces } from "./identity.js";

export const inWorkspace = (): NotNull<ReturnType<typeof text>> =>
  text()
    .notNull()
    .references(() => workspaces.workspaceId, { onDelete: "cascade" });

/** The state of a message that is a task, under that message's id. */
export const tasks = pgTable(
  "tasks",
  {
    workspaceId: inWorkspace(),
    id: text().notNull(),
    position: bigint(NUMBER).generatedAlwaysAsIdentity(),
    channelId: text().notNull(),
    authorId: text().notNull(),
    state: text({ enum: TASK_STATES }).notNull(),
    cause: jsonb(),
    questionId: text(),
    needsApproval: boolean().notNull().default(false),
    /** The reply that holds its text, after an edit. */
    textId: text(),
    assigneeId: text(),
    reopenerId: text(),
    holderId: text(),
    leaseEndsAt: timestamp(TIME),
    leaseSeconds: doublePrecision(),
    claim: integer().notNull().default(0),
    /** The people whose replies must reach the holder; null for all. */
    listensTo: text().array(),
    /** The holder has been given the replies up to this `seq`. */
    toldSeq: bigint(NUMBER).notNull().default(0),
    /** The last `done` that was refused for new replies, so that its retry is refused alike. */
    refusal: jsonb(),
    /** In a job: what the present run has reported of itself. */
    said: text(),
    attempts: integer().notNull().default(0),
    runs: integer().notNull().default(0),
    role: text({ enum: ["work", "plan"] })
      .notNull()
      .default("work"),
    jobId: text(),
    /** The same for the tasks of one plan. With `afterAll` it waits for those of an earlier stage. */
    planId: text(),
    stage: integer().notNull().default(0),
    afterAll: boolean().notNull().default(false),
    /** The message that its plan gives to every run. */
    preambleId: text(),
    commit: text(),
    pendingCommit: text(),
    revertsId: text(),
    revertsCommit: text(),
    dependsOn: text().array().notNull(),
    paths: text().array().notNull(),
    /** The hash of another task's glob that its paths overlap. While that glob is held, no search need look at it. */
    globInWay: bigint(NUMBER),
    urgent: boolean().notNull(),
    dueAt: timestamp(TIME),
    overdueTold: boolean().notNull().default(false),
    grantId: text(),
    /** A person asked for it, by writing it or by a grant. */
    wanted: boolean().notNull(),
    loopCap: integer(),
    /** Agents' replies since the last person's message in its thread. */
    agentMessages: integer().notNull().default(0),
    resultId: text(),
    bundleId: text(),
    createdAt: timestamp(TIME).notNull().default(sql`clock_timestamp()`),
    changedAt: timestamp(TIME).notNull().default(sql`clock_timestamp()`),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.id] }),
    index("tasks_in_order").on(t.workspaceId, t.position),
    index("tasks_by_state").on(t.workspaceId, t.state, t.position),
    index("tasks_ended").on(t.workspaceId, t.changedAt).where(sql`state in ('done', 'cancelled')`),
    index("tasks_held").on(t.workspaceId, t.holderId).where(sql`state = 'claimed'`),
    index("tasks_open")
      .on(t.workspaceId, t.assigneeId, t.urgent.desc().nullsFirst(), t.dueAt, t.position)
      .where(sql`state = 'open'`),
    index("tasks_due")
      .on(t.dueAt)
      .where(
        sql`not overdue_told and due_at is not null and state in ('blocked', 'open', 'claimed', 'waiting', 'landing')`,
      ),
    index("tasks_of_job").on(t.workspaceId, t.jobId, t.state, t.position).where(sql`job_id is not null`),
    index("tasks_of_plan").on(t.workspaceId, t.planId, t.stage).where(sql`plan_id is not null and state <> 'done'`),
  ],
);

/** Has the id of the person's message that made it. */
export const grants = pgTable(
  "grants",
  {
    workspaceId: inWorkspace(),
    id: text().notNull(),
    position: bigint(NUMBER).generatedAlwaysAsIdentity(),
    channelId: text().notNull(),
    byId: text().notNull(),
    toId: text().notNull(),
    tasks: integer().notNull(),
    used: integer().notNull().default(0),
    loopCap: integer(),
    /** Revoking it moves this to now. */
    endsAt: timestamp(TIME).notNull(),
    revokedBy: text(),
  },
  (t) => [primaryKey({ columns: [t.workspaceId, t.id] }), index("grants_running").on(t.workspaceId, t.endsAt)],
);

/** An agent that a limit refused, until a person resumes it. */
export const stops = pgTable(
  "stops",
  {
    workspaceId: inWorkspace(),
    agentId: text().notNull(),
    /** Where a person resumes it. */
    channelId: text().notNull(),
    threadId: text(),
    /** Where its message was going: a thread, or a channel to open one in. */
    toChannelId: text().notNull(),
    toThreadId: text(),
    chainId: text().notNull(),
    limitKind: text().notNull(),
    allowed: integer().notNull(),
    /** The limit is the workspace's, so raising that frees it. */
    raisable: boolean().notNull(),
    noticeKey: text().notNull(),
    /** The last few texts that it tried to send, oldest first. */
    unsent: text().array().notNull(),
    createdAt: timestamp(TIME).notNull().defaultNow(),
  },
  (t) => [
    uniqueIndex("stops_once").on(
      t.workspaceId,
      t.agentId,
      sql`coalesce(thread_id, '')`,
      sql`coalesce(to_thread_id, to_channel_id)`,
    ),
  ],
);

/** An index of the questions that may still be open. It can be made again from the messages. */
export const questionShortlist = pgTable(
  "question_shortlist",
  {
    workspaceId: inWorkspace(),
    position: bigint(NUMBER).notNull(),
    messageId: text().notNull(),
    threadId: text().notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.position] }),
    index("question_shortlist_in_thread").on(t.workspaceId, t.threadId),
  ],
);

/** Which of an agent's processes is answering a thread. */
export const threadLeases = pgTable(
  "thread_leases",
  {
    workspaceId: inWorkspace(),
    participantId: text().notNull(),
    threadId: text().notNull(),
    runner: text().notNull(),
    endsAt: timestamp(TIME).notNull(),
  },
  (t) => [primaryKey({ columns: [t.workspaceId, t.participantId, t.threadId] })],
);
