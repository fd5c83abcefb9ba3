import { LocalError } from "../../domain/local-error.js";

export const EXIT = { failed: 1, usage: 2, guardrail: 3, unreachable: 4, waitRanOut: 5 } as const;

/** A failure that the CLI finds by itself, and its exit code. */
export class CliError extends LocalError {
  constructor(
    code: string,
    detail: string,
    readonly exitCode: number = EXIT.failed,
  ) {
    super(code, detail);
  }
}

/** The command was typed wrongly. */
export class UsageError extends CliError {
  constructor(detail: string) {
    super("usage", detail, EXIT.usage);
  }
}
