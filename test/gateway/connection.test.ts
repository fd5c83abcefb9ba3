import { getEventListeners } from "node:events";
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from "undici";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { invokeModelGateway } from "../../gateway/index.js";
import { encodeEvents, eventsOf } from "../support/gateway.js";
import { ASK, CALLS, collect, failureOf, OFFLINE, setUp, streamed } from "./helpers.js";

const never = () => new Promise<never>(() => {});
const HELLO = encodeEvents(eventsOf({ text: "Hello" }));

describe.each(CALLS)("$method", ({ call }) => {
  test.each(["before-headers", "mid-answer"] as const)("a stall %s times out and hangs up", async (stall) => {
    const { gateway, provider } = await setUp({ text: "Half", stall }, { timeoutMs: 300 });
    expect(await failureOf(call(provider))).toMatchObject({ reason: "timeout", retryable: true });
    await Promise.all(gateway.requests.map((request) => request.closed));
  });

  test.each(["before-headers", "mid-answer"] as const)("a cut %s is a network error", async (cut) => {
    const { provider } = await setUp({ text: "Half", cut });
    expect(await failureOf(call(provider))).toMatchObject({
      reason: "network",
      retryable: true,
      cause: expect.any(Error),
    });
  });

  test.each(["before-headers", "mid-answer"] as const)("an abort %s is rethrown as it is", async (stall) => {
    const { gateway, provider } = await setUp({ text: "Half", stall }, { timeoutMs: 60_000 });
    const controller = new AbortController();
    const reason = { mine: true };
    const outcome = call(provider, { ...ASK, signal: controller.signal }).catch((error) => error);
    await vi.waitUntil(() => gateway.requests[0], { timeout: 60_000 });
    controller.abort(reason);
    expect(await outcome).toBe(reason);
    await gateway.requests[0].closed;
  });

  test("an aborted signal sends nothing, and a live one keeps no listener", async () => {
    const { gateway, provider } = await setUp();
    await expect(call(provider, { ...ASK, signal: AbortSignal.abort("stop") })).rejects.toBe("stop");
    expect(gateway.requests).toEqual([]);
    const { signal } = new AbortController();
    await call(provider, { ...ASK, signal });
    expect(getEventListeners(signal, "abort")).toEqual([]);
  });

  test("a refusal whose body breaks off keeps its status", async () => {
    const { provider } = await setUp({ status: 401, body: "No", cut: "mid-answer" });
    expect(await failureOf(call(provider))).toMatchObject({ reason: "http-status", status: 401, retryable: false });
  });

  test("the deadline holds for a fetch or key function that ignores it", async () => {
    for (const stuck of [{ fetch: never }, { apiKey: never }]) {
      expect((await failureOf(call(invokeModelGateway({ ...OFFLINE, ...stuck, timeoutMs: 20 })))).reason).toBe(
        "timeout",
      );
    }
  });
});

test("a gateway that is down is a network error that says why", async () => {
  const { gateway, provider } = await setUp();
  await gateway.close();
  expect(await failureOf(provider.complete(ASK))).toMatchObject({
    reason: "network",
    message: expect.stringContaining("ECONNREFUSED"),
  });
});

test("an early break closes the connection", async () => {
  const { gateway, provider } = await setUp({ text: "Half", stall: "mid-answer" });
  for await (const chunk of provider.stream(ASK)) {
    expect(chunk).toEqual({ type: "text", text: "Ha" });
    break;
  }
  await gateway.requests[0].closed;
});

test("chunks that had already arrived are not handed on after an abort", async () => {
  const { provider } = await setUp({ body: HELLO });
  const controller = new AbortController();
  const stream = provider.stream({ ...ASK, signal: controller.signal });
  await stream.next();
  controller.abort("stop");
  await expect(stream.next()).rejects.toBe("stop");
});

test("message_stop ends the answer though the gateway keeps the connection open", async () => {
  const { gateway, provider } = await setUp({ body: HELLO, stall: "mid-answer" });
  expect((await streamed(provider)).text).toBe("Hello");
  await gateway.requests[0].closed;
});

test("Node's own deadlines do not cut a slow answer", async () => {
  const original = getGlobalDispatcher();
  setGlobalDispatcher(new Agent({ headersTimeout: 1 }));
  onTestFinished(() => setGlobalDispatcher(original));
  const { gateway, provider } = await setUp(async (_request, index) => {
    if (index > 0) return { stall: "before-headers" };
    // A plain fetch that starts later runs into the deadline first, which proves that ours has passed it.
    await expect(fetch(gateway.url)).rejects.toMatchObject({ cause: { code: "UND_ERR_HEADERS_TIMEOUT" } });
    return "Late";
  });
  expect((await provider.complete(ASK)).text).toBe("Late");
});

describe("on a controlled clock", () => {
  function providerWith(source) {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const fetch = async () => new Response(new ReadableStream(source, { highWaterMark: 0 }));
    return invokeModelGateway({ ...OFFLINE, timeoutMs: 1000, fetch });
  }
  const trickle = () => {
    const events = eventsOf({ text: "Hello" });
    return {
      async pull(controller) {
        await new Promise((resolve) => setTimeout(resolve, 900));
        controller.enqueue(encodeEvents(events.splice(0, 1)));
      },
    };
  };

  test("a stream that keeps talking outlives the deadline", async () => {
    const response = streamed(providerWith(trickle()));
    await vi.advanceTimersByTimeAsync(10_000);
    expect((await response).text).toBe("Hello");
    expect(vi.getTimerCount()).toBe(0);
  });

  test("a whole complete body has one deadline", async () => {
    const error = failureOf(providerWith(trickle()).complete(ASK));
    await vi.advanceTimersByTimeAsync(1000);
    expect((await error).reason).toBe("timeout");
  });

  test("a slow reader is not a silent gateway", async () => {
    const stream = providerWith({ start: (controller) => controller.enqueue(HELLO) }).stream(ASK);
    await stream.next();
    await vi.advanceTimersByTimeAsync(10_000);
    expect((await collect(stream)).at(-1).type).toBe("done");
  });

  test("a body that will not close neither hangs nor loses the answer", async () => {
    const response = streamed(providerWith({ start: (controller) => controller.enqueue(HELLO), cancel: never }));
    await vi.advanceTimersByTimeAsync(1000);
    expect((await response).text).toBe("Hello");
  });
});
