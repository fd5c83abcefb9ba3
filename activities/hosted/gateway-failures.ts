import type { TurnFailure } from "../../domain/hosted/failures.js";
import type { InvokeModelGatewayError } from "../../gateway/index.js";

const THROTTLING = /throttl|rate_?limit|too_?many/i;
const PASSING_TROUBLE = /overload|unavailable|timeout|internal_?server|api_error|model_?stream_?error|not_?ready/i;
const DENIAL = /authentication|permission|access_?denied/i;
/** An asker is told of a longer stated wait instead of being kept waiting. */
const LONGEST_WAIT_MS = 24 * 60 * 60_000;

export interface Diagnosis {
  failure: TurnFailure;
  /** Asking again can work. */
  mendable: boolean;
}

export function diagnose(error: InvokeModelGatewayError): Diagnosis {
  const cause = causeOf(error);
  const passes = cause === "throttled" || cause === "gateway_down";
  return { failure: { cause, status: error.status }, mendable: passes && (error.retryAfterMs ?? 0) <= LONGEST_WAIT_MS };
}

function causeOf(error: InvokeModelGatewayError): TurnFailure["cause"] {
  const { reason, status, errorType } = error;
  if (status === 429) return "throttled";
  if (error.retryable || status === 408) return "gateway_down";
  if (status === 401 || status === 403) return "key_refused";
  if (reason === "no-key") return "no_key";
  if (reason === "no-model") return "no_model";
  if (reason === "malformed-tool-args") return "bad_tool_call";
  if (reason !== "stream") return reason === "unreadable-response" ? "unreadable" : "request_refused";
  // A stream that began well and just stopped was cut on the way.
  if (!errorType) return error.usage && !error.bodyExcerpt ? "gateway_down" : "unreadable";
  if (THROTTLING.test(errorType)) return "throttled";
  if (PASSING_TROUBLE.test(errorType)) return "gateway_down";
  return DENIAL.test(errorType) ? "key_refused" : "request_refused";
}
