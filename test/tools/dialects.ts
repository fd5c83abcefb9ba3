// As much of three model APIs as it takes to say a text or call a tool.

/** What the model does next. `tool` is one of Constellation's; `own` is one of the coding tool's. */
export type Move = { text: string } | { tool?: string; own?: string; input: unknown };

export interface Dialect {
  /** A tool also asks for titles and the like, and offers no tools then. */
  isTurn(body): boolean;
  /** The tools of Constellation that a request offers. */
  offered(body): string[];
  /** The conversation, without the definitions of tools. */
  conversation(body): unknown;
  /** The server-sent events that answer it. */
  events(move: Move, id: string): object[];
}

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
    const usage = { input_tokens: 1, output_tokens: 1 };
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
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } } },
    ];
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
        usageMetadata: { totalTokenCount: 2 },
      },
    ];
  },
};
