import type { TurnFailure } from "../../domain/hosted/failures.js";
import type { InvokeModelGatewayError } from "../../gateway/index.js";

const THROTTLING = /throttl|rate_?limit|too_?many/i;
const QUOTA = /quota_?exceeded/i;
const MODEL_FAULT = /model_?(stream_?)?error/i;
const OVERLOAD = /overload|unavailable/i;
const BREAKDOWN = /timeout|internal_?server|api_error|not_?ready/i;
const DENIAL = /authentication|permission|access_?denied/i;
/** An asker is told of a longer stated wait instead of being kept waiting. */
const LONGEST_WAIT_MS = 24 * 60 * 60_000;

/** Quotas are by the minute, so the waits for one are stretched to span two minutes. */
const QUOTA_STRETCH = 4;
const PASSING: TurnFailure["cause"][] = ["throttled", "quota", "gateway_down", "model_failed"];

export interface Diagnosis {
  failure: TurnFailure;
  /** Asking again can work. */
  mendable: boolean;
  waitMs: number;
}

/** A stream that failed may have been billed, so it is asked for again only where the gateway's makers advise it. */
export function diagnose(error: InvokeModelGatewayError, scheduledMs: number): Diagnosis {
  const { status, retryAfterMs = 0 } = error;
  const cause = causeOf(error);
  const stretch = cause === "throttled" || cause === "quota" ? QUOTA_STRETCH : 1;
  return {
    failure: { cause, status },
    mendable: PASSING.includes(cause) && retryAfterMs <= LONGEST_WAIT_MS,
    waitMs: Math.max(scheduledMs * stretch, retryAfterMs),
  };
}

function causeOf(error: InvokeModelGatewayError): TurnFailure["cause"] {
  const { reason, status, errorType } = error;
  if (QUOTA.test(errorType ?? "")) return "quota";
  if (status === 424 || MODEL_FAULT.test(errorType ?? "")) return "model_failed";
  if (status === 429) return "throttled";
  if (error.retryable) return "gateway_down";
  if (status === 408) return "broken_off";
  if (status === 401 || status === 403) return "key_refused";
  if (reason === "no-key") return "no_key";
  if (reason === "no-model") return "no_model";
  if (reason === "malformed-tool-args") return "bad_tool_call";
  if (reason !== "stream") return reason === "unreadable-response" ? "unreadable" : "request_refused";
  // A stream that began well and just stopped was cut on the way.
  if (!errorType) return error.usage && !error.bodyExcerpt ? "broken_off" : "unreadable";
  if (THROTTLING.test(errorType)) return "throttled";
  if (OVERLOAD.test(errorType)) return "gateway_down";
  if (BREAKDOWN.test(errorType)) return "broken_off";
  return DENIAL.test(errorType) ? "key_refused" : "request_refused";
}
