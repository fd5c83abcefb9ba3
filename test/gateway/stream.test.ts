import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { binaryFrame, encodeEvents, eventsOf } from "../support/gateway.js";
import { ASK, collect, failureOf, providerOver, setUp, streamed } from "./helpers.js";

const FRAMINGS = ["sse", "sse-unnamed", "binary"] as const;
const START = { type: "message_start", message: { content: [], usage: { input_tokens: 7, output_tokens: 1 } } };
const STOP = { type: "message_stop" };
const open = (index, content_block) => ({ type: "content_block_start", index, content_block });
const add = (index, delta) => ({ type: "content_block_delta", index, delta });
const json = (index, partial_json) => add(index, { type: "input_json_delta", partial_json });
const tool = (name, input = {}) => ({ type: "tool_use", id: name, name, input });
const over = (events, framing?) => providerOver([encodeEvents(events, framing)]);

describe.each(FRAMINGS)("%s", (framing) => {
  test("streams the words, then the response that complete gives", async () => {
    const usage = { inputTokens: 11, outputTokens: 22, cacheReadInputTokens: 33, cacheCreationInputTokens: 44 };
    const toolCalls = [
      { id: "a", name: "search", input: { query: "ü" } },
      { id: "b", name: "end", input: {} },
    ];
    const { provider } = await setUp({
      framing,
      thinking: "abcd",
      text: "efgh",
      toolCalls,
      usage,
      headers: { "content-type": "text/html" },
    });
    const response = {
      text: "efgh",
      toolCalls,
      usage,
      stopReason: "tool_use",
      content: [
        { type: "thinking", thinking: "abcd", signature: expect.stringMatching(/^signature-\d$/) },
        { type: "text", text: "efgh" },
        ...toolCalls.map((call) => ({ type: "tool_use", ...call })),
      ],
    };
    expect(await collect(provider.stream(ASK))).toEqual([
      { type: "thinking", text: "ab" },
      { type: "thinking", text: "cd" },
      { type: "text", text: "ef" },
      { type: "text", text: "gh" },
      { type: "done", response },
    ]);
    expect(await provider.complete(ASK)).toEqual(response);
  });

  test("any answer survives any cuts and line ending", async () => {
    const words = fc.string({ unit: "binary", minLength: 1 });
    const property = fc.asyncProperty(
      words,
      words,
      fc.constantFrom("\n", "\r\n", "\r"),
      fc.array(fc.integer({ min: 0, max: 40 })),
      async (text, query, newline, sizes) => {
        const bytes = encodeEvents(
          eventsOf({ text, toolCalls: [{ name: "search", input: { query } }] }),
          framing,
          newline,
        );
        const pieces = [];
        for (let at = 0, turn = 0; at < bytes.length; turn++) {
          const size = sizes[turn % (sizes.length + 1)] ?? 1;
          pieces.push(bytes.subarray(at, at + size));
          at += size;
        }
        expect(await streamed(providerOver(pieces))).toMatchObject({ text, toolCalls: [{ input: { query } }] });
      },
    );
    await fc.assert(property, { seed: 2, numRuns: 40 });
  });

  test("a stream that ends at any byte before message_stop is an error", async () => {
    const bytes = encodeEvents(eventsOf({ toolCalls: [{ name: "search", input: { q: 1 } }] }), framing);
    const complete = framing === "binary" ? bytes.length : bytes.length - "\n\n".length;
    for (let end = 0; end < complete; end++) {
      expect(await failureOf(streamed(providerOver([bytes.subarray(0, end)])))).toMatchObject({
        reason: "stream",
        retryable: false,
      });
    }
    expect((await streamed(providerOver([bytes.subarray(0, complete)]))).stopReason).toBe("tool_use");
  });

  test("an error in mid-stream carries its type, its wait and the tokens so far", async () => {
    const type = framing === "binary" ? "throttlingException" : "overloaded_error";
    const { provider } = await setUp({
      framing,
      text: "Half",
      streamError: { type, message: "Try again in 3 seconds" },
    });
    const error = await failureOf(streamed(provider));
    expect(error).toMatchObject({
      reason: "stream",
      retryable: false,
      errorType: type,
      retryAfterMs: 3000,
      usage: { inputTokens: 10 },
    });
    expect(error).not.toHaveProperty("status");
  });

  test.each(['{"query": "ref', "[1]", "null"])("tool arguments %s are never run", async (input) => {
    const { provider } = await setUp({ framing, toolCalls: [{ name: "search", input }], stopReason: "max_tokens" });
    const error = await failureOf(streamed(provider));
    expect(error).toMatchObject({
      reason: "malformed-tool-args",
      toolName: "search",
      retryable: false,
      usage: { outputTokens: 5 },
    });
    expect(error.message).toContain("raise maxTokens");
  });

  test("keeps every kind of block and skips what it does not know", async () => {
    const server = { type: "server_tool_use", id: "s", name: "web_search", input: {} };
    const response = await streamed(
      over(
        [
          START,
          { type: "ping" },
          open(0, { type: "redacted_thinking", data: "opaque" }),
          open(1, server),
          json(1, '{"q":1}'),
          open(2, { type: "hologram", depth: 3 }),
          add(2, { type: "hologram_delta" }),
          { type: "weather" },
          open(3, { type: "text", text: "A" }),
          add(3, { type: "citations_delta", citation: { url: "u" } }),
          add(3, { type: "text_delta", text: "B" }),
          open(4, { type: "compaction", content: null }),
          add(4, { type: "compaction_delta", content: "summary" }),
          open(5, server),
          json(5, '{"q'),
          {
            type: "message_delta",
            delta: { stop_reason: "a_new_word" },
            usage: { input_tokens: 70, output_tokens: 8 },
          },
          { type: "message_delta", delta: { stop_reason: null }, usage: { input_tokens: null, output_tokens: 9 } },
          STOP,
        ],
        framing,
      ),
    );
    expect(response).toMatchObject({
      text: "AB",
      toolCalls: [],
      stopReason: "a_new_word",
      usage: { inputTokens: 70, outputTokens: 9 },
    });
    expect(response.content).toEqual([
      { type: "redacted_thinking", data: "opaque" },
      { ...server, input: { q: 1 } },
      { type: "hologram", depth: 3 },
      { type: "text", text: "AB", citations: [{ url: "u" }] },
      { type: "compaction", content: "summary" },
      server,
    ]);
  });
});

test("tool arguments may be interleaved, absent, or given whole at the start", async () => {
  const start = { ...START, message: { content: [tool("a", { n: 0 })] } };
  const events = [
    START,
    start,
    open(1, tool("b")),
    open(2, tool("c")),
    json(1, '{"n"'),
    json(2, '{"n":2}'),
    json(1, ":1}"),
    open(3, tool("d")),
    json(3, ""),
    open(4, tool("e", { n: 4 })),
    STOP,
  ];
  expect((await streamed(over(events))).toolCalls.map((call) => call.input)).toEqual([
    { n: 0 },
    { n: 1 },
    { n: 2 },
    {},
    { n: 4 },
  ]);
});

test("reads past a BOM, comments and keep-alives, and takes a missing type from the event line", async () => {
  const wrapped = JSON.stringify({
    bytes: Buffer.from(JSON.stringify(open(0, { type: "text", text: "Hi" }))).toString("base64"),
  });
  const { provider } = await setUp({
    body: `\uFEFF${encodeEvents([START], "sse-unnamed")}: wait\n\nevent: ping\ndata: alive\n\ndata:\n\ndata: ${wrapped}\n\nevent: message_stop\ndata: {\ndata: }\n\ndata: junk\n\n`,
  });
  expect((await streamed(provider)).text).toBe("Hi");
});

const damaged = encodeEvents([START, STOP], "binary");
damaged[damaged.length - 8] ^= 1;
const afterStart = (text) => `${encodeEvents([START])}${text}\n\n${encodeEvents([STOP])}`;

test.each([
  ["no body", "", "no body", undefined],
  ["an HTML page", "<html>Sign in</html>", "Sign in", undefined],
  ["a JSON error", { type: "error", error: { type: "overloaded_error" } }, "reported an error", "overloaded_error"],
  ["an event that is not JSON", afterStart("data: {oops"), "unreadable", undefined],
  ["an error event in plain text", afterStart("event: error\ndata: upstream gone"), "upstream gone", undefined],
  [
    "an error without an event type",
    afterStart('data: {"error":{"type":"rate_limit_error"}}'),
    "reported an error",
    "rate_limit_error",
  ],
  [
    "an exception as an event's name",
    afterStart('event: throttlingException\ndata: {"message":"Slow"}'),
    "Slow",
    "throttlingException",
  ],
  [
    "an exception as an event's key",
    afterStart('data: {"throttlingException":{"message":"Slow"}}'),
    "Slow",
    "throttlingException",
  ],
  [
    "an error frame",
    binaryFrame({ ":message-type": "error", ":error-code": "Internal", ":error-message": "Broke" }),
    "Broke",
    "Internal",
  ],
  ["a wrong checksum", damaged, "damaged", undefined],
  ["a frame of no length", new Uint8Array(32), "damaged", undefined],
  [
    "a frame of absurd length",
    Buffer.concat([encodeEvents([START], "binary"), Buffer.alloc(8, 255)]),
    "16 MiB",
    undefined,
  ],
  ["an endless line", `data: ${"x".repeat(17 * 1024 * 1024)}`, "16 MiB", undefined],
  [
    "text for a block that never started",
    encodeEvents([START, add(0, { type: "text_delta", text: "x" }), STOP]),
    "unreadable",
    undefined,
  ],
  ["two answers spliced together", encodeEvents([START, open(0, tool("a")), START, STOP]), "unreadable", undefined],
  ["only message_stop", encodeEvents([STOP]), "message_start", undefined],
  ["[DONE] in place of message_stop", `${encodeEvents([START])}data: [DONE]\n\n`, "before message_stop", undefined],
])("a 200 with %s is a stream error", async (_name, body, words, errorType) => {
  const { provider } = await setUp({ body });
  const error = await failureOf(streamed(provider));
  expect([error.reason, error.retryable, error.errorType]).toEqual(["stream", false, errorType]);
  expect(error.message).toContain(words);
});
