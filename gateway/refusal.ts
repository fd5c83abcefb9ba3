import { Failure } from "./failure.js";
import { isObject, type JsonObject, parseObject, stringOf } from "./json.js";

/** How much of a refusal is read, to find the key and a stated wait in it. */
export const MAX_REFUSAL_BYTES = 64 * 1024;

export function statusFailure({ status, headers }: Response, body: string): Failure {
  const header = headers.get("retry-after")?.trim() ?? "";
  const retryAfterSeconds = /^\d{1,12}(\.\d+)?$/.test(header) ? Number(header) : undefined;
  const headerMs = retryAfterSeconds === undefined ? msUntil(header) : Math.round(retryAfterSeconds * 1000);
  const json = parseObject(body);
  // AWS names the error in a header, as `Type:address`.
  const errorType = headers.get("x-amzn-errortype")?.split(":")[0] || (json && errorTypeOf(json));
  return new Failure("http-status", `the gateway answered ${status}`, fixFor(status, errorType), {
    status,
    errorType,
    body,
    retryAfterSeconds,
    retryAfterMs: headerMs ?? waitStatedIn(body),
  });
}

/** An error event, an exception frame, or an error sent in place of a stream. */
export function errorEventFailure(body: string, frameType?: string): Failure {
  const event = parseObject(body);
  return new Failure(
    "stream",
    "the stream reported an error",
    "Try again if it is overload or throttling; otherwise correct what it names",
    {
      body,
      errorType: (event && errorTypeOf(event)) ?? frameType,
      retryAfterMs: waitStatedIn(body),
    },
  );
}

export function isErrorEvent(event: JsonObject): boolean {
  return event.type === "error" || (event.type === undefined && Boolean(event.error || errorTypeOf(event)));
}

export function isExceptionName(name: string): boolean {
  return name.endsWith("Exception");
}

/** Anthropic nests the type under `error`; AWS gives it as `__type` or as the key of the event. */
function errorTypeOf(event: JsonObject): string | undefined {
  if (isObject(event.error)) return stringOf(event.error.type) ?? stringOf(event.error.code);
  return stringOf(event.__type) ?? Object.keys(event).find(isExceptionName);
}

function msUntil(httpDate: string): number | undefined {
  // `Date.parse` takes nearly anything, and reads HTTP's one form without a zone as local time.
  if (!/^[a-z]{3}.* \d\d:\d\d:\d\d /i.test(httpDate)) return undefined;
  const time = Date.parse(/:\d\d \d{4}$/.test(httpDate) ? `${httpDate} GMT` : httpDate);
  return Number.isNaN(time) ? undefined : Math.max(0, time - Date.now());
}

function waitStatedIn(body: string): number | undefined {
  const seconds = /try\s+again\s+in\s+(\d{1,12}(?:\.\d+)?)\s*(?:seconds?|secs?|s)\b/i.exec(body)?.[1];
  return seconds === undefined ? undefined : Math.round(Number(seconds) * 1000);
}

function fixFor(status: number, errorType = ""): string {
  if (status < 400) return "Redirects are refused because they would forward the key: set baseUrl to the final address";
  if (status === 401 || status === 403) return "Check apiKey and apiKeyHeader, and that the key may use this model";
  if (status === 404) return "Check baseUrl and the model id";
  if (status === 413) return "Send a shorter request";
  if (status === 408 || status === 424) return "The model itself failed or took too long. Try again";
  if (status === 429 || /quota/i.test(errorType)) return "Wait and try again, or ask for a higher quota";
  if (status >= 500) return "Try again later, and tell the gateway's operator if it lasts";
  return "Check the request and the model id against what the gateway says";
}
