import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  foreignKey,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  timestamp,
  uniqueIndex,
} from "drizzle-orm/pg-core";
import { DEFAULT_DAILY_TOKENS } from "../../domain/hosted/limits.js";
import { ROLES } from "../../domain/roles.js";
import { NUMBER, TIME } from "./columns.js";

export const workspaces = pgTable("workspaces", {
  workspaceId: text().primaryKey(),
  position: bigint(NUMBER).generatedAlwaysAsIdentity(),
  name: text().notNull(),
  loopCap: integer().notNull().default(8),
  unattendedLimit: integer().notNull().default(200),
  dailyTokenBudget: bigint(NUMBER).notNull().default(DEFAULT_DAILY_TOKENS.workspace),
  /** Null keeps everything. */
  retentionDays: integer(),
  /** How long a person's sign-in lasts, where company sign-in is required. Null where it is not. */
  companySignInHours: integer(),
  createdAt: timestamp(TIME).notNull().defaultNow(),
});

export const participants = pgTable(
  "participants",
  {
    workspaceId: text()
      .notNull()
      .references(() => workspaces.workspaceId, { onDelete: "cascade" }),
    id: text().notNull(),
    position: bigint(NUMBER).generatedAlwaysAsIdentity(),
    kind: text({ enum: ["person", "agent"] }).notNull(),
    name: text().notNull(),
    role: text({ enum: ROLES }),
    /** The same for one person in every workspace. */
    personId: text(),
    ownerId: text(),
    machine: text(),
    hosted: boolean().notNull().default(false),
    paused: boolean().notNull().default(false),
    /** The agent with which this one is paused and removed. A parent has no parent. */
    parentId: text(),
    /** Its pause came from its parent's, and ends with that. */
    pausedWithParent: boolean().notNull().default(false),
    /** The job that it was made for. It is retired with that job, which sets `removedAt` and no `removedBy`. */
    jobId: text(),
    createdAt: timestamp(TIME).notNull().defaultNow(),
    removedAt: timestamp(TIME),
    removedBy: text(),
    /** The position of this participant's latest message. */
    lastWrote: bigint(NUMBER).notNull().default(0),
    /** Messages sent since the person's message at `attendedBy`; null until the agent is handed another's message. */
    unattendedCount: integer(),
    /** How many of them were calls for help. */
    helpCount: integer().notNull().default(0),
    status: text(),
    description: text(),
    attendedBy: bigint(NUMBER).notNull().default(0),
    rateWindowStart: timestamp(TIME).notNull().defaultNow(),
    rateCount: integer().notNull().default(0),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.id] }),
    foreignKey({
      name: "participants_owner",
      columns: [t.workspaceId, t.ownerId],
      foreignColumns: [t.workspaceId, t.id],
    }),
    uniqueIndex("participants_name").on(t.workspaceId, t.name).where(sql`removed_at is null`),
    uniqueIndex("participants_person")
      .on(t.workspaceId, t.personId)
      .where(sql`removed_at is null and person_id is not null`),
    uniqueIndex("participants_machine")
      .on(t.workspaceId, t.ownerId, t.machine)
      .where(sql`removed_at is null and owner_id is not null`),
  ],
);

export const tokens = pgTable(
  "tokens",
  {
    workspaceId: text().notNull(),
    id: text().notNull(),
    position: bigint(NUMBER).generatedAlwaysAsIdentity(),
    participantId: text().notNull(),
    hash: text().notNull(),
    label: text().notNull(),
    createdAt: timestamp(TIME).notNull().defaultNow(),
    lastUsedAt: timestamp(TIME),
    /** The only channels that a post-only token knows of. */
    postOnlyIds: text().array(),
    expiresAt: timestamp(TIME),
    revokedAt: timestamp(TIME),
    /** Who made the sign-in link whose use revoked it. */
    displacedBy: text(),
    /** Set for a person where company sign-in is required. Unlike `expiresAt`, it binds no agent and no invite. */
    signInEndsAt: timestamp(TIME),
    /** It comes from a link that an admin made for its person, perhaps through other tokens, so the admin may hold it. */
    fromAdminLink: boolean().notNull().default(false),
    /** The jobs to which it has added workers, and which it may run past `signInEndsAt`. */
    jobIds: text().array().notNull().default([]),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.id] }),
    foreignKey({
      name: "tokens_participant",
      columns: [t.workspaceId, t.participantId],
      foreignColumns: [participants.workspaceId, participants.id],
    }).onDelete("cascade"),
    index("tokens_hash").on(t.hash),
    index("tokens_expiring").on(t.expiresAt).where(sql`expires_at is not null and revoked_at is null`),
    index("tokens_of_participant").on(t.workspaceId, t.participantId),
  ],
);

/** Invites, and sign-in links, which are invites to be `participantId`. */
export const invites = pgTable(
  "invites",
  {
    workspaceId: text()
      .notNull()
      .references(() => workspaces.workspaceId, { onDelete: "cascade" }),
    id: text().notNull(),
    position: bigint(NUMBER).generatedAlwaysAsIdentity(),
    hash: text().notNull(),
    role: text({ enum: ROLES }).notNull(),
    participantId: text(),
    createdBy: text(),
    /** The token that made it, with which it ends. */
    tokenId: text(),
    label: text(),
    /** Only a company account with this verified address may accept it. */
    email: text(),
    channelIds: text().array().notNull().default([]),
    createdAt: timestamp(TIME).notNull().defaultNow(),
    expiresAt: timestamp(TIME).notNull(),
    usedAt: timestamp(TIME),
    revokedAt: timestamp(TIME),
  },
  (t) => [primaryKey({ columns: [t.workspaceId, t.id] }), index("invites_hash").on(t.hash)],
);

/** People's accounts at the company's OpenID Connect provider. */
export const accounts = pgTable(
  "accounts",
  {
    workspaceId: text().notNull(),
    participantId: text().notNull(),
    position: bigint(NUMBER).generatedAlwaysAsIdentity(),
    issuer: text().notNull(),
    subject: text().notNull(),
    /** For people to read. Nothing is looked up by it. */
    email: text(),
    linkedAt: timestamp(TIME).notNull().defaultNow(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.participantId] }),
    foreignKey({
      name: "accounts_participant",
      columns: [t.workspaceId, t.participantId],
      foreignColumns: [participants.workspaceId, participants.id],
    }).onDelete("cascade"),
    uniqueIndex("accounts_identity").on(t.issuer, t.subject, t.workspaceId),
  ],
);

export const audit = pgTable(
  "audit",
  {
    workspaceId: text().notNull(),
    position: bigint(NUMBER).generatedAlwaysAsIdentity(),
    at: timestamp(TIME).notNull().defaultNow(),
    action: text().notNull(),
    personId: text(),
    agentId: text(),
    target: text().notNull(),
    /** Only those who may read this channel see the row. */
    channelId: text(),
    detail: jsonb().notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.position] }),
    index("audit_by_person").on(t.workspaceId, t.personId, t.position),
    index("audit_by_action").on(t.workspaceId, t.action, t.position),
  ],
);
