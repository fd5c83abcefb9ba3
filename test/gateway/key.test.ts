import { inspect } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { invokeModelGateway, withRetry } from "../../gateway/index.js";
import { GATEWAY_KEY, GATEWAY_MODEL } from "../support/gateway.js";
import { ASK, CALLS, failureOf, OFFLINE, setUp, streamed } from "./helpers.js";

function expectNoKey(value) {
  const shown = inspect(value, { depth: null, showHidden: true, maxStringLength: null }) + JSON.stringify(value);
  for (const piece of [GATEWAY_KEY.slice(0, 7), GATEWAY_KEY.slice(-7)]) expect(shown).not.toContain(piece);
}

describe.each(CALLS)("$method", ({ call }) => {
  test("a rotated key is used by the next request, trimmed as a file holds it", async () => {
    const keys = ["\uFEFFold-key\r\n", "new-key\n"];
    const asked = [];
    const { gateway, provider } = await setUp(
      ({ headers }) => (headers["x-api-key"] === "new-key" ? "In" : { status: 401 }),
      {
        apiKey: async (modelId) => keys[asked.push(modelId) - 1],
      },
    );
    expect((await failureOf(call(provider))).status).toBe(401);
    expect((await call(provider)).text).toBe("In");
    expect(gateway.requests.map(({ headers }) => headers["x-api-key"])).toEqual(["old-key", "new-key"]);
    expect(asked).toEqual([GATEWAY_MODEL, GATEWAY_MODEL]);
  });

  test.each([{ a: "key-a" }, new Map([["a", "key-a"]]), (id) => (id === "a" ? "key-a" : undefined)])(
    "keys by model %#: nothing is sent for a model without one",
    async (apiKey) => {
      const { gateway, provider } = await setUp(undefined, { apiKey });
      for (const model of ["b", "constructor"]) {
        expect(await failureOf(call(provider, { ...ASK, model }))).toMatchObject({
          reason: "no-key",
          retryable: false,
          modelId: model,
        });
      }
      await call(provider, { ...ASK, model: "a" });
      expect(gateway.requests.map(({ headers }) => headers["x-api-key"])).toEqual(["key-a"]);
    },
  );

  test.each([
    ["as it is", `Bad key ${GATEWAY_KEY}`],
    ["across the excerpt's end", `${"x".repeat(389)} ${GATEWAY_KEY}`],
    ["cut short", `Bad key ${GATEWAY_KEY.slice(0, 15)}…`],
    ["in JSON escapes", GATEWAY_KEY.replace("/", "\\/").replace("+", "\\u002B")],
    ["in a URL", encodeURIComponent(GATEWAY_KEY)],
    ["in HTML", GATEWAY_KEY.replace("/", "&#x2F;").replace("+", "&#43;")],
    ["in base64", btoa(GATEWAY_KEY)],
  ])("a key echoed %s is removed, without its Bearer too", async (_name, body) => {
    for (const status of [401, 200]) {
      const { provider } = await setUp(
        { status, body },
        { apiKeyHeader: "authorization", apiKey: () => `Bearer ${GATEWAY_KEY}` },
      );
      const error = await failureOf(call(provider));
      expect(error.bodyExcerpt).toContain("[redacted]");
      expectNoKey(error);
    }
  });

  test.each([
    new Error(`proxy refused ${GATEWAY_KEY}`, { cause: new Error(GATEWAY_KEY) }),
    Object.assign(new Error("failed"), { request: { headers: new Headers({ key: GATEWAY_KEY }) } }),
    new AggregateError([new Error(GATEWAY_KEY)]),
    new DOMException(GATEWAY_KEY),
    { key: GATEWAY_KEY },
    GATEWAY_KEY,
  ])("what fetch throws loses the key %#", async (thrown) => {
    const error = await failureOf(call(invokeModelGateway({ ...OFFLINE, fetch: () => Promise.reject(thrown) })));
    expect(error.reason).toBe("network");
    expectNoKey(error);
  });

  test("a key echoed in an answer that is not HTTP is removed", async () => {
    const { provider } = await setUp({ respond: (response) => response.socket.end(`nonsense ${GATEWAY_KEY}\r\n\r\n`) });
    expectNoKey(await failureOf(call(provider)));
  });
});

test.each([
  { streamError: { type: GATEWAY_KEY, message: GATEWAY_KEY } },
  { streamError: { type: GATEWAY_KEY, message: GATEWAY_KEY }, framing: "binary" },
  { toolCalls: [{ name: GATEWAY_KEY, input: GATEWAY_KEY }] },
  { body: `data: ${GATEWAY_KEY}\n\n` },
])("a key echoed inside a stream is removed %#", async (answer) => {
  expectNoKey(await failureOf(streamed((await setUp(answer)).provider)));
});

test.each([() => `${GATEWAY_KEY}\n${GATEWAY_KEY}`, () => JSON.parse(GATEWAY_KEY)])(
  "a bad key source is not quoted %#",
  async (apiKey) => {
    const error = await failureOf(invokeModelGateway({ ...OFFLINE, apiKey }).complete(ASK));
    expect(error.reason).toBe("no-key");
    expectNoKey(error);
  },
);

test("a harmless cause is passed on as it is", async () => {
  const cause = Object.assign(new Error("no such file"), { code: "ENOENT" });
  const error = await failureOf(invokeModelGateway({ ...OFFLINE, apiKey: () => Promise.reject(cause) }).complete(ASK));
  expect(error.cause).toBe(cause);
});

test("printing a provider shows no key", () => {
  expectNoKey([invokeModelGateway(OFFLINE), withRetry(invokeModelGateway(OFFLINE))]);
});

test("any key is removed, however short, long or odd", async () => {
  const property = fc.asyncProperty(fc.stringMatching(/^[!-~]{1,40}$/), async (apiKey) => {
    const fetch = async () =>
      new Response(`é ${apiKey} é ${JSON.stringify(apiKey).slice(1, -1)} é ${encodeURIComponent(apiKey)} é`, {
        status: 401,
      });
    const error = await failureOf(invokeModelGateway({ ...OFFLINE, apiKey, fetch }).complete(ASK));
    expect(error.bodyExcerpt).toBe("é [redacted] é [redacted] é [redacted] é");
  });
  await fc.assert(property, { seed: 3, examples: [["k"], [Array.from({ length: 3000 }, (_, n) => n).join("/")]] });
});
