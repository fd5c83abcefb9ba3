// A scripted model gateway on a local port:
//
//   const gateway = await startGateway((request, index) =>
//     index === 0 ? { toolCalls: [{ name: "search", input: { query: "refund" } }] } : "Found it.");
//   invokeModelGateway(gateway.options)   // or give `gateway.env` to a server
//   gateway.requests[0].body.messages
//   await gateway.close();
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { EventStreamCodec } from "@smithy/eventstream-codec";
import type { ContentBlock, ModelMessage, Usage } from "../../gateway/index.js";

export const GATEWAY_KEY = "gw-7Hq2/xT9+mZ4pLw8RkV3nB6c";
export const GATEWAY_MODEL = "us.anthropic.claude-sonnet-4-5-20250929-v1:0";

export type WireEvent = { type: string; [field: string]: unknown };
export type Framing = "sse" | "sse-unnamed" | "binary";

export interface GatewayRequest {
  method: string;
  /** As sent, still percent-encoded. */
  path: string;
  modelId: string;
  streaming: boolean;
  headers: IncomingHttpHeaders;
  body: { messages: ModelMessage[]; system?: string | ContentBlock[]; [field: string]: unknown };
  receivedAt: number;
  /** Resolves when the answer has ended or the client has hung up. */
  closed: Promise<void>;
}

export interface Answer {
  text?: string;
  thinking?: string;
  /** A string as `input` is streamed as it is, which makes malformed arguments. */
  toolCalls?: { id?: string; name: string; input?: Record<string, unknown> | string }[];
  /** 10 in and 5 out unless given. */
  usage?: Partial<Usage>;
  stopReason?: string;
  framing?: Framing;
  /** Sent in place of the end of the stream: an error event, or an exception frame in binary framing. */
  streamError?: { type: string; message?: string };
  /** With `body`, or with a status that is not 200, the answer is sent raw. An object is sent as JSON. */
  status?: number;
  headers?: Record<string, string>;
  body?: string | Uint8Array | object;
  /** Stays silent until the client hangs up. `mid-answer` is after the content and before the stream's end. */
  stall?: "before-headers" | "mid-answer";
  /** Destroys the connection. */
  cut?: "before-headers" | "mid-answer";
  /** Takes over the response, for whatever the fields above cannot say. */
  respond?: (response: ServerResponse) => unknown;
}

/** A string is an answer of that text. The script may be async, to hold an answer back. `index` counts from 0. */
export type GatewayScript = (request: GatewayRequest, index: number) => Answer | string | Promise<Answer | string>;

export async function startGateway(script: GatewayScript = () => "OK") {
  const requests: GatewayRequest[] = [];
  const scriptErrors: unknown[] = [];
  const server = createServer(async (incoming, response) => {
    const closed = new Promise<void>((resolve) => response.once("close", resolve));
    const body = await readText(incoming).catch(() => undefined);
    if (body === undefined) return;
    try {
      const path = incoming.url ?? "";
      const [, model = "", operation] = /\/model\/([^/]+)\/([\w-]+)/.exec(path) ?? [];
      const request = {
        method: incoming.method ?? "",
        path,
        modelId: decodeURIComponent(model),
        streaming: operation === "invoke-with-response-stream",
        headers: incoming.headers,
        body: JSON.parse(body || "{}"),
        receivedAt: Date.now(),
        closed,
      };
      const index = requests.push(request) - 1;
      const answer = await gateway.script(request, index);
      await send(response, typeof answer === "string" ? { text: answer } : answer, request.streaming, index);
    } catch (error) {
      scriptErrors.push(error);
      if (!response.headersSent) response.writeHead(400);
      response.end(`The gateway's script failed: ${error}`);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const gateway = {
    url,
    requests,
    /** May be replaced at any time. */
    script,
    options: { baseUrl: url, apiKeyHeader: "x-api-key", apiKey: GATEWAY_KEY, model: GATEWAY_MODEL },
    env: { GATEWAY_BASE_URL: url, GATEWAY_API_KEY_HEADER: "x-api-key", GATEWAY_API_KEY: GATEWAY_KEY, GATEWAY_MODEL },
    /** Ends stalled answers too, and throws what the script threw, so that a failed assertion in it is not lost. */
    async close() {
      await new Promise((resolve) => server.close(resolve).closeAllConnections());
      if (scriptErrors.length > 0) throw scriptErrors[0];
    },
  };
  return gateway;
}

export type ScriptedGateway = Awaited<ReturnType<typeof startGateway>>;

/** A script that gives the answers in order, and then repeats the last. */
export function inOrder(...answers: (Answer | string)[]): GatewayScript {
  let next = 0;
  return () => answers[Math.min(next++, answers.length - 1)] ?? "OK";
}

async function send(response: ServerResponse, answer: Answer, streaming: boolean, index: number) {
  if (answer.respond) return void (await answer.respond(response));
  if (answer.stall === "before-headers") return;
  if (answer.cut === "before-headers") return void response.destroy();
  const { contentType, content, ending } = partsOf(answer, streaming, index);
  response.writeHead(answer.status ?? 200, { "content-type": contentType, ...answer.headers }).flushHeaders();
  await new Promise((resolve) => response.write(content, resolve));
  if (answer.cut) response.destroy();
  else if (!answer.stall) response.end(ending);
}

function partsOf(answer: Answer, streaming: boolean, index: number) {
  if (answer.body !== undefined || (answer.status ?? 200) !== 200) {
    const { body = "" } = answer;
    const content = typeof body === "string" || body instanceof Uint8Array ? body : JSON.stringify(body);
    return { contentType: "application/json", content, ending: "" };
  }
  const { framing = "sse", streamError } = answer;
  const error = streamError && { type: "error", error: { message: streamError.type, ...streamError } };
  if (!streaming) {
    const json = JSON.stringify(error ?? messageOf(answer, index));
    return { contentType: "application/json", content: json.slice(0, -1), ending: json.slice(-1) };
  }
  const events = eventsOf(answer, index);
  const errorBytes =
    error &&
    (framing === "binary"
      ? binaryFrame(
          { ":message-type": "exception", ":exception-type": error.error.type },
          JSON.stringify({ message: error.error.message }),
        )
      : encodeEvents([error], framing));
  return {
    contentType: framing === "binary" ? "application/vnd.amazon.eventstream" : "text/event-stream",
    content: encodeEvents(events.slice(0, -2), framing),
    ending: errorBytes ?? encodeEvents(events.slice(-2), framing),
  };
}

function messageOf({ text, thinking, toolCalls = [], usage = {}, stopReason }: Answer, index: number) {
  const content: ContentBlock[] = [
    ...(thinking ? [{ type: "thinking", thinking, signature: `signature-${index}` }] : []),
    ...(text ? [{ type: "text", text }] : []),
    ...toolCalls.map(({ id, name, input = {} }, position) => ({
      type: "tool_use",
      id: id ?? `toolu_${index}_${position}`,
      name,
      input,
    })),
  ];
  return {
    id: `msg_${index}`,
    type: "message",
    role: "assistant",
    content,
    stop_reason: stopReason ?? (toolCalls.length > 0 ? "tool_use" : "end_turn"),
    usage: {
      input_tokens: usage.inputTokens ?? 10,
      output_tokens: usage.outputTokens ?? 5,
      cache_read_input_tokens: usage.cacheReadInputTokens ?? 0,
      cache_creation_input_tokens: usage.cacheCreationInputTokens ?? 0,
    },
  };
}

/** The events that stream an answer. The last two are `message_delta` and `message_stop`. */
export function eventsOf(answer: Answer, index = 0): WireEvent[] {
  const { content, stop_reason, usage, ...message } = messageOf(answer, index);
  const opening = {
    ...message,
    content: [],
    stop_reason: null,
    usage: { ...usage, output_tokens: Math.min(1, usage.output_tokens) },
  };
  return [
    { type: "message_start", message: opening },
    ...content.flatMap(blockEvents),
    { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: usage.output_tokens } },
    { type: "message_stop" },
  ];
}

function blockEvents(block: ContentBlock, index: number): WireEvent[] {
  const halves = (type: string, field: string, value: unknown) => {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    const middle = Math.ceil(text.length / 2);
    return [text.slice(0, middle), text.slice(middle)].map((half) => ({ type, [field]: half }));
  };
  const events = (emptied: object, deltas: object[]) => [
    { type: "content_block_start", index, content_block: { ...block, ...emptied } },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
  if (block.type === "text") return events({ text: "" }, halves("text_delta", "text", block.text));
  if (block.type === "tool_use") return events({ input: {} }, halves("input_json_delta", "partial_json", block.input));
  return events({ thinking: "", signature: "" }, [
    ...halves("thinking_delta", "thinking", block.thinking),
    { type: "signature_delta", signature: block.signature },
  ]);
}

export function encodeEvents(events: WireEvent[], framing: Framing = "sse", newline = "\n"): Buffer {
  return Buffer.concat(
    events.map((event) => {
      const json = JSON.stringify(event);
      if (framing === "binary") {
        const headers = { ":message-type": "event", ":event-type": "chunk", ":content-type": "application/json" };
        return binaryFrame(headers, JSON.stringify({ bytes: Buffer.from(json).toString("base64") }));
      }
      return Buffer.from(
        `${framing === "sse" ? `event: ${event.type}${newline}` : ""}data: ${json}${newline}${newline}`,
      );
    }),
  );
}

const codec = new EventStreamCodec(
  (bytes: Uint8Array) => Buffer.from(bytes).toString(),
  (text) => Buffer.from(text),
);

export function binaryFrame(headers: Record<string, string>, body = ""): Uint8Array {
  const typed = Object.entries(headers).map(([name, value]) => [name, { type: "string", value }]);
  return codec.encode({ headers: Object.fromEntries(typed), body: Buffer.from(body) });
}
