import type { FastifyReply, FastifyRequest, RouteOptions } from "fastify";
import { validatorCompiler } from "fastify-type-provider-zod";
import { z } from "zod";
import { personBehind } from "../domain/actor.js";
import { IdempotencyHeader, NoFields } from "../domain/schemas/common.js";
import { ExportLine } from "../domain/schemas/export.js";
import { GROUPS } from "../operations/index.js";
import { type Input, isOpen, type OpenOperation, type Operation, paramsOf } from "../operations/operation.js";
import type { OperationCall } from "../operations/perform.js";
import { bearerToken } from "./auth.js";
import { describeAttachment } from "./bundles/attachment.js";
import type { App, Context } from "./context.js";
import { JSON_LINES, sendLines } from "./json-lines.js";
import { streamInbox } from "./live/inbox-stream.js";
import { longPoll } from "./live/long-poll.js";

const NOT_JSON: Partial<Record<string, object>> = {
  download: { description: "The file", content: { "application/octet-stream": { schema: z.any() } } },
  text: { description: "The text", content: { "text/plain": { schema: z.string() } } },
  lines: { description: "One of these on each line", content: { [JSON_LINES]: { schema: ExportLine } } },
};

/** Makes a route of every operation. */
export async function operationRoutes(app: App, context: Context): Promise<void> {
  async function answer(operation: Operation, request: FastifyRequest, reply: FastifyReply): Promise<unknown> {
    const input = inputOf(request, context);
    const call = callOf(context, operation, request);
    if (operation.carried === "stream") return streamInbox(context, call, input, reply);
    if (operation.carried === "upload") {
      call.upload = (actor, use) => context.intake.receive(request.raw, personBehind(actor), use);
    }
    return longPoll(context, call, input, reply);
  }

  function routeOf(declared: Operation | OpenOperation, tag: string): RouteOptions {
    const [method = "", url = ""] = declared.route.split(" ");
    const carried = isOpen(declared) ? undefined : declared.carried;
    return {
      method,
      url,
      config: { access: isOpen(declared) ? declared.who : undefined, readsOwnBody: carried === "upload" },
      exposeHeadRoute: carried !== "stream" && carried !== "lines",
      schema: { ...schemaOf(declared), tags: [tag] },
      // The intake reads, parses and validates an upload, away from the main thread.
      validatorCompiler: (route) =>
        carried === "upload" && route.httpPart === "body" ? () => true : validatorCompiler(route as never),
      async handler(request, reply) {
        const output = isOpen(declared)
          ? await declared.run(context, { ...inputOf(request, context), token: bearerToken(request) })
          : await answer(declared, request, reply);
        if (carried === "stream") return;
        if (carried === "lines") return sendLines(reply, output as AsyncIterable<unknown>);
        if (carried === "text") reply.type("text/plain; charset=utf-8");
        if (carried === "download") describeAttachment(reply, inputOf(request, context).params["*"] ?? "");
        return reply.code(declared.existed?.(output) ? 200 : (declared.status ?? 200)).send(output);
      },
    };
  }

  const routes = Object.entries(GROUPS).flatMap(([tag, group]) =>
    Object.values(group).map((declared) => routeOf(declared, tag)),
  );
  for (const route of routes.filter(({ config }) => !config?.readsOwnBody)) app.route(route);
  await app.register(async (uploads) => {
    uploads.removeAllContentTypeParsers();
    uploads.addContentTypeParser("application/json", async () => ({}));
    for (const route of routes.filter(({ config }) => config?.readsOwnBody)) uploads.route(route);
  });
}

export function callOf(context: Context, operation: Operation, { caller }: FastifyRequest): OperationCall {
  const { courier, sendGroups: groups } = context;
  return { services: context, operation, caller, groups, carry: (commit) => courier.carry(commit) };
}

function schemaOf(declared: Operation | OpenOperation): RouteOptions["schema"] {
  const { route, summary, description, query, output, status = 200 } = declared;
  const { idempotent, carried } = isOpen(declared) ? { idempotent: false, carried: undefined } : declared;
  const body = declared.body ?? (route.startsWith("POST") ? NoFields : undefined);
  const response = { [status]: NOT_JSON[carried ?? ""] ?? output, ...(declared.existed && { 200: output }) };
  return {
    summary,
    description: [description, `Who may call it: ${declared.who}.`].filter(Boolean).join("\n\n"),
    params: paramsOf(route),
    ...(query && { querystring: query }),
    ...(body && { body }),
    ...(idempotent && { headers: IdempotencyHeader }),
    ...(carried !== "stream" && { response }),
  };
}

function inputOf({ params, query, body, headers, protocol, host }: FastifyRequest, { publicUrl }: Context): Input {
  const idempotencyKey = headers["idempotency-key"]?.toString();
  return {
    params: params as Input["params"],
    query,
    body,
    idempotencyKey,
    origin: publicUrl ?? `${protocol}://${host}`,
  };
}
