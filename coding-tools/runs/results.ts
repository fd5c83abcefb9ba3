/** One or more whole lines for a person to read. */
export interface LogEntry {
  text: string;
  /** The files whose contents it may show, from the run's folder if they are in it. For a command, each of its words. */
  shows: string[];
}

/** What a tool has not reported is absent. Input counts cached tokens too. */
export interface Usage {
  inputTokens?: number;
  outputTokens?: number;
  costUsd?: number;
}

export interface Refusal {
  /** What was refused, such as "run `npm install`". */
  permission: string;
  /** What the user does to allow it. */
  setting: string;
}

/** `refused`: a refused permission stopped it. `over_budget`: it stopped at the request's `budgetUsd`. */
export type Outcome = "finished" | "failed" | "signed_out" | "usage_limit" | "refused" | "over_budget";

export interface RunResult extends Usage {
  outcome: Outcome;
  /** The model's last message, or nothing. */
  text: string;
  /** Why it did not finish, and what to do about it. */
  reason?: string;
  /** When a usage limit ends, if the tool says. */
  retryAt?: Date;
  /** Also those that it got past. */
  refusals: Refusal[];
  /** What could not be read in its output, in words. */
  unread: string[];
}
