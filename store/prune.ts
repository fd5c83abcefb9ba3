import { sql } from "drizzle-orm";
import { type Database, one } from "./database.js";

const ROWS_PER_STATEMENT = 10_000;

/** Deletes idempotency keys after a day, lapsed presence, and invites 90 days after they expired. */
export async function prune(db: Database): Promise<void> {
  for (let pruned = ROWS_PER_STATEMENT; pruned === ROWS_PER_STATEMENT; ) {
    ({ pruned } = one(
      await db.acrossWorkspaces<{ pruned: number }>(sql`select prune(${ROWS_PER_STATEMENT}) as pruned`),
    ));
  }
}
