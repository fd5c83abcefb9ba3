import {
  ActivityFailure,
  ApplicationFailure,
  isCancellation,
  proxyActivities,
  proxyLocalActivities,
  sleep,
  TimeoutFailure,
  workflowInfo,
} from "@temporalio/workflow";
import type { HostedActivities } from "../activities/hosted/index.js";
import type { TurnFailure } from "../domain/hosted/failures.js";
import type { CallSchedule, TurnRef } from "../domain/hosted/turns.js";
import { modelQueueOf } from "./names.js";

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 30_000;
/** How long a model call is on offer to the workers that have a gateway. */
const OFFER_MS = 10_000;
/** An offer also lapses while every worker is down, or is still reconnecting, so one alone does not end the turn. */
const OFFERS = 3;

/** One hosted agent's turn in one thread. Its state is in Postgres, so running it again carries on where it was. */
export async function hostedTurn(turn: TurnRef, agentId: string, schedule: CallSchedule): Promise<void> {
  const summary = `Turn ${turn.turnId} of agent ${agentId}`;
  const { advanceTurn, reportFailure } = proxyLocalActivities<HostedActivities>({
    summary,
    startToCloseTimeout: "30 s",
    retry: { initialInterval: "500 ms", maximumInterval: "10 s" },
  });
  const { callModel } = proxyActivities<HostedActivities>({
    summary,
    taskQueue: modelQueueOf(workflowInfo().taskQueue),
    scheduleToStartTimeout: Math.min(OFFER_MS, schedule.heartbeatMs),
    startToCloseTimeout: "30 min",
    heartbeatTimeout: schedule.heartbeatMs,
    retry: { initialInterval: schedule.firstRetryMs, maximumAttempts: schedule.attempts },
  });

  try {
    for (let waitMs = FIRST_WAIT_MS, lapsedOffers = 0; lapsedOffers < OFFERS; ) {
      const step = await advanceTurn(turn);
      if (step.next === "end") return;
      if (step.next === "call") {
        try {
          await callModel(turn, schedule.firstRetryMs);
          lapsedOffers = 0;
        } catch (error) {
          if (!nobodyTook(error)) throw error;
          lapsedOffers++;
        }
      }
      if (step.next === "wait") {
        await sleep(step.ms ?? waitMs, { summary: step.reason });
        waitMs = Math.min(Math.round(waitMs * 1.5), LONGEST_WAIT_MS);
      }
    }
    await reportFailure(turn, { cause: "no_gateway" });
  } catch (error) {
    if (isCancellation(error)) throw error;
    await reportFailure(turn, failureIn(error));
  }
}

function nobodyTook(error: unknown): boolean {
  const cause = error instanceof ActivityFailure && error.cause;
  return cause instanceof TimeoutFailure && cause.timeoutType === "SCHEDULE_TO_START";
}

/** A timeout has no detail: no worker lived to say what happened. */
function failureIn(error: unknown): TurnFailure {
  const cause = error instanceof ActivityFailure ? error.cause : error;
  const failure = cause instanceof ApplicationFailure ? (cause.details?.[0] as TurnFailure | undefined) : undefined;
  return failure ?? { cause: "call_lost" };
}
