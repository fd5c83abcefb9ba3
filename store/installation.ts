import { sql } from "drizzle-orm";
import { type Database, one } from "./database.js";

/** A random label that the database was given when it was created. */
export async function readInstallationId(db: Database): Promise<string> {
  return one(await db.acrossWorkspaces<{ id: string }>(sql`select installation_id() as id`)).id;
}
