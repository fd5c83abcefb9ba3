import { expect, onTestFinished } from "vitest";
import {
  InvokeModelGatewayError,
  type InvokeModelGatewayOptions,
  invokeModelGateway,
  type ModelProvider,
  type ModelRequest,
  type StreamChunk,
} from "../../gateway/index.js";
import { type Answer, GATEWAY_KEY, GATEWAY_MODEL, type GatewayScript, startGateway } from "../support/gateway.js";

export const ASK: ModelRequest = { messages: [{ role: "user", content: "Hello" }] };
export const OFFLINE = {
  baseUrl: "http://gateway.invalid",
  apiKeyHeader: "x-api-key",
  apiKey: GATEWAY_KEY,
  model: GATEWAY_MODEL,
  fetch: () => Promise.reject(new Error("offline")),
};

export async function setUp(script?: GatewayScript | Answer, options: Partial<InvokeModelGatewayOptions> = {}) {
  const gateway = await startGateway(typeof script === "object" ? () => script : script);
  onTestFinished(() => gateway.close());
  return { gateway, provider: invokeModelGateway({ ...gateway.options, ...options }) };
}

export async function collect(stream: AsyncIterable<StreamChunk>) {
  const chunks: StreamChunk[] = [];
  for await (const chunk of stream) chunks.push(chunk);
  return chunks;
}

export async function streamed(provider: ModelProvider, request = ASK) {
  const last = (await collect(provider.stream(request))).at(-1);
  if (last?.type !== "done") throw new Error("The stream ended without a done chunk");
  return last.response;
}

export const CALLS = [
  { method: "complete", call: (provider: ModelProvider, request = ASK) => provider.complete(request) },
  { method: "stream", call: streamed },
];

export async function failureOf(call: Promise<unknown>) {
  const error = await call.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InvokeModelGatewayError);
  return error as InvokeModelGatewayError;
}

/** A socket merges writes, so exact cuts are delivered through a replacement `fetch`. */
export function providerOver(pieces: Uint8Array[]) {
  const body = new ReadableStream({
    start(controller) {
      for (const piece of pieces) controller.enqueue(piece);
      controller.close();
    },
  });
  return invokeModelGateway({ ...OFFLINE, fetch: async () => new Response(body) });
}
