import { proxyActivities, proxyLocalActivities, sleep } from "@temporalio/workflow";
import type { BatchActivities } from "../activities/batch.js";
import { type LadderSchedule, WEBHOOK_TIMEOUT_MS } from "../domain/ladder.js";
import type { Batch } from "../domain/outbox.js";
import { UNTIL_POSTGRES_ANSWERS as retry } from "./retries.js";

const { openBatch, closeBatch } = proxyLocalActivities<BatchActivities>({ startToCloseTimeout: "30 s", retry });
const { callFirstWebhooks } = proxyActivities<BatchActivities>({ startToCloseTimeout: 2 * WEBHOOK_TIMEOUT_MS, retry });

/** Takes many messages up to their first webhook attempts. One that is still unreached then gets a ladder of its own. */
export async function deliverBatch(batch: Batch, schedule: LadderSchedule): Promise<void> {
  async function call(recipientIds: string[]): Promise<void> {
    for (let left = recipientIds; left.length > 0; ) left = await callFirstWebhooks(batch, left);
  }

  const { offline, online } = await openBatch(batch);
  if (offline.length + online.length === 0) return;
  await Promise.all([
    call(offline),
    online.length > 0 && sleep(schedule.liveMs, { summary: "Live connections" }).then(() => call(online)),
  ]);
  await closeBatch(batch, schedule.retriesMs[0] ?? 0);
}
