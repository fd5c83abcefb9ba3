interface ErrorKind {
  status: number;
  title: string;
  /** A guardrail said no: the same request will be refused again. */
  guardrail?: true;
}

/** Every error code. API answers, CLI exit codes and MCP errors all come from this list. */
export const ERRORS = {
  invalid_request: { status: 400, title: "The request is not valid" },
  unauthenticated: { status: 401, title: "No valid token" },
  forbidden: { status: 403, title: "Not allowed" },
  not_a_member: { status: 403, title: "Not a member of the channel" },
  sign_in_refused: { status: 403, title: "The company sign-in was refused" },
  agent_paused: { status: 403, title: "The agent is paused", guardrail: true },
  not_found: { status: 404, title: "Not found" },
  name_taken: { status: 409, title: "The name is taken" },
  channel_archived: { status: 409, title: "The channel is archived" },
  task_taken: { status: 409, title: "The task is not free" },
  task_blocked: { status: 409, title: "The task waits for others" },
  paths_taken: { status: 409, title: "Another task holds these paths" },
  not_holder: { status: 409, title: "You do not hold the task" },
  new_instructions: { status: 409, title: "A person has replied since you took the task" },
  job_full: { status: 409, title: "The job has as many tasks as it may" },
  wrong_state: { status: 409, title: "It is too late or too early for that" },
  last_owner: { status: 409, title: "A workspace needs an owner" },
  last_member: { status: 409, title: "A private channel needs a person" },
  no_gateway: { status: 409, title: "No model gateway is set up" },
  no_slack: { status: 409, title: "Slack is not set up" },
  no_provider: { status: 409, title: "No company sign-in is set up" },
  loop_cap: { status: 409, title: "Stopped by the loop cap", guardrail: true },
  invite_invalid: { status: 410, title: "The invite cannot be used" },
  too_large: { status: 413, title: "Past a size limit" },
  path_denied: { status: 422, title: "A path may not be shared", guardrail: true },
  secret_in_binary: { status: 422, title: "A binary file holds a credential", guardrail: true },
  unknown_recipient: { status: 422, title: "Nobody mentioned can be reached" },
  webhook_url_denied: { status: 422, title: "The webhook address is not allowed", guardrail: true },
  idempotency_mismatch: { status: 422, title: "The idempotency key was used for another request" },
  rate_limited: { status: 429, title: "Too many messages", guardrail: true },
  internal: { status: 500, title: "The server failed" },
  provider_unavailable: { status: 503, title: "The company's sign-in provider does not answer" },
  unavailable: { status: 503, title: "The server is not available" },
} as const satisfies Record<string, ErrorKind>;

export type ErrorCode = keyof typeof ERRORS;

/** What a refused caller can do next. It is data, since a shell and an agent's tools each do it their own way. */
export type Remedy =
  | { action: "join_channel"; channel: string; asPerson?: boolean }
  | { action: "create_channel" | "archive_channel" | "unarchive_channel"; channel: string }
  | { action: "list_members" | "list_bundles" | "list_tasks" };

/** Facts a program can act on, sent beside `detail`. */
export interface ErrorFacts {
  retryAfterSeconds?: number;
  /** Names close to the one that was not found. */
  suggestions?: string[];
  paths?: string[];
  /** Who holds the task that is in the way. */
  holder?: string;
  /** With `new_instructions`: what the holder has not been given yet. */
  replies?: { id: string; author: string; text: string }[];
  /** With `unauthenticated`: the time that the workspace gives a person's sign-in is over. */
  signInEnded?: boolean;
  /** What to do next, which `detail` words as a command. */
  remedy?: Remedy;
  /** With a remedy: `detail` without it. */
  fault?: string;
}

/** An `application/problem+json` body. */
export interface Problem extends ErrorFacts {
  status: number;
  code: ErrorCode;
  title: string;
  detail: string;
}

/** A failure whose message is safe to show and says what to do next. */
export class ConstellationError extends Error {
  override readonly name: string = "ConstellationError";

  constructor(
    readonly code: ErrorCode,
    detail: string,
    readonly facts: ErrorFacts = {},
  ) {
    super(detail);
  }

  get status(): number {
    return ERRORS[this.code].status;
  }

  get isGuardrail(): boolean {
    return "guardrail" in ERRORS[this.code];
  }

  toProblem(): Problem {
    const { status, title } = ERRORS[this.code];
    return { status, code: this.code, title, detail: this.message, ...this.facts };
  }
}

export function hasSignInEnded(error: unknown): boolean {
  return error instanceof ConstellationError && error.facts.signInEnded === true;
}
