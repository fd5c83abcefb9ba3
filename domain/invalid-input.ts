import type { z } from "zod";
import { ConstellationError } from "./errors.js";

const ISSUES_LISTED = 5;
const UNITS: Record<string, string> = { string: "character", array: "item" };
const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
};

/** What a schema found wrong, in plain words. `whole` names the input, such as "body". */
export function describeIssues(issues: z.core.$ZodIssue[], whole: string): string {
  const faults = issues
    .slice(0, ISSUES_LISTED)
    .map((issue) => `${issue.path.length > 0 ? `"${issue.path.join(".")}"` : `The ${whole}`} ${faultOf(issue)}`);
  return `${faults.join(". ").slice(0, 1000)}.`;
}

export function invalidInput(issues: z.core.$ZodIssue[], whole: string): ConstellationError {
  return new ConstellationError("invalid_request", `${describeIssues(issues, whole)} Each call is described at /docs.`);
}

/** Carries on a sentence that began with the field's name. */
export function faultOf(issue: z.core.$ZodIssue): string {
  // A schema's own message carries the sentence on. The library's starts one.
  if (/^[a-z]/.test(issue.message)) return issue.message;
  switch (issue.code) {
    case "too_big":
      return bound(issue.origin, issue.inclusive === false ? "less than" : "at most", issue.maximum);
    case "too_small":
      return bound(issue.origin, issue.inclusive === false ? "more than" : "at least", issue.minimum);
    case "invalid_type":
      return issue.message.endsWith("undefined") ? "is missing" : `must be ${KINDS[issue.expected] ?? issue.expected}`;
    case "invalid_value":
      return `must be ${issue.values.map((value) => `"${String(value)}"`).join(" or ")}`;
    case "unrecognized_keys":
      return `has no field "${issue.keys.join('" or "')}"`;
    case "invalid_format":
    case "invalid_union":
      return "is not in a form that it takes";
    default:
      return `is refused: ${issue.message}`;
  }
}

function bound(origin: string, relation: string, limit: number | bigint): string {
  const unit = UNITS[origin];
  return unit ? `must have ${relation} ${limit} ${unit}${limit === 1 ? "" : "s"}` : `must be ${relation} ${limit}`;
}
