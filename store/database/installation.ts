import { sql } from "drizzle-orm";
import type { Database } from "./database.js";
import { Text } from "./queries.js";

/** A random label that the database was given when it was created. */
export async function readInstallationId(db: Database): Promise<string> {
  return db.acrossWorkspaces.one(Text, sql`select installation_id()`);
}
