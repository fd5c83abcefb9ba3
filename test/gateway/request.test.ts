import { AnthropicBedrock } from "@anthropic-ai/bedrock-sdk";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InvokeModelGatewayProvider, invokeModelGateway } from "../../gateway/index.js";
import { GATEWAY_KEY, GATEWAY_MODEL } from "../support/gateway.js";
import { ASK, CALLS, failureOf, OFFLINE, setUp } from "./helpers.js";

const ARN = "arn:aws:bedrock:eu-west-1:123456789012:application-inference-profile/a1b2c3";
const SEARCH = { name: "search", description: "Finds messages", inputSchema: { type: "object" } };

async function bodySent(request, options = {}) {
  const { gateway, provider } = await setUp(undefined, options);
  await provider.complete({ ...ASK, ...request });
  return gateway.requests[0].body;
}

describe.each(CALLS)("$method", ({ method, call }) => {
  test.each([GATEWAY_MODEL, ARN, "team alias/é?#%"])(
    "sends what Anthropic's Bedrock SDK sends for %s",
    async (model) => {
      const { gateway } = await setUp({
        thinking: "Hm.",
        text: "Looking.",
        toolCalls: [{ id: "t", name: "search", input: { q: 1 } }],
        framing: "binary",
      });
      const baseUrl = `${gateway.url}/bedrock/`;
      const system = [{ type: "text", text: "Be brief.", cache_control: { type: "ephemeral" } }];
      const messages = [
        { role: "user", content: "Grüße 🌍" },
        { role: "assistant", content: [{ type: "tool_use", id: "a", name: "search", input: {} }] },
        { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content: "none" }] },
      ];
      // The SDK defaults to a later version of the wire, so it is set to ours.
      const defaultHeaders = { "anthropic-version": "bedrock-2023-05-31" };
      const sdk = new AnthropicBedrock({ baseURL: baseUrl, defaultHeaders, apiKey: GATEWAY_KEY, maxRetries: 0 });
      const params = {
        model,
        system,
        messages,
        max_tokens: 3000,
        temperature: 1,
        stop_sequences: ["END"],
        tools: [{ name: "search", description: "Finds messages", input_schema: { type: "object" } }],
        tool_choice: { type: "auto", disable_parallel_tool_use: true },
        thinking: { type: "enabled", budget_tokens: 2000 },
      };
      const theirs = await (method === "stream"
        ? sdk.messages.stream(params).finalMessage()
        : sdk.messages.create(params));
      const provider = invokeModelGateway({
        baseUrl,
        apiKeyHeader: "authorization",
        apiKey: `Bearer ${GATEWAY_KEY}`,
        parallelToolCalls: false,
        thinkingMode: () => "budget",
      });
      const ours = await call(provider, {
        model,
        system,
        messages,
        maxTokens: 3000,
        temperature: 1,
        stopSequences: ["END"],
        tools: [SEARCH],
        thinking: { budgetTokens: 2000 },
      });

      const [expected, actual] = gateway.requests.map(({ method, path, body, headers }) => ({
        method,
        path,
        body,
        type: headers["content-type"],
        key: headers.authorization,
      }));
      expect(actual).toEqual(expected);
      expect(gateway.requests[1].modelId).toBe(model);
      expect(ours.content[0]).toEqual({ type: "thinking", thinking: "Hm.", signature: "signature-1" });
      expect(ours.content.slice(1)).toEqual(theirs.content.slice(1));
    },
  );

  test("takes the options' model unless the request names another", async () => {
    const { gateway, provider } = await setUp();
    for (const model of [undefined, provider.name, "other"]) await call(provider, { ...ASK, model });
    expect(gateway.requests.map((request) => request.modelId)).toEqual([GATEWAY_MODEL, GATEWAY_MODEL, "other"]);
  });

  test("sends nothing without a model", async () => {
    const { gateway, provider } = await setUp(undefined, { model: undefined });
    expect(await failureOf(call(provider))).toMatchObject({ reason: "no-model", retryable: false });
    expect(gateway.requests).toEqual([]);
  });

  test.each([
    { model: ".." },
    { maxTokens: 0 },
    { messages: undefined },
    { tools: [{ name: "x", inputSchema: { n: 1n } }] },
  ])("refuses %o before sending", async (request) => {
    const { gateway, provider } = await setUp();
    expect((await failureOf(call(provider, { ...ASK, ...request }))).reason).toBe("invalid-options");
    expect(gateway.requests).toEqual([]);
  });
});

test("a plain request carries nothing that was not asked for", async () => {
  expect(await bodySent({ tools: [], system: "" }, { parallelToolCalls: false })).toEqual({
    anthropic_version: "bedrock-2023-05-31",
    max_tokens: 4096,
    messages: ASK.messages,
  });
  expect(await bodySent({ temperature: 0 }, { defaultMaxTokens: 99 })).toMatchObject({
    temperature: 0,
    max_tokens: 99,
  });
});

test("a query in the base URL is kept", async () => {
  const { gateway } = await setUp();
  await new InvokeModelGatewayProvider({
    ...gateway.options,
    baseUrl: ` ${gateway.url}/v1//?team=a\n`,
    model: "m",
  }).complete(ASK);
  expect(gateway.requests[0].path).toBe("/v1/model/m/invoke?team=a");
});

test.each([
  [undefined, undefined, undefined],
  [undefined, true, undefined],
  [undefined, false, { type: "auto", disable_parallel_tool_use: true }],
  ["any", undefined, { type: "any" }],
  ["none", false, { type: "none" }],
  [{ name: "search" }, false, { type: "tool", name: "search", disable_parallel_tool_use: true }],
])("toolChoice %j with parallelToolCalls %s", async (toolChoice, parallelToolCalls, expected) => {
  expect((await bodySent({ tools: [SEARCH], toolChoice }, { parallelToolCalls })).tool_choice).toEqual(expected);
});

test.each([
  ["baseUrl", undefined],
  ["baseUrl", "gateway.invalid"],
  ["baseUrl", "https://me:pw@gateway.invalid"],
  ["apiKeyHeader", undefined],
  ["apiKeyHeader", "x-api-key:"],
  ["apiKey", undefined],
  ["apiKey", " "],
  ["apiKey", "a\nb"],
  ["timeoutMs", 0],
  ["timeoutMs", "5"],
  ["defaultMaxTokens", 1.5],
  ["thinkingMode", "none"],
  ["parallelToolCalls", "false"],
])("refuses %s = %j and names it", (name, value) => {
  expect(() => invokeModelGateway({ ...OFFLINE, [name]: value })).toThrow(
    expect.objectContaining({ reason: "invalid-options", retryable: false, message: expect.stringContaining(name) }),
  );
});

describe("thinking", () => {
  test.each([
    ["anthropic.claude-v2:1", "none"],
    ["anthropic.claude-3-haiku-20240307-v1:0", "none"],
    ["us.anthropic.claude-3-5-sonnet-20241022-v2:0", "none"],
    ["eu.anthropic.claude-3-7-sonnet-20250219-v1:0", "budget"],
    ["anthropic.claude-sonnet-4-20250514-v1:0", "budget"],
    ["global.anthropic.claude-opus-4-6-v1", "budget"],
    ["arn:aws:bedrock:us-east-1::foundation-model/anthropic.claude-haiku-4-5-20251001-v1:0", "budget"],
    ["Claude-Sonnet-4.5", "budget"],
    ["anthropic.claude-opus-4-7", "adaptive"],
    ["claude-opus-4-10", "adaptive"],
    ["claude-fable-5", "adaptive"],
    ["claude-team-2", "adaptive"],
    [ARN, "adaptive"],
  ])("%s is %s, and that shape is sent", async (model, mode) => {
    expect(invokeModelGateway(OFFLINE).thinkingMode(model)).toBe(mode);
    const shapes = { budget: { type: "enabled", budget_tokens: 2048 }, adaptive: { type: "adaptive" } };
    expect((await bodySent({ model, thinking: true })).thinking).toEqual(shapes[mode]);
  });

  test("the option outranks the id unless it returns undefined", () => {
    const provider = invokeModelGateway({ ...OFFLINE, thinkingMode: (id) => (id === ARN ? "none" : undefined) });
    expect([ARN, provider.name, undefined].map((id) => provider.thinkingMode(id))).toEqual([
      "none",
      "budget",
      "budget",
    ]);
  });

  test("a budget is at least 1,024 and below max_tokens, and a stated limit with room for one is kept", async () => {
    const { gateway, provider } = await setUp();
    const count = fc.option(fc.oneof(fc.integer({ min: 1, max: 9000 }), fc.integer({ min: 1023, max: 1026 })), {
      nil: undefined,
    });
    const property = fc.asyncProperty(count, count, async (maxTokens, budgetTokens) => {
      await provider.complete({ ...ASK, maxTokens, thinking: { budgetTokens } });
      const { thinking, max_tokens } = gateway.requests.at(-1).body;
      expect(thinking.budget_tokens).toBeGreaterThanOrEqual(1024);
      expect(thinking.budget_tokens).toBeLessThan(max_tokens);
      if (maxTokens > 1024) expect(max_tokens).toBe(maxTokens);
    });
    await fc.assert(property, { seed: 1 });
  });
});

test.each([
  [GATEWAY_MODEL, true],
  [ARN, true],
  ["claude-opus-5", true],
  ["us.anthropic.claude-opus-5-5", false],
  ["claude-fable-5-1", false],
])("forced tool choice on %s: %s", (model, expected) => {
  expect(invokeModelGateway(OFFLINE).supportsForcedToolChoice(model)).toBe(expected);
});
