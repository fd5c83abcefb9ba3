import { describe, expect, test } from "vitest";
import { invokeModelGateway, withRetry } from "../../gateway/index.js";
import { inOrder } from "../support/gateway.js";
import { ASK, CALLS, failureOf, OFFLINE, setUp, streamed } from "./helpers.js";

const throttled = (seconds) => ({ status: 429, headers: { "retry-after": seconds } });

describe.each(CALLS)("$method", ({ call }) => {
  test("waits the longer of the schedule and the stated wait, up to maxDelayMs", async () => {
    const { gateway, provider } = await setUp(
      inOrder(
        { status: 503 },
        { cut: "before-headers" },
        throttled("0.001"),
        throttled("0.05"),
        throttled("3600"),
        "Done",
      ),
    );
    const waits = [];
    const onRetry = (_error, attempt, delayMs) => waits.push([attempt, delayMs]);
    expect((await call(withRetry(provider, { maxAttempts: 6, initialDelayMs: 2, maxDelayMs: 80, onRetry }))).text).toBe(
      "Done",
    );
    expect(waits).toEqual([
      [1, 2],
      [2, 4],
      [3, 8],
      [4, 50],
      [5, 80],
    ]);
    expect(gateway.requests[5].receivedAt - gateway.requests[4].receivedAt).toBeGreaterThanOrEqual(75);
  });

  test.each([
    [{ status: 500 }, 3],
    [{ status: 401 }, 1],
    [{ body: "<html>" }, 1],
  ])("%j is asked %i times", async (answer, attempts) => {
    const { gateway, provider } = await setUp(answer);
    await failureOf(call(withRetry(provider, { initialDelayMs: 0 })));
    expect(gateway.requests).toHaveLength(attempts);
  });

  test("an abort ends the wait", async () => {
    const { gateway, provider } = await setUp(throttled("3600"));
    const controller = new AbortController();
    const retrying = withRetry(provider, {
      maxDelayMs: Infinity,
      onRetry: () => void setImmediate(() => controller.abort("stop")),
    });
    await expect(call(retrying, { ...ASK, signal: controller.signal })).rejects.toBe("stop");
    expect(gateway.requests).toHaveLength(1);
  });
});

test("a broken stream is repeated only while no chunk has reached the caller", async () => {
  const { gateway, provider } = await setUp(
    inOrder({ cut: "mid-answer" }, { text: "Half", cut: "mid-answer" }, "Never"),
  );
  expect((await failureOf(streamed(withRetry(provider, { initialDelayMs: 0 })))).reason).toBe("network");
  expect(gateway.requests).toHaveLength(2);
});

test("an early break closes the connection through the wrapper", async () => {
  const { gateway, provider } = await setUp({ text: "Half", stall: "mid-answer" });
  for await (const _chunk of withRetry(provider).stream(ASK)) break;
  await expect(gateway.requests[0].closed).resolves.toBeUndefined();
});

test("the wrapper answers as its provider does, and refuses a bad option", () => {
  const retrying = withRetry(invokeModelGateway(OFFLINE));
  expect(retrying).toMatchObject({ name: "invoke-model-gateway", carriesForcedToolChoice: true });
  expect([retrying.thinkingMode(), retrying.supportsForcedToolChoice("claude-opus-5-5")]).toEqual(["budget", false]);
  expect(() => withRetry(retrying, { maxAttempts: Number.NaN })).toThrow("maxAttempts");
});
