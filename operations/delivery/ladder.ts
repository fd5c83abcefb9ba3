import { isThrottled } from "../../domain/ladder.js";
import { WEBHOOK_ENDINGS } from "../../domain/notices.js";
import type { WebhookResult } from "../../domain/schemas/delivery.js";
import { lockInboxes } from "../../store/database/locks.js";
import type { Tx } from "../../store/database/queries.js";
import { inOrder } from "../../store/database/queries.js";
import { type DueWebhook, insertAttempt, markOwnersTold } from "../../store/delivery/ladder.js";
import { type Disabled, disableIfHopeless, markFailing } from "../../store/delivery/webhooks.js";
import { readMessage } from "../../store/messages/read.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { postNotice, writeNotices } from "../inbox/notices.js";

const GONE = 410;

/**
 * True if the entry still needs another attempt: it may have been acknowledged while the call was failing.
 * Switches a webhook off when it is gone or has failed for too long.
 */
export async function recordAttempt(tx: Tx, due: DueWebhook, attempt: number, result: WebhookResult): Promise<boolean> {
  const { recipientId, target } = due;
  const unreached = await insertAttempt(tx, due, attempt, result);
  // A receiver that asks us to slow down is alive.
  if (isThrottled(result.status)) return unreached;
  await markFailing(tx, recipientId, target, !result.ok);
  if (!result.ok) {
    const gone = result.status === GONE;
    await reportDisabled(tx, await disableIfHopeless(tx, recipientId, target, gone), gone ? "gone" : "failing");
  }
  return unreached;
}

export async function reportDisabled(tx: Tx, webhooks: Disabled[], cause: keyof typeof WEBHOOK_ENDINGS): Promise<void> {
  for (const { id, name, personId } of webhooks) {
    await recordAudit(tx, "server", "webhook.disable", id, { of: name, cause: WEBHOOK_ENDINGS[cause] });
    postNotice(tx, { recipientId: personId, facts: { reason: "webhook_disabled", participant: name, cause } });
  }
}

/** Tells the owners of those of these agents that an urgent message has still not reached: once for each owner. */
export async function escalate(tx: Tx, messageId: string, recipientIds: string[]): Promise<void> {
  const [, owners] = await inOrder(lockInboxes(tx), markOwnersTold(tx, messageId, recipientIds));
  if (owners.length === 0) return;
  const { author, threadId } = await readMessage(tx, messageId);
  for (const { ownerId: recipientId, channelId, agents } of owners) {
    const facts = { reason: "urgent", author: author.display, agents } as const;
    const told = await writeNotices(tx, [
      { recipientId, key: `urgent ${messageId}`, facts, channelId, threadId, messageId },
    ]);
    if (told.length > 0) await recordAudit(tx, "server", "message.escalate", messageId, { channelId, agents });
  }
}
