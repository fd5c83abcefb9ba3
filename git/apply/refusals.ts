import { LocalError } from "../../domain/local-error.js";
import type { RefusedPath } from "../../domain/paths.js";
import { safeLine } from "../../domain/safe-text.js";

/** Each of `items` gets a line of its own. */
export function notApplied(code: string, cause: string, items: string[] = [], isGuardrail = false): LocalError {
  return new LocalError(
    code,
    [`Nothing was applied: ${cause}`, ...items.map((item) => `  ${item}`)].map(safeLine).join("\n"),
    isGuardrail,
  );
}

export function refuseDenied(denied: RefusedPath[]): void {
  if (denied.length === 0) return;
  const items = denied.map(({ path, reason }) => `${JSON.stringify(path)} ${reason}`);
  throw notApplied("path_denied", "a bundle may not change these paths.", items, true);
}
