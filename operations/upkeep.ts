import { listExpiredTokens } from "../store/access/tokens.js";
import type { Database } from "../store/database/database.js";
import { lockRoster } from "../store/database/locks.js";
import { prune } from "../store/database/prune.js";
import { listWorkspacesWithLateTasks } from "../store/tasks/leases.js";
import { endTokens } from "./access/credentials.js";
import { meetDeadlines } from "./tasks/deadlines.js";

/** What falls due with time alone. An expired token is refused from its first second; this tells its owner. */
export async function upkeep(db: Database): Promise<void> {
  for (const { workspaceId, id } of await listExpiredTokens(db)) {
    await db.transaction(workspaceId, async (tx) => {
      await lockRoster(tx);
      await endTokens(tx, [id]);
    });
  }
  // A task's workflow does this on time, unless Temporal is away or has lost it.
  for (const workspaceId of await listWorkspacesWithLateTasks(db)) await db.transaction(workspaceId, meetDeadlines);
  await prune(db);
}
