import { Failure } from "./failure.js";
import { unreadableEvent } from "./framing.js";
import { isObject, type JsonObject, parseObject, stringOf } from "./json.js";
import { isBlock, malformedToolArgs, NO_USAGE, responseOf, updatedUsage } from "./response.js";
import type { ContentBlock, ModelResponse, StreamChunk, Usage } from "./types.js";

interface OpenBlock {
  block: ContentBlock;
  argumentText: string;
}

/** Builds a response from a stream's events. */
export class Assembler {
  readonly #blocks = new Map<number, OpenBlock>();
  #stopReason: string | null = null;
  #usage: Usage | undefined;

  /** The counts so far, once the message has started. */
  get usage(): Usage | undefined {
    return this.#usage;
  }

  /** Yields the words as they come, and returns at `message_stop` without reading further. */
  async *read(events: AsyncIterable<JsonObject>): AsyncGenerator<StreamChunk, ModelResponse> {
    for await (const event of events) {
      if (event.type === "message_stop") return this.#finish();
      yield* this.#apply(event);
    }
    throw new Failure(
      "stream",
      "the stream ended before message_stop, so the answer is incomplete",
      "Ask again, and check the gateway's time limit on streams",
    );
  }

  #apply(event: JsonObject): StreamChunk[] {
    switch (event.type) {
      case "message_start":
        return this.#startMessage(event);
      case "content_block_start":
        return this.#startBlock(event.index, event.content_block, event);
      case "content_block_delta":
        return this.#extendBlock(event);
      case "message_delta":
        if (isObject(event.delta)) this.#stopReason = stringOf(event.delta.stop_reason) ?? this.#stopReason;
        this.#usage &&= updatedUsage(this.#usage, event.usage);
        return [];
      default:
        return [];
    }
  }

  #startMessage(event: JsonObject): StreamChunk[] {
    const { message } = event;
    // A start after content means that two answers were spliced together.
    if (!isObject(message) || this.#blocks.size > 0) throw unreadable(event);
    this.#usage = updatedUsage(NO_USAGE, message.usage);
    this.#stopReason = stringOf(message.stop_reason) ?? null;
    const content: unknown[] = Array.isArray(message.content) ? message.content : [];
    return content.flatMap((block, index) => this.#startBlock(index, block, event));
  }

  #startBlock(index: unknown, block: unknown, event: JsonObject): StreamChunk[] {
    if (typeof index !== "number" || this.#blocks.has(index) || !isBlock(block)) throw unreadable(event);
    this.#blocks.set(index, { block, argumentText: "" });
    return block.type === "text" || block.type === "thinking" ? chunksOf(block.type, stringOf(block[block.type])) : [];
  }

  #extendBlock(event: JsonObject): StreamChunk[] {
    const { index, delta } = event;
    if (!isObject(delta)) throw unreadable(event);
    const open = (): OpenBlock => {
      const found = typeof index === "number" && this.#blocks.get(index);
      if (!found) throw unreadable(event);
      return found;
    };
    const piece = (field: string): string => {
      const text = delta[field];
      if (typeof text !== "string") throw unreadable(event);
      return text;
    };
    const append = (field: string): ContentBlock => {
      const { block } = open();
      block[field] = (stringOf(block[field]) ?? "") + piece(field);
      return block;
    };

    switch (delta.type) {
      case "text_delta":
        return append("text").type === "text" ? chunksOf("text", piece("text")) : [];
      case "thinking_delta":
        return append("thinking").type === "thinking" ? chunksOf("thinking", piece("thinking")) : [];
      case "signature_delta":
        append("signature");
        break;
      case "input_json_delta":
        open().argumentText += piece("partial_json");
        break;
      case "citations_delta": {
        const { block } = open();
        if (Array.isArray(block.citations)) block.citations.push(delta.citation);
        else block.citations = [delta.citation];
        break;
      }
      case "compaction_delta":
        Object.assign(open().block, delta, { type: open().block.type });
        break;
    }
    return [];
  }

  /** Arguments are parsed only now: a stream that broke in the middle of them must report the break. */
  #finish(): ModelResponse {
    if (!this.#usage) throw unreadableEvent("message_stop without message_start");
    const content = [...this.#blocks].sort(([a], [b]) => a - b).map(([, open]) => this.#closed(open));
    return responseOf(content, this.#stopReason, this.#usage);
  }

  #closed({ block, argumentText }: OpenBlock): ContentBlock {
    const input = parseObject(argumentText);
    if (input) return { ...block, input };
    // Only `tool_use` is the caller's to run. A server's tool that was cut off does not spoil the answer.
    if (block.type !== "tool_use") return block;
    if (argumentText) throw malformedToolArgs(block, this.#stopReason);
    return { ...block, input: block.input ?? {} };
  }
}

function chunksOf(type: "text" | "thinking", text: string | undefined): StreamChunk[] {
  return text ? [{ type, text }] : [];
}

function unreadable(event: JsonObject): Failure {
  return unreadableEvent(JSON.stringify(event));
}
