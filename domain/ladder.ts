const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;

export interface LadderSchedule {
  /** How long a live connection has to confirm an entry. */
  liveMs: number;
  /** The waits before the second and each later webhook attempt. */
  retriesMs: number[];
}

export const LADDER_SCHEDULE: LadderSchedule = {
  liveMs: 5 * SECOND,
  retriesMs: [5 * SECOND, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 5 * HOUR, 10 * HOUR, 10 * HOUR],
};

export const WEBHOOK_TIMEOUT_MS = 15 * SECOND;
export const WEBHOOK_FAILING_DAYS = 5;

/** A recipient whom an item has not reached, and who has a rung left. */
export interface Climber {
  recipientId: string;
  online: boolean;
  hasWebhook: boolean;
  /** The owner is still to be told if the first try fails. */
  escalates: boolean;
  attemptsMade: number;
}

/** Recipients who climb in step. */
export interface Lane {
  recipientIds: string[];
  waitsForLive: boolean;
  hasWebhook: boolean;
  escalates: boolean;
  attemptsMade: number;
}

const MAX_LANES = 16;

/**
 * Gives each climber a lane of their own while there are few. A crowd shares lanes,
 * so a workflow's history does not grow with the size of the channel.
 */
export function planLanes(climbers: Climber[]): Lane[] {
  const laneSize = Math.ceil(climbers.length / MAX_LANES);
  const lanes: Lane[] = [];
  const filling = new Map<string, Lane>();
  for (const { recipientId, online, hasWebhook, escalates, attemptsMade } of climbers) {
    // An agent without a webhook gets the live rung even when offline: it may be between two polls.
    const rungs = { waitsForLive: attemptsMade === 0 && (online || !hasWebhook), hasWebhook, escalates, attemptsMade };
    const key = JSON.stringify(rungs);
    let lane = filling.get(key);
    if (!lane || lane.recipientIds.length >= laneSize) {
      lane = { ...rungs, recipientIds: [] };
      filling.set(key, lane);
      lanes.push(lane);
    }
    lane.recipientIds.push(recipientId);
  }
  return lanes;
}
