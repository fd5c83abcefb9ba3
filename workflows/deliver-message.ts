import { condition, defineSignal, proxyActivities, proxyLocalActivities, setHandler } from "@temporalio/workflow";
import type { LadderActivities, LadderRef } from "../activities/ladder.js";
import {
  type AttemptOutcome,
  holdDelayMs,
  type LadderSchedule,
  type Lane,
  MAX_HOLDS,
  retryDelayMs,
  URGENT_TURN_MS,
  WEBHOOK_TIMEOUT_MS,
} from "../domain/ladder.js";
import { SETTLED_SIGNAL } from "./names.js";
import { UNTIL_POSTGRES_ANSWERS as retry } from "./retries.js";

export interface LadderInput extends LadderRef {
  schedule: LadderSchedule;
}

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
    if (lane.waitsForTurn && (await reachedWithin(schedule.turnMs ?? URGENT_TURN_MS, "Hosted agent's answer"))) return;
    if (!lane.hasWebhook) return tellOwners(ladder, recipientIds);

    for (let holds = 0; holds < MAX_HOLDS; ) {
      const { unreached, heldBack, waitMs } = asOutcome(await callWebhooks(ladder, recipientIds, attemptsMade + 1));
      if (escalates) await tellOwners(ladder, recipientIds);
      escalates = false;
      recipientIds = unreached;
      if (heldBack) {
        if (await reachedWithin(holdDelayMs(++holds, waitMs, Math.random()), "Receiver's rate limit")) return;
        continue;
      }
      const retryMs = schedule.retriesMs[attemptsMade++];
      if (unreached.length === 0 || retryMs === undefined) return;
      if (await reachedWithin(retryDelayMs(retryMs, waitMs, Math.random()), "Webhook retry")) return;
    }
  }

  const lanes = await writeInboxes(ladder, schedule.retriesMs.length + 1);
  if (lanes.length === 0) return;
  await Promise.all(lanes.map(climb));
  await finishLadder(ladder);
}

/** Histories from the first release hold only the ids. */
function asOutcome(recorded: AttemptOutcome | string[]): AttemptOutcome {
  return Array.isArray(recorded) ? { unreached: recorded, heldBack: false, waitMs: 0 } : recorded;
}
