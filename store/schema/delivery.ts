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
import type { OutboxWork } from "../../domain/outbox.js";
import { NUMBER, TIME } from "./columns.js";
import { channels, messages } from "./conversation.js";
import { participants } from "./identity.js";

/** How far each channel's messages are in the inboxes. Apart from `channels`, so that fan-out never waits for a sender. */
export const fanOutMarks = pgTable(
  "fan_out_marks",
  { workspaceId: text().notNull(), channelId: text().notNull(), seq: bigint(NUMBER).notNull().default(0) },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.channelId] }),
    foreignKey({
      name: "fan_out_marks_channel",
      columns: [t.workspaceId, t.channelId],
      foreignColumns: [channels.workspaceId, channels.id],
    }).onDelete("cascade"),
  ],
);

/** No foreign keys: rows are selected straight from their parents, and a check for each would double fan-out's cost. */
export const inboxEntries = pgTable(
  "inbox_entries",
  {
    workspaceId: text().notNull(),
    recipientId: text().notNull(),
    id: bigint(NUMBER).generatedAlwaysAsIdentity(),
    kind: text({ enum: ["message", "notice"] }).notNull(),
    itemId: text().notNull(),
    channelId: text(),
    messagePosition: bigint(NUMBER),
    fromAgent: boolean().notNull().default(false),
    urgent: boolean().notNull().default(false),
    mentioned: boolean().notNull().default(false),
    addressed: boolean().notNull(),
    createdAt: timestamp(TIME).notNull().default(sql`clock_timestamp()`),
    handedAt: timestamp(TIME),
    /** When an agent's message last came to the recipient's attention, and so could cause its next one. */
    seenAt: timestamp("cue_at", TIME),
    confirmedAt: timestamp(TIME),
    attempts: integer().notNull().default(0),
    webhookReachedAt: timestamp(TIME),
    ownerToldAt: timestamp(TIME),
    ackedAt: timestamp(TIME),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.recipientId, t.id] }),
    uniqueIndex("inbox_entries_of_item").on(t.workspaceId, t.itemId, t.recipientId),
    index("inbox_entries_pending").on(t.workspaceId, t.recipientId, t.id).where(sql`acked_at is null`),
    index("inbox_entries_pending_for_me")
      .on(t.workspaceId, t.recipientId, t.id)
      .where(sql`acked_at is null and (addressed or urgent)`),
    index("inbox_entries_pending_in_channel")
      .on(t.workspaceId, t.recipientId, t.channelId, t.id)
      .where(sql`acked_at is null and kind = 'message'`),
    index("inbox_entries_cues").on(t.workspaceId, t.recipientId, t.addressed, t.seenAt).where(sql`cue_at is not null`),
    index("inbox_entries_from_people")
      .on(t.workspaceId, t.recipientId, t.messagePosition)
      .where(sql`addressed and not from_agent`),
  ],
);

export const notices = pgTable(
  "notices",
  {
    workspaceId: text().notNull(),
    id: text().notNull(),
    recipientId: text().notNull(),
    /** Names the occasion; a recipient is told of each once. */
    key: text().notNull(),
    reason: text().notNull(),
    /** What else the reason calls for, as `NoticeFacts` has it. */
    facts: jsonb().notNull(),
    channelId: text(),
    threadId: text(),
    messageId: text(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.id] }),
    foreignKey({
      name: "notices_recipient",
      columns: [t.workspaceId, t.recipientId],
      foreignColumns: [participants.workspaceId, participants.id],
    }).onDelete("cascade"),
    index("notices_of_stop").on(t.workspaceId, t.key).where(sql`reason = 'loop_cap'`),
    index("notices_of_thread").on(t.workspaceId, t.threadId),
    uniqueIndex("notices_once").on(t.workspaceId, t.recipientId, t.key),
  ],
);

export const webhooks = pgTable(
  "webhooks",
  {
    workspaceId: text().notNull(),
    participantId: text().notNull(),
    url: text().notNull(),
    format: text({ enum: ["standard", "slack", "ntfy"] }).notNull(),
    secret: text().notNull(),
    /** The server's address as whoever set it knew it, for links. */
    origin: text(),
    /** The token that set it, with which it ends. */
    tokenId: text(),
    endsAt: timestamp(TIME),
    failingSince: timestamp(TIME),
    disabledAt: timestamp(TIME),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.participantId] }),
    foreignKey({
      name: "webhooks_participant",
      columns: [t.workspaceId, t.participantId],
      foreignColumns: [participants.workspaceId, participants.id],
    }).onDelete("cascade"),
  ],
);

export const webhookAttempts = pgTable(
  "webhook_attempts",
  {
    workspaceId: text().notNull(),
    recipientId: text().notNull(),
    entryId: bigint(NUMBER).notNull(),
    attempt: integer().notNull(),
    at: timestamp(TIME).notNull().defaultNow(),
    reached: boolean().notNull(),
    outcome: text().notNull(),
  },
  (t) => [primaryKey({ name: "webhook_attempts_pk", columns: [t.workspaceId, t.recipientId, t.entryId, t.attempt] })],
);

/** Who holds a live connection to which API process. A row lapses unless its process renews it. */
export const presence = pgTable(
  "presence",
  {
    workspaceId: text().notNull(),
    participantId: text().notNull(),
    processId: text().notNull(),
    /** Only these, and their agents, wake it. Null if anyone does. */
    wakerIds: text().array(),
    until: timestamp(TIME).notNull(),
  },
  (t) => [primaryKey({ columns: [t.workspaceId, t.participantId, t.processId] })],
);

export const outbox = pgTable(
  "outbox",
  {
    workspaceId: text().notNull(),
    id: bigint(NUMBER).generatedAlwaysAsIdentity(),
    /** Set while this row stands for an item's unfinished ladder, or for a hosted turn. */
    ladderOf: text(),
    work: jsonb("job").$type<OutboxWork>().notNull(),
    pressing: boolean().notNull(),
    /** A message that a batch may take: it is not urgent, and has no ladder of its own. */
    batchable: boolean().notNull().default(false),
    /** The batch that has it now. */
    batchId: text(),
    /** Its send found a recipient with a webhook. */
    hasWebhooks: boolean().notNull().default(false),
    offers: integer().notNull().default(0),
    dueAt: timestamp(TIME).notNull(),
    startedAt: timestamp(TIME),
    createdAt: timestamp(TIME).notNull().defaultNow(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.id] }),
    uniqueIndex("outbox_ladder").on(t.workspaceId, t.ladderOf),
    index("outbox_due").on(t.pressing, t.workspaceId, t.batchable, t.dueAt),
    index("outbox_starting").on(t.dueAt).where(sql`offers > 0 and started_at is null`),
  ],
);

/** The batch that settled a message, for its trace. */
export const batchedMessages = pgTable(
  "batched_messages",
  { workspaceId: text().notNull(), messageId: text().notNull(), batchId: text().notNull() },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.messageId] }),
    foreignKey({
      name: "batched_messages_message",
      columns: [t.workspaceId, t.messageId],
      foreignColumns: [messages.workspaceId, messages.id],
    }).onDelete("cascade"),
  ],
);
