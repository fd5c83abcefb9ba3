import { sql } from "drizzle-orm";
import {
  boolean,
  foreignKey,
  index,
  jsonb,
  pgTable,
  primaryKey,
  text,
  timestamp,
  uniqueIndex,
} from "drizzle-orm/pg-core";
import { TIME } from "./columns.js";
import { inWorkspace } from "./work.js";

/** A person's Slack account. Until its code is used it has no token and no account. It ends when its token does. */
export const slackLinks = pgTable(
  "slack_links",
  {
    workspaceId: inWorkspace(),
    id: text().notNull(),
    participantId: text().notNull(),
    codeHash: text().notNull(),
    codeExpiresAt: timestamp(TIME).notNull(),
    /** The token that made the code, with which the code ends. */
    madeWith: text().notNull(),
    /** The server's address as the person knows it. */
    origin: text().notNull(),
    privateText: boolean().notNull(),
    tokenId: text(),
    slackUser: text(),
    slackChannel: text(),
    linkedAt: timestamp(TIME),
    /** The process that writes to Slack for it. */
    holder: text(),
    heldUntil: timestamp(TIME),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.id] }),
    index("slack_links_code").on(t.codeHash),
    index("slack_links_user").on(t.slackUser),
  ],
);

/** A message that the bridge keeps up to date in Slack. The row holds nobody's text. */
export const slackCards = pgTable(
  "slack_cards",
  {
    workspaceId: text().notNull(),
    id: text().notNull(),
    linkId: text().notNull(),
    key: text().notNull(),
    card: jsonb().notNull(),
    /** Slack's id of the message. Null while it is not known whether the post arrived. */
    ts: text(),
    /** Stands for what Slack shows now. */
    fingerprint: text().notNull(),
    /** The messages whose text Slack shows. */
    quotedIds: text().array().notNull(),
    /** Slack's ids of the replies that were dealt with. */
    heard: text().array().notNull().default([]),
    createdAt: timestamp(TIME).notNull().defaultNow(),
    settledAt: timestamp(TIME),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.id] }),
    foreignKey({
      name: "slack_cards_link",
      columns: [t.workspaceId, t.linkId],
      foreignColumns: [slackLinks.workspaceId, slackLinks.id],
    }).onDelete("cascade"),
    index("slack_cards_of_link").on(t.workspaceId, t.linkId, t.key),
    uniqueIndex("slack_cards_once").on(t.workspaceId, t.linkId, t.key).where(sql`settled_at is null`),
  ],
);
