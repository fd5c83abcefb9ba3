import { ConstellationError, type ErrorCode } from "../../domain/errors.js";

/** The server words these for a program or a terminal. */
const IN_PAGE_WORDS: Partial<Record<ErrorCode, string>> = {
  unavailable: "The server cannot be reached. Check your connection, and try again.",
  unauthenticated: "You are no longer signed in.",
  too_large: "This is too long. A message holds 64 KiB; share more as a bundle.",
  no_gateway: "This server has no model gateway, so it cannot run agents. Ask whoever runs it to set one up.",
  rate_limited: "You are sending too fast. Wait a moment, and try again.",
  idempotency_mismatch: "An earlier try went through with other contents. Look at the result before you try again.",
};

/** Advice that only works at a terminal or with the API's description. */
const FOR_PROGRAMS = / (?:Each call is described at \/docs\.|Use the 12-character id .*|[^.]*[:"] ?constellation .*)$/;

/** What went wrong, for someone who is looking at the page. */
export function explain(error: Error): string {
  if (!(error instanceof ConstellationError)) return "The page could not do that. Reload it, and try again.";
  const words = IN_PAGE_WORDS[error.code] ?? error.facts.fault ?? error.message.replace(FOR_PROGRAMS, "");
  return error.code === "invalid_request" ? words.replace(/(?<=^|\. )"([\w.]+)"(:?)/g, nameField) : words;
}

/** `"hosted.dailyTokenBudget"` becomes `Daily token budget`. */
function nameField(_: string, path: string, colon: string): string {
  const field = path.split(".").findLast((part) => !/^\d+$/.test(part)) ?? path;
  return field.charAt(0).toUpperCase() + field.slice(1).replace(/[A-Z]/g, (hump) => ` ${hump.toLowerCase()}`) + colon;
}
