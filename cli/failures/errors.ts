export const EXIT = { failed: 1, usage: 2, guardrail: 3, unreachable: 4, waitRanOut: 5 } as const;

/** A failure that the CLI finds by itself. The message says what to do next. */
export class CliError extends Error {
  constructor(
    readonly code: string,
    detail: string,
    readonly exitCode: number = EXIT.failed,
  ) {
    super(detail);
  }
}

/** The command was typed wrongly. */
export class UsageError extends CliError {
  constructor(detail: string) {
    super("usage", detail, EXIT.usage);
  }
}
