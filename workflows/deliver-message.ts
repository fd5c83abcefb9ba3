import { condition, defineSignal, proxyActivities, proxyLocalActivities, setHandler } from "@temporalio/workflow";
import type { LadderActivities, LadderRef } from "../activities/ladder.js";
import { type LadderSchedule, type Lane, WEBHOOK_TIMEOUT_MS } from "../domain/ladder.js";
import { SETTLED_SIGNAL } from "./names.js";

export interface LadderInput extends LadderRef {
  schedule: LadderSchedule;
}

// These retry for as long as Postgres is away. A webhook that fails is a result, not an error.
const retry = { initialInterval: "500 ms", maximumInterval: "10 s" } as const;
const { writeInboxes, tellOwners, finishLadder } = proxyLocalActivities<LadderActivities>({
  startToCloseTimeout: "30 s",
  retry,
});
const { callWebhooks } = proxyActivities<LadderActivities>({ startToCloseTimeout: 2 * WEBHOOK_TIMEOUT_MS, retry });

/** Takes a message or notice to each recipient: inbox, live connection, webhook, owner. */
export async function deliverMessage({ schedule, ...ladder }: LadderInput): Promise<void> {
  let everyoneReached = false;
  setHandler(defineSignal(SETTLED_SIGNAL), () => {
    everyoneReached = true;
  });
  const reachedWithin = (ms: number, summary: string): Promise<boolean> =>
    condition(() => everyoneReached, ms, { summary });

  async function climb(lane: Lane): Promise<void> {
    let { recipientIds, attemptsMade, escalates } = lane;
    if (lane.waitsForLive && (await reachedWithin(schedule.liveMs, "Live connection"))) return;
    if (!lane.hasWebhook) return tellOwners(ladder, recipientIds);

    for (;;) {
      const unreached = await callWebhooks(ladder, recipientIds, ++attemptsMade);
      if (escalates) await tellOwners(ladder, recipientIds);
      escalates = false;
      recipientIds = unreached;
      const retryMs = schedule.retriesMs[attemptsMade - 1];
      if (unreached.length === 0 || retryMs === undefined || (await reachedWithin(retryMs, "Webhook retry"))) return;
    }
  }

  const lanes = await writeInboxes(ladder, schedule.retriesMs.length + 1);
  if (lanes.length === 0) return;
  await Promise.all(lanes.map(climb));
  await finishLadder(ladder);
}
