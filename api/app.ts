import cookie from "@fastify/cookie";
import Fastify, { type FastifyBaseLogger, LogController } from "fastify";
import { serializerCompiler, validatorCompiler, type ZodTypeProvider } from "fastify-type-provider-zod";
import { ConstellationError } from "../domain/errors.js";
import { subscribe } from "../store/events.js";
import { requireTokens } from "./auth.js";
import type { ApiDeps, App, Context } from "./context.js";
import { Courier } from "./courier.js";
import { deliverEarlyRefusals } from "./early-refusals.js";
import { acceptJsonBodies } from "./json-body.js";
import { Presence } from "./live/presence.js";
import { Wakeups } from "./live/wakeups.js";
import { Metrics } from "./metrics.js";
import { describeRoutes } from "./openapi.js";
import { sendProblem } from "./problems.js";
import { auditRefusals } from "./refusal-audit.js";
import { attentionRoutes } from "./routes/attention.js";
import { bundleRoutes } from "./routes/bundles.js";
import { channelRoutes } from "./routes/channels.js";
import { hostedRoutes } from "./routes/hosted.js";
import { inboxRoutes } from "./routes/inbox.js";
import { inviteRoutes } from "./routes/invites.js";
import { messageRoutes } from "./routes/messages.js";
import { operationRoutes } from "./routes/operation.js";
import { participantRoutes } from "./routes/participants.js";
import { tokenRoutes } from "./routes/tokens.js";
import { traceRoutes } from "./routes/traces.js";
import { webhookRoutes } from "./routes/webhooks.js";
import { workspaceRoutes } from "./routes/workspaces.js";
import { pageRoutes } from "./web/page.js";
import { sessionRoutes } from "./web/sessions.js";

const V1_ROUTES = [
  workspaceRoutes,
  inviteRoutes,
  tokenRoutes,
  sessionRoutes,
  participantRoutes,
  hostedRoutes,
  channelRoutes,
  messageRoutes,
  bundleRoutes,
  inboxRoutes,
  attentionRoutes,
  traceRoutes,
  webhookRoutes,
];

/** The whole API. It opens no port. */
export async function buildApp(deps: ApiDeps): Promise<App> {
  const app: App = Fastify({
    loggerInstance: deps.log as FastifyBaseLogger,
    // Fastify's own line holds the URL, and so the words of a search.
    logController: new LogController({ disableRequestLogging: true }),
    return503OnClosing: false,
    frameworkErrors: (error, request, reply) => void sendProblem(error, request, reply),
    routerOptions: { maxParamLength: 4096, ignoreTrailingSlash: true },
  }).withTypeProvider<ZodTypeProvider>();
  const context = createContext(app, deps);

  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(serializerCompiler);
  acceptJsonBodies(app);
  deliverEarlyRefusals(app);
  app.setErrorHandler((error, request, reply) => {
    context.metrics.refusals.inc({ code: sendProblem(error, request, reply).code });
  });
  app.setNotFoundHandler(() => {
    throw new ConstellationError("not_found", "There is no such call. The API is under /v1, and described at /docs.");
  });
  app.addHook("onResponse", async ({ log, method, routeOptions, actor }, { statusCode, elapsedTime }) => {
    const line = { method, route: routeOptions.url, status: statusCode, ms: Math.round(elapsedTime), actor: actor?.id };
    log[routeOptions.url === "/healthz" ? "debug" : "info"](line, "request");
  });

  await describeRoutes(app);
  await app.register(pageRoutes);
  await app.register(async (guarded: App) => {
    await guarded.register(cookie);
    requireTokens(guarded, deps);
    auditRefusals(guarded, context);
    guarded.addHook("onRequest", async (_, reply) => {
      reply.header("cache-control", "no-store").header("x-content-type-options", "nosniff");
    });
    await guarded.register(operationRoutes, context);
    for (const routes of V1_ROUTES) await guarded.register(routes, { ...context, prefix: "/v1" });
  });
  return app;
}

function createContext(app: App, deps: ApiDeps): Context {
  const { db, log } = deps;
  const metrics = new Metrics(db);
  const wakeups = new Wakeups();
  const presence = new Presence(db, wakeups, log);
  const unsubscribe = subscribe(db.url, wakeups);
  // Streams and long-polls end first, or the server would wait for them.
  app.addHook("preClose", async () => wakeups.close());
  app.addHook("onClose", async () => void (await Promise.all([presence.close(), unsubscribe()])));
  return {
    ...deps,
    metrics,
    wakeups,
    presence,
    courier: new Courier({ ...deps, wakeups, metrics }),
    asCaller: ({ actor }, work) => db.transaction(actor.workspaceId, (tx) => work(tx, actor)),
  };
}
