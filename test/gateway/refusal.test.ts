import { describe, expect, test } from "vitest";
import { GATEWAY_MODEL } from "../support/gateway.js";
import { ASK, CALLS, failureOf, setUp } from "./helpers.js";

describe.each(CALLS)("$method", ({ call }) => {
  test.each([
    [400, false],
    [401, false],
    [404, false],
    [408, false],
    [429, true],
    [500, true],
    [529, true],
  ])("status %i: retryable is %s, after one attempt", async (status, retryable) => {
    const { gateway, provider } = await setUp({ status, body: "é".repeat(500) });
    const error = await failureOf(call(provider));
    expect(error).toMatchObject({
      reason: "http-status",
      status,
      retryable,
      modelId: GATEWAY_MODEL,
      bodyExcerpt: "é".repeat(400),
    });
    expect(error.message).toContain(GATEWAY_MODEL);
    expect(gateway.requests).toHaveLength(1);
  });

  test.each([301, 302, 307, 308])("a %i redirect is not followed", async (status) => {
    const elsewhere = await setUp();
    const { provider } = await setUp({ status, headers: { location: elsewhere.gateway.url } });
    const error = await failureOf(call(provider));
    expect(error).toMatchObject({ reason: "http-status", status, retryable: false });
    expect(error.message).toContain("baseUrl");
    expect(elsewhere.gateway.requests).toEqual([]);
  });
});

test.each([
  ["7", "try again in 99 seconds", 7, 7000],
  ["0", "try again in 99 seconds", 0, 0],
  ["Sun, 06 Nov 1994 08:49:37 GMT", "", undefined, 0],
  [undefined, '{"message":"Rate limit exceeded. Try again in 26 seconds."}', undefined, 26_000],
  [undefined, `${"x".repeat(900)} try again in 1.5 seconds`, undefined, 1500],
  ["-5", "try again in 1 second", undefined, 1000],
  ["soon", "slow down", undefined, undefined],
])("stated wait %#: Retry-After %s", async (header, body, seconds, ms) => {
  const { provider } = await setUp({ status: 429, body, headers: header ? { "retry-after": header } : {} });
  const error = await failureOf(provider.complete(ASK));
  expect([error.retryAfterSeconds, error.retryAfterMs]).toEqual([seconds, ms]);
});

test("a date in Retry-After is the time until then", async () => {
  const then = Date.UTC(2100, 0, 1);
  const { provider } = await setUp({ status: 429, headers: { "retry-after": new Date(then).toUTCString() } });
  const before = Date.now();
  const { retryAfterMs } = await failureOf(provider.complete(ASK));
  expect(retryAfterMs).toBeLessThanOrEqual(then - before);
  expect(retryAfterMs).toBeGreaterThanOrEqual(then - Date.now());
});

test.each([
  "",
  "<html>Sign in</html>",
  '{"type":"error","error":{"type":"overloaded_error"}}',
  "null",
  '{"content":[null]}',
  '{"content":[{"type":"tool_use"}]}',
])("a 200 from invoke with %j is unreadable and not to be repeated", async (body) => {
  const { provider } = await setUp({ body });
  const error = await failureOf(provider.complete(ASK));
  expect(error).toMatchObject({ reason: "unreadable-response", retryable: false, bodyExcerpt: body });
  expect(error).not.toHaveProperty("status");
});

test("the message is one line with no terminal escapes", async () => {
  const { provider } = await setUp({ status: 400, body: "one\r\n\u001b[2Jtwo" });
  expect((await failureOf(provider.complete(ASK))).message).toContain("(one [2Jtwo)");
});
