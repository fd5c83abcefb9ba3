import { sql } from "drizzle-orm";
import type { Database } from "./database.js";
import { Int } from "./queries.js";

const ROWS_PER_STATEMENT = 10_000;

/** Deletes idempotency keys after a day, lapsed presence, and invites 90 days after they expired. */
export async function prune(db: Database): Promise<void> {
  while ((await db.acrossWorkspaces.one(Int, sql`select prune(${ROWS_PER_STATEMENT})`)) === ROWS_PER_STATEMENT);
}
