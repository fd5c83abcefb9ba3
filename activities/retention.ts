import { expireSome } from "../operations/workspaces/expiry.js";
import type { Database } from "../store/database/database.js";
import { listWorkspacesWithRetention } from "../store/workspaces/retention.js";

/** How far a workspace's messages have been looked through, by position. */
export interface Sweep {
  workspaceId: string;
  after: number;
}

export interface RetentionActivities {
  listSweeps(): Promise<Sweep[]>;
  /** Works for a few seconds, in short transactions. Null once the workspace is done. */
  sweep(from: Sweep): Promise<Sweep | null>;
}

const WORKING_MS = 3000;

export function createRetentionActivities({ db }: { db: Database }): RetentionActivities {
  return {
    listSweeps: async () => (await listWorkspacesWithRetention(db)).map((workspaceId) => ({ workspaceId, after: 0 })),

    async sweep({ workspaceId, after }) {
      for (let reached = after, deadline = Date.now() + WORKING_MS; ; ) {
        const next = await db.transaction(workspaceId, (tx) => expireSome(tx, reached));
        if (next === undefined) return null;
        if (Date.now() > deadline) return { workspaceId, after: next };
        reached = next;
      }
    },
  };
}
