/** A failure that is found on the user's machine, not by the server. The message says what to do next. */
export class LocalError extends Error {
  constructor(
    readonly code: string,
    detail: string,
    /** A guardrail refused it, so trying again would not help. */
    readonly isGuardrail = false,
  ) {
    super(detail);
  }
}
