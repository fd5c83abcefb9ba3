const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;

export interface LadderSchedule {
  /** How long a live connection has to confirm an entry. */
  liveMs: number;
  /** `URGENT_TURN_MS` unless given. */
  turnMs?: number;
  /** The waits before the second and each later webhook attempt. */
  retriesMs: number[];
}

export const LADDER_SCHEDULE: LadderSchedule = {
  liveMs: 5 * SECOND,
  retriesMs: [5 * SECOND, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 5 * HOUR, 10 * HOUR, 10 * HOUR],
};

/** How long a hosted agent has to answer an urgent message before its owner is told. */
export const URGENT_TURN_MS = 45 * SECOND;
export const WEBHOOK_TIMEOUT_MS = 15 * SECOND;
/** One activity of a batch begins calls for this long. */
export const BATCH_CALLING_MS = 5 * SECOND;
export const WEBHOOK_FAILING_DAYS = 5;
/** How long an attempt waits for its receiver to take a call. Beyond that it is held back, and made later. */
export const BOOKING_PATIENCE_MS = { plain: 3 * SECOND, ringing: 10 * SECOND };
/** A ladder that has been held back this often, which takes about a day, leaves the entry to the inbox. */
export const MAX_HOLDS = 100;

export interface AttemptOutcome {
  unreached: string[];
  /** Some were not called, since their receiver takes no call now. The same attempt is still to be made. */
  heldBack: boolean;
  /** No call should come sooner than this. */
  waitMs: number;
}

/** Up to a fifth longer, so that calls which failed together do not come back together. `chance` is from 0 to 1. */
export function retryDelayMs(scheduledMs: number, askedMs: number, chance: number): number {
  return Math.round(Math.max(scheduledMs, askedMs) * (1 + chance / 5));
}

/** A backlog for one receiver spreads over a time that doubles, so its ladders do not all ask for each free call. */
export function holdDelayMs(holds: number, askedMs: number, chance: number): number {
  return Math.round(askedMs + chance * Math.min(2 ** holds * SECOND, 30 * MINUTE));
}

const TOO_MANY_REQUESTS = 429;
const USUAL_PAUSE_MS = 5 * SECOND;
const LONGEST_PAUSE_MS = 10 * HOUR;

export const isThrottled = (status: number | undefined): boolean => status === TOO_MANY_REQUESTS;

/** How long a refusal asks us to stay away. `Retry-After` is a number of seconds or a date. */
export function pauseAskedFor(status: number, retryAfter: string | undefined, now: number): number | undefined {
  const text = retryAfter?.trim() ?? "";
  const ms = /^\d+(\.\d+)?$/.test(text) ? Number(text) * SECOND : /^[a-z]/i.test(text) ? Date.parse(text) - now : NaN;
  if (status >= 300 && !Number.isNaN(ms)) return Math.min(Math.max(0, Math.ceil(ms)), LONGEST_PAUSE_MS);
  return isThrottled(status) ? USUAL_PAUSE_MS : undefined;
}

/** A recipient whom an item has not reached, and who has a rung left. */
export interface Climber {
  recipientId: string;
  online: boolean;
  /** A hosted agent whose turn is under way. */
  answering: boolean;
  hasWebhook: boolean;
  /** The owner is still to be told if the first try fails. */
  escalates: boolean;
  attemptsMade: number;
}

/** Recipients who climb in step. */
export interface Lane {
  recipientIds: string[];
  waitsForLive: boolean;
  waitsForTurn?: true;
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
  for (const { recipientId, online, answering, hasWebhook, escalates, attemptsMade } of climbers) {
    // An agent without a webhook gets the live rung even when offline: it may be between two polls.
    const waitsForLive = !answering && attemptsMade === 0 && (online || !hasWebhook);
    const rungs = { waitsForLive, ...(answering && { waitsForTurn: answering }), hasWebhook, escalates, attemptsMade };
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
