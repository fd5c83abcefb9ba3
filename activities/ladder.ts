import { cancellationSignal } from "@temporalio/activity";
import { type AttemptOutcome, type Lane, planLanes } from "../domain/ladder.js";
import type { Item } from "../domain/outbox.js";

import { escalate } from "../operations/delivery/ladder.js";
import type { Database } from "../store/database/database.js";
import { findClimbers } from "../store/delivery/ladder.js";
import { finishIfPlain, markLadderFinished, markLadderStarted } from "../store/delivery/outbox.js";
import { ensureFannedOut } from "../store/inbox/fan-out.js";
import type { WebhookAttempts } from "./webhooks/attempts.js";

export interface LadderRef {
  workspaceId: string;
  item: Item;
}

/** Each can run twice without harm; only a webhook call can then be seen twice, under the same id. */
export interface LadderActivities {
  /** Writes the inboxes, and says who has further to climb. With nobody, the ladder is finished. */
  writeInboxes(ladder: LadderRef, maxAttempts: number): Promise<Lane[]>;
  /** Makes this attempt for those still unreached, all at once. */
  callWebhooks(ladder: LadderRef, recipientIds: string[], attempt: number): Promise<AttemptOutcome>;
  tellOwners(ladder: LadderRef, recipientIds: string[]): Promise<void>;
  finishLadder(ladder: LadderRef): Promise<void>;
}

export function createLadderActivities({
  db,
  attempts,
}: {
  db: Database;
  attempts: WebhookAttempts;
}): LadderActivities {
  return {
    writeInboxes: ({ workspaceId, item }, maxAttempts) =>
      db.transaction(workspaceId, async (tx) => {
        if (item.kind === "message") await ensureFannedOut(tx, item.id);
        if (await finishIfPlain(tx, item.id)) return [];
        const climbers = await findClimbers(tx, item.id);
        const lanes = planLanes(climbers.filter(({ attemptsMade }) => attemptsMade < maxAttempts));
        if (lanes.length > 0) return (await markLadderStarted(tx, item.id)) ? lanes : [];
        await markLadderFinished(tx, item.id);
        return [];
      }),

    callWebhooks: ({ workspaceId, item }, recipientIds, number) =>
      attempts.make({ workspaceId, itemId: item.id, recipientIds, number, shutdown: cancellationSignal() }),

    tellOwners: ({ workspaceId, item }, recipientIds) =>
      db.transaction(workspaceId, (tx) => escalate(tx, item.id, recipientIds)),

    async finishLadder({ workspaceId, item }) {
      await db.transaction(workspaceId, (tx) => markLadderFinished(tx, item.id));
    },
  };
}
