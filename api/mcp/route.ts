import type { FastifyReply, FastifyRequest } from "fastify";
import { type Actor, personBehind } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { answerOverHttp } from "../../mcp/http.js";
import { operationAt, parseInput, type RawInput } from "../../operations/calls.js";
import { inbox } from "../../operations/inbox/inbox.js";
import { checked } from "../../operations/perform.js";
import { RelayedCalls } from "../../tools/relay.js";
import { bundleIn } from "../bundles/intake.js";
import type { ThreadAnswer } from "../bundles/thread.js";
import type { App, Context } from "../context.js";
import { longPoll } from "../live/long-poll.js";
import { callOf } from "../operations.js";
import { parseJsonBody } from "../parse-json.js";
import { explain } from "../problems.js";
import { requireNoOtherSite } from "./origin.js";
import { isShareCall, MESSAGE_BYTES } from "./share-call.js";

/** The agent tools over streamable HTTP. Each call that a tool makes goes through the wrapper, as a request's does. */
export async function mcpRoute(app: App, context: Context): Promise<void> {
  const { intake } = context;
  app.addHook("onRequest", async (request) => requireNoOtherSite(request, context.publicUrl));
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("application/json", async () => ({}));

  app.post("/mcp", { config: { readsOwnBody: true }, schema: { hide: true } }, async (request, reply) => {
    const agent = await requireAgent(context, request);
    const light = await intake.hold(request.raw, personBehind(agent), async (body) => {
      const message = body.length <= MESSAGE_BYTES ? parseMessage(body) : undefined;
      // It may wait a long time, so it is answered once its memory is given back.
      if (message && ![message].flat().some(isShareCall)) return message;
      const staged = Array.isArray(message) ? undefined : await intake.prepare({ body, isToolCall: true });
      await answer(context, reply, staged ? (staged.message ?? bundleIn(staged)) : (message ?? []), staged);
      return undefined;
    });
    if (light) await answer(context, reply, light);
    return reply;
  });

  // There is no stream to open and no session to end.
  app.route({
    method: ["GET", "DELETE"],
    url: "/mcp",
    schema: { hide: true },
    handler: (_, reply) => reply.code(405).header("allow", "POST").send(),
  });
}

/** The token must open an inbox, which a post-only one does not. */
async function requireAgent(context: Context, request: FastifyRequest): Promise<Actor> {
  const actor = await checked(callOf(context, inbox, request), async (scope) => scope.actor);
  if (actor.kind === "agent") return actor;
  throw new ConstellationError(
    "forbidden",
    "MCP takes an agent's token, and this is a person's: an agent that wrote as you would get past the loop cap.",
  );
}

function parseMessage(body: Uint8Array): object {
  const message = parseJsonBody(body);
  if (typeof message === "object" && message !== null) return message;
  throw new ConstellationError("invalid_request", "Send a JSON-RPC message, or a batch of them.");
}

/** Resolves when the answer has gone out, or the client has left. */
async function answer(context: Context, reply: FastifyReply, message: object, staged?: ThreadAnswer): Promise<void> {
  const { headers } = reply.request;
  const left = new AbortController();
  reply.raw.once("close", () => left.abort());
  const request = new Request("http://constellation.invalid/mcp", {
    method: "POST",
    headers: Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]),
    signal: left.signal,
  });
  const response = await answerOverHttp(request, message, async (signal) => ({
    face: "remote",
    calls: new RelayedCalls(async (route, raw) => {
      for (const ended of [signal, left.signal]) ended.throwIfAborted();
      return relay(context, reply, route, raw, staged);
    }),
  }));
  await reply.send(response);
}

async function relay(
  context: Context,
  reply: FastifyReply,
  route: string,
  raw: RawInput,
  staged?: ThreadAnswer,
): Promise<unknown> {
  const operation = operationAt(route);
  // A bundle in a batch is prepared only now.
  const prepare = (): Promise<ThreadAnswer> =>
    context.intake.prepare({ body: new TextEncoder().encode(JSON.stringify(raw.body)) });
  const upload = operation.carried === "upload" ? bundleIn(staged ?? (await prepare())) : undefined;
  const input = upload ? { ...parseInput({ route: operation.route }, raw), body: upload } : parseInput(operation, raw);
  // Not a refusal, which a tool that waits would take for passing trouble and outlast.
  if (operation.waits?.seconds(input) && context.wakeups.isClosed)
    throw new Error("The server is stopping. Call again.");
  try {
    return await longPoll(context, callOf(context, operation, reply.request), input, reply);
  } catch (error) {
    const refusal = explain(error, reply.request);
    context.metrics.refusals.inc({ code: refusal.code });
    throw refusal;
  }
}
