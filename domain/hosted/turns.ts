export interface TurnRef {
  workspaceId: string;
  turnId: string;
}

export type TurnOutcome =
  | "replied"
  /** The model chose not to reply, or there was nothing left to answer. */
  | "passed"
  /** The loop cap or the backstop would refuse the reply. */
  | "stopped"
  | "paused"
  | "failed"
  /** It had ended already. */
  | "gone";

/** What a turn needs next. Temporal keeps this, so it holds no text. */
export type TurnStep =
  | { next: "call" }
  | { next: "advance" }
  | { next: "wait"; reason: "Another reply" | "Calls in flight" | "The send rate"; ms?: number }
  | { next: "end"; outcome: TurnOutcome };

/** How a failed model call is tried again. A wait that the gateway states replaces a shorter one. */
export interface CallSchedule {
  attempts: number;
  /** Doubles with each attempt. */
  firstRetryMs: number;
  /** How long a worker may be silent before its call is given to another. */
  heartbeatMs: number;
}

export const CALL_SCHEDULE: CallSchedule = { attempts: 6, firstRetryMs: 1000, heartbeatMs: 20_000 };
