import { boolean, customType, foreignKey, integer, jsonb, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import type { GitState, LeftOut, RedactedLine } from "../../domain/schemas/bundles.js";
import { workspaces } from "./identity.js";

const bytea = customType<{ data: Buffer }>({ dataType: () => "bytea" });

/** The author, channel and time are those of the message that publishes it. */
export const bundles = pgTable(
  "bundles",
  {
    workspaceId: text()
      .notNull()
      .references(() => workspaces.workspaceId, { onDelete: "cascade" }),
    id: text().notNull(),
    title: text().notNull(),
    notes: text(),
    git: jsonb().$type<GitState>(),
    leftOut: jsonb().$type<LeftOut[]>().notNull().default([]),
  },
  (t) => [primaryKey({ columns: [t.workspaceId, t.id] })],
);

export const bundleFiles = pgTable(
  "bundle_files",
  {
    workspaceId: text().notNull(),
    bundleId: text().notNull(),
    path: text().notNull(),
    bytes: integer().notNull(),
    sha256: text().notNull(),
    redacted: boolean().notNull(),
    /** Null if there are none, and in files that were stored before lines were recorded. */
    redactedLines: jsonb().$type<RedactedLine[]>(),
    unlistedLines: integer(),
    content: bytea().notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.bundleId, t.path] }),
    foreignKey({
      name: "bundle_files_bundle",
      columns: [t.workspaceId, t.bundleId],
      foreignColumns: [bundles.workspaceId, bundles.id],
    }).onDelete("cascade"),
  ],
);
