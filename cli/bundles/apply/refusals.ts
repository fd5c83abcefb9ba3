import type { RefusedPath } from "../../../domain/paths.js";
import { CliError, EXIT } from "../../failures/errors.js";
import { safeLine } from "../../output/safe-text.js";

/** Each of `items` gets a line of its own. */
export function notApplied(
  code: string,
  cause: string,
  items: string[] = [],
  exitCode: number = EXIT.failed,
): CliError {
  return new CliError(
    code,
    [`Nothing was applied: ${cause}`, ...items.map((item) => `  ${item}`)].map(safeLine).join("\n"),
    exitCode,
  );
}

export function refuseDenied(denied: RefusedPath[]): void {
  if (denied.length === 0) return;
  const items = denied.map(({ path, reason }) => `${JSON.stringify(path)} ${reason}`);
  throw notApplied("path_denied", "a bundle may not change these paths.", items, EXIT.guardrail);
}
