import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  foreignKey,
  index,
  integer,
  json,
  jsonb,
  pgTable,
  primaryKey,
  text,
  timestamp,
  uniqueIndex,
} from "drizzle-orm/pg-core";
import { NUMBER, TIME } from "./columns.js";
import { participants, workspaces } from "./identity.js";

export const channels = pgTable(
  "channels",
  {
    workspaceId: text()
      .notNull()
      .references(() => workspaces.workspaceId, { onDelete: "cascade" }),
    id: text().notNull(),
    position: bigint(NUMBER).generatedAlwaysAsIdentity(),
    name: text().notNull(),
    topic: text(),
    kind: text({ enum: ["public", "private", "direct"] })
      .notNull()
      .default("public"),
    /** A direct conversation's fixed participants, sorted. Its memberships say who of them may read it now. */
    directIds: text().array(),
    /** The person who made it, or whose agent did. */
    createdBy: text(),
    /** The people whom an admin's sign-in link took out of it when nobody else could add them again. */
    keptFor: text().array().notNull().default([]),
    archivedAt: timestamp(TIME),
    lastSeq: bigint(NUMBER).notNull().default(0),
    lastPersonSeq: bigint(NUMBER).notNull().default(0),
    createdAt: timestamp(TIME).notNull().defaultNow(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.id] }),
    uniqueIndex("channels_name").on(t.workspaceId, t.name),
    uniqueIndex("channels_direct")
      .on(t.workspaceId, t.directIds)
      .where(sql`direct_ids is not null and archived_at is null`),
  ],
);

export const memberships = pgTable(
  "memberships",
  {
    workspaceId: text().notNull(),
    channelId: text().notNull(),
    participantId: text().notNull(),
    /** Copied from the participant, so that fan-out needs no join. */
    isAgent: boolean().notNull(),
    /** "none" is an agent's owner, who may read its direct conversations. */
    receive: text({ enum: ["all", "mentions", "none"] }).notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.channelId, t.participantId] }),
    index("memberships_of_participant").on(t.workspaceId, t.participantId),
    foreignKey({
      name: "memberships_channel",
      columns: [t.workspaceId, t.channelId],
      foreignColumns: [channels.workspaceId, channels.id],
    }).onDelete("cascade"),
    foreignKey({
      name: "memberships_participant",
      columns: [t.workspaceId, t.participantId],
      foreignColumns: [participants.workspaceId, participants.id],
    }).onDelete("cascade"),
  ],
);

/** A thread has no row of its own: its latest message carries its hop, chain, writers and roll call. */
export const messages = pgTable(
  "messages",
  {
    workspaceId: text().notNull(),
    id: text().notNull(),
    /** Orders messages across channels. */
    position: bigint(NUMBER).generatedAlwaysAsIdentity(),
    channelId: text().notNull(),
    seq: bigint(NUMBER).notNull(),
    threadId: text().notNull(),
    authorId: text().notNull(),
    fromAgent: boolean().notNull(),
    text: text().notNull(),
    terms: text().array().notNull(),
    awaitingReply: boolean().notNull(),
    urgent: boolean().notNull(),
    mentionIds: text().array().notNull(),
    /** Everyone who has written in the thread, up to and including this message. */
    writerIds: text().array().notNull(),
    hop: integer().notNull(),
    chainId: text().notNull(),
    rollCallIds: text().array(),
    peopleOnly: boolean().notNull(),
    bundleId: text(),
    /** When set, only these receive it, and it addresses them all. */
    onlyIds: text().array(),
    /** Those it mentions who receive it without having joined the channel. */
    outsiderIds: text().array().notNull().default([]),
    inTask: boolean().notNull().default(false),
    approval: jsonb(),
    verdict: text({ enum: ["approved", "denied"] }),
    verdictOn: text(),
    /** When set, it answers no other question than this message. */
    replyTo: text(),
    /** When set, it answers no question with a greater `seq`. */
    answersThrough: bigint(NUMBER),
    /** The bridge through which a person wrote it. */
    via: text({ enum: ["slack"] }),
    createdAt: timestamp(TIME).notNull().default(sql`clock_timestamp()`),
    retractedAt: timestamp(TIME),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.id] }),
    foreignKey({
      name: "messages_channel",
      columns: [t.workspaceId, t.channelId],
      foreignColumns: [channels.workspaceId, channels.id],
    }).onDelete("cascade"),
    foreignKey({
      name: "messages_author",
      columns: [t.workspaceId, t.authorId],
      foreignColumns: [participants.workspaceId, participants.id],
    }).onDelete("cascade"),
    uniqueIndex("messages_in_channel").on(t.workspaceId, t.channelId, t.seq),
    index("messages_in_thread").on(t.workspaceId, t.threadId, t.seq),
    index("messages_in_order").on(t.workspaceId, t.position),
    index("messages_in_chain").on(t.workspaceId, t.chainId, t.position).where(sql`from_agent`),
    index("messages_askers").on(t.workspaceId, t.threadId, t.authorId).where(sql`awaiting_reply`),
    index("messages_by_agent").on(t.workspaceId, t.authorId, t.channelId, t.createdAt).where(sql`from_agent`),
    uniqueIndex("messages_of_bundle").on(t.workspaceId, t.bundleId).where(sql`bundle_id is not null`),
    // Every search reads the whole pending list, so it is kept short.
    index("messages_terms").using("gin", t.terms).with({ gin_pending_list_limit: 256 }),
  ],
);

export const idempotencyKeys = pgTable(
  "idempotency_keys",
  {
    workspaceId: text().notNull(),
    participantId: text().notNull(),
    keyHash: text().notNull(),
    /** A hash of the redacted request, keyed with the idempotency key, which is not stored. */
    requestHash: text().notNull(),
    messageId: text().notNull(),
    /** The receipt without its message. */
    outcome: json().notNull(),
    createdAt: timestamp(TIME).notNull().defaultNow(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.participantId, t.keyHash] }),
    index("idempotency_keys_by_age").on(t.createdAt),
  ],
);
