import type { BodyText } from "./exchange.js";
import { Failure } from "./failure.js";
import { isObject, type JsonObject, parseObject, stringOf } from "./json.js";
import type { ContentBlock, ModelResponse, ToolCall, Usage } from "./types.js";

export const MAX_RESPONSE_BYTES = 64 * 1024 * 1024;

export const NO_USAGE: Usage = {
  inputTokens: 0,
  outputTokens: 0,
  cacheReadInputTokens: 0,
  cacheCreationInputTokens: 0,
};

export function readResponse({ text, cutBy }: BodyText): ModelResponse {
  if (cutBy instanceof Failure) throw cutBy;
  if (cutBy) throw new Failure("unreadable-response", "the answer is larger than 64 MiB", "Check baseUrl");
  const message = parseObject(text);
  if (!message || message.type === "error" || !Array.isArray(message.content) || !message.content.every(isBlock)) {
    throw new Failure(
      "unreadable-response",
      "the gateway reported success but sent no Messages response",
      "Check that baseUrl leads to InvokeModel before asking again, as the call may have been billed",
      { body: text },
    );
  }
  return responseOf(message.content, stringOf(message.stop_reason) ?? null, updatedUsage(NO_USAGE, message.usage));
}

/** Unknown kinds pass. The kinds that callers act on must have what callers read. */
export function isBlock(block: unknown): block is ContentBlock {
  if (!isObject(block)) return false;
  if (block.type === "tool_use") return typeof block.id === "string" && typeof block.name === "string";
  if (block.type === "text") return typeof (block.text ?? "") === "string";
  return typeof block.type === "string";
}

export function responseOf(content: ContentBlock[], stopReason: string | null, usage: Usage): ModelResponse {
  return {
    text: content.map((block) => (block.type === "text" ? (stringOf(block.text) ?? "") : "")).join(""),
    toolCalls: content.filter((block) => block.type === "tool_use").map(toolCallOf),
    content,
    stopReason,
    usage,
  };
}

/** Counts on the wire are running totals: a new one replaces the old, and a missing or null one leaves it. */
export function updatedUsage(usage: Usage, wire: unknown): Usage {
  const counts: JsonObject = isObject(wire) ? wire : {};
  const count = (value: unknown, previous: number): number =>
    typeof value === "number" && value >= 0 ? value : previous;
  return {
    inputTokens: count(counts.input_tokens, usage.inputTokens),
    outputTokens: count(counts.output_tokens, usage.outputTokens),
    cacheReadInputTokens: count(counts.cache_read_input_tokens, usage.cacheReadInputTokens),
    cacheCreationInputTokens: count(counts.cache_creation_input_tokens, usage.cacheCreationInputTokens),
  };
}

export function malformedToolArgs(block: ContentBlock, stopReason?: string | null): Failure {
  return new Failure(
    "malformed-tool-args",
    "the arguments of a tool call are not a JSON object",
    stopReason === "max_tokens"
      ? "The answer was cut off: raise maxTokens"
      : "Do not run the tool; ask the model again",
    { toolName: String(block.name) },
  );
}

function toolCallOf(block: ContentBlock): ToolCall {
  const input = block.input ?? {};
  if (!isObject(input)) throw malformedToolArgs(block);
  // A copy, so that a tool that edits its arguments does not edit the block that is sent back.
  return { id: String(block.id), name: String(block.name), input: structuredClone(input) };
}
