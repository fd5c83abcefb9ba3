import { CommanderError } from "commander";
import { ConstellationError } from "../../domain/errors.js";
import { LocalError } from "../../domain/local-error.js";
import { note } from "../output/print.js";
import { safeJson, safeLine } from "../output/safe-text.js";
import { CliError, EXIT } from "./errors.js";

/** Says what went wrong on standard error, and returns the exit code. */
export function reportFailure(error: unknown, json: boolean): number {
  if (error instanceof CommanderError && error.exitCode === 0) return 0;
  // The help was printed in place of a missing subcommand.
  if (error instanceof CommanderError && error.code === "commander.help") return EXIT.usage;
  if (error instanceof Error && "code" in error && error.code === "EPIPE") return 0;

  const { problem, exitCode } = describe(error);
  // The server's words can quote someone else's, so they stay on one line.
  const text = error instanceof ConstellationError ? safeLine(problem.detail) : problem.detail;
  note(json ? safeJson(problem) : `error: ${text}`);
  return exitCode;
}

function describe(error: unknown): { problem: { code: string; detail: string }; exitCode: number } {
  if (error instanceof ConstellationError) {
    const otherwise = error.code === "unavailable" ? EXIT.unreachable : EXIT.failed;
    return { problem: error.toProblem(), exitCode: error.isGuardrail ? EXIT.guardrail : otherwise };
  }
  if (error instanceof LocalError) {
    const byCode = error.code === "usage" ? EXIT.usage : EXIT.failed;
    const otherwise = error instanceof CliError ? error.exitCode : byCode;
    return {
      problem: { code: error.code, detail: error.message },
      exitCode: error.isGuardrail ? EXIT.guardrail : otherwise,
    };
  }
  if (error instanceof CommanderError) {
    const detail = `${error.message.replace(/^error: /, "")}\nAdd --help to see examples.`;
    return { problem: { code: "usage", detail }, exitCode: EXIT.usage };
  }
  const detail = error instanceof Error ? error.message : String(error);
  return { problem: { code: "failed", detail }, exitCode: EXIT.failed };
}
