// As much of three model APIs as it takes to say a text or call a tool.

/** What the model does next. `tool` is one of Constellation's; `own` is one of the coding tool's. */
export type Move = { text: string } | { tool?: string; own?: string; input: unknown };

/** What the model's API says in place of a move. A limit ends at `until`. */
export type Fault = { fault: "bad_request" | "bad_key" } | { fault: "limit"; until: Date };

/** The tokens of each answer. The input includes the cached ones. */
export const TOKENS = { input: 1200, cached: 1000, output: 30 };

export interface Dialect {
  /** A tool also asks for titles and the like, and offers no tools then. */
  isTurn(body): boolean;
  /** The tools of Constellation that a request offers. */
  offered(body): string[];
  /** The conversation, without the definitions of tools. */
  conversation(body): unknown;
  /** The server-sent events that answer it. */
  events(move: Move, id: string): object[];
  error(fault: Fault): { status: number; headers?: Record<string, string>; error: object };
}

const BAD_REQUEST = "The request is malformed.";
const seconds = (time: Date) => Math.ceil(time.getTime() / 1000);

const named = (prefix: string, names: string[]) =>
  names.filter((name) => name?.startsWith(prefix)).map((name) => name.slice(prefix.length));

const hasTools = ({ tools }) => tools?.length > 0;

export const anthropic: Dialect = {
  isTurn: hasTools,
  offered: ({ tools = [] }) =>
    named(
      "mcp__constellation__",
      tools.map(({ name }) => name),
    ),
  conversation: ({ system, messages }) => [system, messages],
  events(move, id) {
    const { input, cached, output } = TOKENS;
    const usage = { input_tokens: input - cached, cache_read_input_tokens: cached, output_tokens: output };
    const [block, delta, reason] =
      "text" in move
        ? [{ type: "text", text: "" }, { type: "text_delta", text: move.text }, "end_turn"]
        : [
            { type: "tool_use", id: `toolu_${id}`, name: move.own ?? `mcp__constellation__${move.tool}`, input: {} },
            { type: "input_json_delta", partial_json: JSON.stringify(move.input) },
            "tool_use",
          ];
    return [
      {
        type: "message_start",
        message: { id: `msg_${id}`, type: "message", role: "assistant", model: "mock", content: [], usage },
      },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: reason }, usage },
      { type: "message_stop" },
    ];
  },
  error(fault) {
    const headers = { "x-should-retry": "false" };
    if (fault.fault === "bad_request")
      return { status: 400, error: { type: "invalid_request_error", message: BAD_REQUEST } };
    if (fault.fault === "bad_key")
      return { status: 401, headers, error: { type: "authentication_error", message: "invalid x-api-key" } };
    return {
      status: 429,
      headers: {
        ...headers,
        "anthropic-ratelimit-unified-status": "rejected",
        "anthropic-ratelimit-unified-representative-claim": "five_hour",
        "anthropic-ratelimit-unified-reset": String(seconds(fault.until)),
      },
      error: { type: "rate_limit_error", message: "This request would exceed your account's rate limit." },
    };
  },
};

// Codex gives its default model one tool that runs a script. MCP tools are found in `ALL_TOOLS` and called from there.
const LIST_TOOLS = 'text("Tools: " + ALL_TOOLS.map(({ name }) => name).join(" "));';

export const openai: Dialect = {
  isTurn: ({ input }) => input.some(({ type }) => type === "additional_tools"),
  offered: ({ input }) =>
    named(
      "mcp__constellation__",
      /Tools: ([\w ]+)/.exec(JSON.stringify(input.filter(({ output }) => output)))?.[1].split(" ") ?? [],
    ),
  conversation: ({ input }) => input.filter(({ type }) => type !== "additional_tools"),
  events(move, id) {
    const call = ({ own, tool, input }) => `tools.${own ?? `mcp__constellation__${tool}`}(${JSON.stringify(input)})`;
    const item =
      "text" in move
        ? { type: "message", id: `msg_${id}`, role: "assistant", content: [{ type: "output_text", text: move.text }] }
        : {
            type: "custom_tool_call",
            call_id: `call_${id}`,
            name: "exec",
            input: `${LIST_TOOLS} text(await ${call(move)});`,
          };
    const usage = {
      input_tokens: TOKENS.input,
      input_tokens_details: { cached_tokens: TOKENS.cached },
      output_tokens: TOKENS.output,
      total_tokens: TOKENS.input + TOKENS.output,
    };
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id, usage } },
    ];
  },
  error(fault) {
    if (fault.fault === "limit")
      return {
        status: 429,
        error: { type: "usage_limit_reached", plan_type: "plus", resets_at: seconds(fault.until) },
      };
    return fault.fault === "bad_key"
      ? { status: 401, error: { code: "invalid_api_key", message: "Incorrect API key provided." } }
      : { status: 400, error: { type: "invalid_request_error", message: BAD_REQUEST } };
  },
};

export const gemini: Dialect = {
  isTurn: hasTools,
  offered: ({ tools = [] }) =>
    named(
      "mcp_constellation_",
      tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations.map(({ name }) => name)),
    ),
  conversation: ({ contents }) => contents,
  events(move) {
    const part =
      "text" in move
        ? move
        : { functionCall: { name: move.own ?? `mcp_constellation_${move.tool}`, args: move.input } };
    return [
      {
        candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }],
        usageMetadata: {
          promptTokenCount: TOKENS.input,
          cachedContentTokenCount: TOKENS.cached,
          candidatesTokenCount: TOKENS.output,
          totalTokenCount: TOKENS.input + TOKENS.output,
        },
      },
    ];
  },
  error(fault) {
    if (fault.fault === "limit") {
      const wait = seconds(fault.until) - seconds(new Date());
      const message = `You have exhausted your capacity on this model. Your quota will reset after ${wait}s.`;
      return { status: 429, error: { code: 429, status: "RESOURCE_EXHAUSTED", message } };
    }
    const message = fault.fault === "bad_key" ? "API key not valid. Please pass a valid API key." : BAD_REQUEST;
    return { status: 400, error: { code: 400, status: "INVALID_ARGUMENT", message } };
  },
};
