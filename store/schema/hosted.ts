import { bigint, date, foreignKey, integer, json, pgTable, primaryKey, text, uniqueIndex } from "drizzle-orm/pg-core";
import { NUMBER } from "./columns.js";
import { participants } from "./identity.js";

export const hostedAgents = pgTable(
  "hosted_agents",
  {
    workspaceId: text().notNull(),
    agentId: text().notNull(),
    instructions: text().notNull(),
    redactions: json().notNull(),
    model: text(),
    dailyTokenBudget: bigint(NUMBER).notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.agentId] }),
    foreignKey({
      name: "hosted_agents_participant",
      columns: [t.workspaceId, t.agentId],
      foreignColumns: [participants.workspaceId, participants.id],
    }).onDelete("cascade"),
  ],
);

/** A row is the claim on an agent and thread. It goes, with its transcript, when the turn ends. */
export const hostedTurns = pgTable(
  "hosted_turns",
  {
    workspaceId: text().notNull(),
    id: text().notNull(),
    agentId: text().notNull(),
    channelId: text().notNull(),
    threadId: text().notNull(),
    /** The thread's last message that the model was shown; null until the turn has begun. */
    throughSeq: bigint(NUMBER),
    calls: integer().notNull().default(0),
    /** The most that the call in flight should cost. */
    reservedTokens: bigint(NUMBER).notNull().default(0),
    transcript: json().notNull().default([]),
    /** Counts the transcript's changes, so that an answer to an earlier state of it is dropped. */
    revision: integer().notNull().default(0),
    /** The messages whose text or bundle is in the transcript. */
    sourceIds: text().array().notNull().default([]),
    /** Why its last model call failed, while that is tried again. */
    failure: json(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.id] }),
    foreignKey({
      name: "hosted_turns_agent",
      columns: [t.workspaceId, t.agentId],
      foreignColumns: [participants.workspaceId, participants.id],
    }).onDelete("cascade"),
    uniqueIndex("hosted_turns_claim").on(t.workspaceId, t.threadId, t.agentId),
  ],
);

export const tokenUsage = pgTable(
  "token_usage",
  {
    workspaceId: text().notNull(),
    day: date().notNull(),
    agentId: text().notNull(),
    calls: integer().notNull(),
    inputTokens: bigint(NUMBER).notNull(),
    outputTokens: bigint(NUMBER).notNull(),
    cacheReadInputTokens: bigint(NUMBER).notNull(),
    cacheCreationInputTokens: bigint(NUMBER).notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.day, t.agentId] }),
    foreignKey({
      name: "token_usage_agent",
      columns: [t.workspaceId, t.agentId],
      foreignColumns: [participants.workspaceId, participants.id],
    }).onDelete("cascade"),
  ],
);
