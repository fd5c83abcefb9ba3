import { cancellationSignal } from "@temporalio/activity";
import { BATCH_CALLING_MS } from "../domain/ladder.js";
import type { Batch } from "../domain/outbox.js";
import type { Database } from "../store/database/database.js";
import { findChannelsBehind, listUncalled, releaseMessages, takeMessages } from "../store/delivery/batches.js";
import { fanOut } from "../store/inbox/fan-out.js";
import type { WebhookAttempts } from "./webhooks/attempts.js";

/** Each can run twice without harm. */
export interface BatchActivities {
  /** Settles what has nothing to climb, and says whose webhooks are to be called. With nobody, the batch is over. */
  openBatch(batch: Batch): Promise<{ offline: string[]; online: string[] }>;
  /** Makes first attempts for a while, and returns the recipients for whom it has more to make. */
  callFirstWebhooks(batch: Batch, recipientIds: string[]): Promise<string[]>;
  closeBatch(batch: Batch, retryMs: number): Promise<void>;
}

const RECIPIENTS_AT_ONCE = 16;
const CALLS_AT_ONCE_FOR_EACH = 16;

export function createBatchActivities({ db, attempts }: { db: Database; attempts: WebhookAttempts }): BatchActivities {
  return {
    async openBatch(batch) {
      const behind = await db.transaction(batch.workspaceId, (tx) => findChannelsBehind(tx, batch));
      if (behind.length > 0) await db.transaction(batch.workspaceId, (tx) => fanOut(tx, ...behind));
      return db.transaction(batch.workspaceId, async (tx) => {
        await takeMessages(tx, batch);
        const uncalled = await listUncalled(tx, batch);
        if (uncalled.length === 0) await releaseMessages(tx, batch, 0);
        const thoseWho = (areOnline: boolean): string[] =>
          uncalled.filter(({ online }) => online === areOnline).map(({ recipientId }) => recipientId);
        return { offline: thoseWho(false), online: thoseWho(true) };
      });
    },

    async callFirstWebhooks(batch, recipientIds) {
      const occasion = { workspaceId: batch.workspaceId, shutdown: cancellationSignal() };
      const deadline = Date.now() + BATCH_CALLING_MS;
      const wanted = new Set(recipientIds);
      const uncalled = await db.transaction(batch.workspaceId, (tx) => listUncalled(tx, batch));
      const queue = uncalled.filter(({ recipientId }) => wanted.has(recipientId));

      async function callInTurn(): Promise<void> {
        while (Date.now() < deadline) {
          const next = queue.shift();
          if (!next) return;
          const messageIds = next.messageIds.splice(0, CALLS_AT_ONCE_FOR_EACH);
          if ((await attempts.makeFirst(occasion, next.recipientId, messageIds)) && next.messageIds.length > 0)
            queue.push(next);
        }
      }
      // All end before a failure is passed on, or the next try would call beside them.
      const ends = await Promise.allSettled(Array.from({ length: RECIPIENTS_AT_ONCE }, callInTurn));
      for (const end of ends) if (end.status === "rejected") throw end.reason;
      return queue.map(({ recipientId }) => recipientId);
    },

    async closeBatch(batch, retryMs) {
      await db.transaction(batch.workspaceId, (tx) => releaseMessages(tx, batch, retryMs));
    },
  };
}
