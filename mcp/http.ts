import { createMcpHandler } from "@modelcontextprotocol/server";
import { type ContextFor, createMcpServer } from "./server.js";

/** Answers one message, or one batch, of streamable HTTP. Nothing outlives it, so any process can answer the next. */
export function answerOverHttp(request: Request, message: unknown, contextFor: ContextFor): Promise<Response> {
  // The tools never change, so there is nothing to subscribe to.
  const handler = createMcpHandler(() => createMcpServer("remote", contextFor), { maxSubscriptions: 0 });
  return handler.fetch(request, { parsedBody: message });
}
