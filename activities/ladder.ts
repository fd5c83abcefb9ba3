import { cancellationSignal } from "@temporalio/activity";
import type { Item } from "../domain/jobs.js";
import { type Lane, planLanes } from "../domain/ladder.js";
import type { WebhookCaller } from "../domain/webhooks.js";
import { escalate, recordAttempt } from "../operations/delivery/ladder.js";
import type { Database } from "../store/database/database.js";
import { cueRecipients, type DueWebhook, findClimbers, findDueWebhooks } from "../store/delivery/ladder.js";
import { finishIfPlain, markLadderFinished, markLadderStarted } from "../store/delivery/outbox.js";
import { ensureFannedOut } from "../store/inbox/fan-out.js";

export interface LadderRef {
  workspaceId: string;
  item: Item;
}

/** Each can run twice without harm; only a webhook call can then be seen twice, under the same id. */
export interface LadderActivities {
  /** Writes the inboxes, and says who has further to climb. With nobody, the ladder is finished. */
  writeInboxes(ladder: LadderRef, maxAttempts: number): Promise<Lane[]>;
  /** Makes this attempt for those still unreached, all at once, and returns those for whom it failed. */
  callWebhooks(ladder: LadderRef, recipientIds: string[], attempt: number): Promise<string[]>;
  tellOwners(ladder: LadderRef, recipientIds: string[]): Promise<void>;
  finishLadder(ladder: LadderRef): Promise<void>;
}

export function createLadderActivities({ db, webhooks }: { db: Database; webhooks: WebhookCaller }): LadderActivities {
  async function needsRetry({ workspaceId, item }: LadderRef, due: DueWebhook, attempt: number): Promise<boolean> {
    if (due.attemptsMade >= attempt) return true;
    const shutdown = cancellationSignal();
    const result = await webhooks.call(due.target, `msg_${item.id}_${due.recipientId}`, due.entry, shutdown);
    // Our own shutdown is not the receiver's failure: another worker makes this attempt again.
    if (!result.ok) shutdown.throwIfAborted();
    return db.transaction(workspaceId, (tx) => recordAttempt(tx, due, attempt, result));
  }

  return {
    writeInboxes: ({ workspaceId, item }, maxAttempts) =>
      db.transaction(workspaceId, async (tx) => {
        if (item.kind === "message") await ensureFannedOut(tx, item.id);
        if (await finishIfPlain(tx, item.id)) return [];
        const climbers = await findClimbers(tx, item.id);
        const lanes = planLanes(climbers.filter(({ attemptsMade }) => attemptsMade < maxAttempts));
        await (lanes.length > 0 ? markLadderStarted : markLadderFinished)(tx, item.id);
        return lanes;
      }),

    async callWebhooks(ladder, recipientIds, attempt) {
      const due = await db.transaction(ladder.workspaceId, async (tx) => {
        const found = await findDueWebhooks(tx, ladder.item.id, recipientIds);
        // A receiver may act on a call before it answers, or never answer, so the loop cap counts the call itself.
        const calledIds = found.map(({ recipientId }) => recipientId);
        await cueRecipients(tx, ladder.item.id, calledIds);
        return found;
      });
      const failed = await Promise.all(due.map((webhook) => needsRetry(ladder, webhook, attempt)));
      return due.filter((_, index) => failed[index]).map(({ recipientId }) => recipientId);
    },

    tellOwners: ({ workspaceId, item }, recipientIds) =>
      db.transaction(workspaceId, (tx) => escalate(tx, item.id, recipientIds)),

    async finishLadder({ workspaceId, item }) {
      await db.transaction(workspaceId, (tx) => markLadderFinished(tx, item.id));
    },
  };
}
