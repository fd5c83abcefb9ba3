/** A block of Anthropic's Messages API in its wire form: `text`, `tool_use`, `tool_result`, `thinking` or any other. */
export interface ContentBlock {
  type: string;
  [field: string]: unknown;
}

export interface ModelMessage {
  role: "user" | "assistant";
  content: string | readonly ContentBlock[];
}

export interface ToolDefinition {
  name: string;
  description?: string;
  inputSchema: Record<string, unknown>;
}

export type ToolChoice = "auto" | "any" | "none" | { type: "auto" | "any" | "none" } | { type?: "tool"; name: string };

export type ThinkingMode = "none" | "budget" | "adaptive";

export interface ModelRequest {
  model?: string;
  /** Blocks may carry `cache_control`, which caches the tools and the system prompt up to that block. */
  system?: string | readonly ContentBlock[];
  messages: readonly ModelMessage[];
  tools?: readonly ToolDefinition[];
  toolChoice?: ToolChoice;
  maxTokens?: number;
  temperature?: number;
  stopSequences?: readonly string[];
  /**
   * Asks for thinking in the shape that the model takes. Only `budget` models use `budgetTokens`, which is at least
   * 1,024, and half of `maxTokens` if it is absent or does not fit. A limit that still has no room grows by the budget.
   */
  thinking?: boolean | { budgetTokens?: number };
  signal?: AbortSignal;
}

export interface ToolCall {
  id: string;
  name: string;
  input: Record<string, unknown>;
}

/** The four counts do not overlap: `inputTokens` leaves out what was read from or written to the cache. */
export interface Usage {
  inputTokens: number;
  outputTokens: number;
  cacheReadInputTokens: number;
  cacheCreationInputTokens: number;
}

export interface ModelResponse {
  text: string;
  toolCalls: ToolCall[];
  /** Every block in order, fit to be sent back unchanged as an assistant message. */
  content: ContentBlock[];
  /** The wire's own word, or null when it gave none. */
  stopReason: string | null;
  usage: Usage;
}

export type StreamChunk = { type: "text" | "thinking"; text: string } | { type: "done"; response: ModelResponse };

export interface ModelProvider {
  readonly name: string;
  readonly carriesForcedToolChoice: boolean;
  /** The answer may be up to 64 MiB. */
  complete(request: ModelRequest): Promise<ModelResponse>;
  /** One event may be up to 16 MiB. Leaving the loop closes the connection. */
  stream(request: ModelRequest): AsyncIterable<StreamChunk>;
  thinkingMode(model?: string): ThinkingMode;
  /** Advice only: `toolChoice` is sent either way. */
  supportsForcedToolChoice(model?: string): boolean;
}

export type ApiKeySource =
  | string
  | Readonly<Record<string, string | undefined>>
  | ReadonlyMap<string, string>
  | ((modelId: string) => string | undefined | Promise<string | undefined>);

export type GatewayFetch = (url: string, init: RequestInit) => Promise<Response>;

export interface InvokeModelGatewayOptions {
  /** Requests go to `{baseUrl}/model/{modelId}/invoke`, or `…/invoke-with-response-stream`. */
  baseUrl: string;
  /** For a bearer scheme, `authorization` with `Bearer …` as the key. */
  apiKeyHeader: string;
  /**
   * A key, keys by model id, or a function that is called before every request. Errors are cleared only of keys that
   * the client has seen, so the function must not throw one that it has not returned.
   */
  apiKey: ApiKeySource;
  /** Used when the request names no model. */
  model?: string;
  /** Default 4,096. Thinking counts towards it, so raise it for a model that thinks. */
  defaultMaxTokens?: number;
  /** `false` limits an answer to one tool call. */
  parallelToolCalls?: boolean;
  /** For aliases and ARNs whose id does not show the model. `undefined` falls back on reading the id. */
  thinkingMode?: (modelId: string) => ThinkingMode | undefined;
  /** Yours must pass on the `redirect` and `signal` that it is given. The default follows `HTTPS_PROXY`. */
  fetch?: GatewayFetch;
  /** How long the gateway may stay silent. A stream that keeps talking is never cut. */
  timeoutMs?: number;
}
