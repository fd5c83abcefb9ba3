import cookie from "@fastify/cookie";
import Fastify, { type FastifyBaseLogger, LogController } from "fastify";
import { serializerCompiler, validatorCompiler, type ZodTypeProvider } from "fastify-type-provider-zod";
import { ConstellationError } from "../domain/errors.js";
import { subscribe } from "../store/database/events.js";
import { requireTokens } from "./auth.js";
import { BundleIntake } from "./bundles/intake.js";
import type { ApiDeps, App, Context } from "./context.js";
import { Courier } from "./courier.js";
import { deliverEarlyRefusals } from "./early-refusals.js";
import { acceptJsonBodies } from "./json-body.js";
import { Presence } from "./live/presence.js";
import { Wakeups } from "./live/wakeups.js";
import { mcpRoute } from "./mcp/route.js";
import { Metrics } from "./metrics.js";
import { monitoringRoutes } from "./monitoring.js";
import { describeRoutes } from "./openapi.js";
import { operationRoutes } from "./operations.js";
import { sendProblem } from "./problems.js";
import { SendGroups } from "./send-groups.js";
import { runSlackBridge } from "./slack.js";
import { refuseUnreadable } from "./unreadable-requests.js";
import { pageRoutes } from "./web/page.js";
import { sessionRoutes } from "./web/sessions.js";

/** The whole API. It opens no port. */
export async function buildApp(deps: ApiDeps): Promise<App> {
  const app: App = Fastify({
    loggerInstance: deps.log as FastifyBaseLogger,
    // Fastify's own line holds the URL, and so the words of a search.
    logController: new LogController({ disableRequestLogging: true }),
    return503OnClosing: false,
    clientErrorHandler: refuseUnreadable,
    frameworkErrors: (error, request, reply) => void sendProblem(error, request, reply),
    routerOptions: { maxParamLength: 4096, ignoreTrailingSlash: true },
  }).withTypeProvider<ZodTypeProvider>();
  const context = createContext(app, deps);

  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(serializerCompiler);
  acceptJsonBodies(app, deps.bodyLimitMs);
  deliverEarlyRefusals(app);
  app.setErrorHandler((error, request, reply) => {
    context.metrics.refusals.inc({ code: sendProblem(error, request, reply).code });
  });
  app.setNotFoundHandler(() => {
    throw new ConstellationError("not_found", "There is no such call. The API is under /v1, and described at /docs.");
  });
  app.addHook("onResponse", async ({ log, method, routeOptions, caller }, { statusCode, elapsedTime }) => {
    const line = {
      method,
      route: routeOptions.url,
      status: statusCode,
      ms: Math.round(elapsedTime),
      actor: caller?.id,
    };
    log[routeOptions.url === "/healthz" ? "debug" : "info"](line, "request");
  });

  if (deps.slack) await runSlackBridge(app, context, deps.slack);
  await describeRoutes(app);
  await app.register(pageRoutes);
  await app.register(async (guarded: App) => {
    await guarded.register(cookie);
    requireTokens(guarded, deps);
    guarded.addHook("onRequest", async (_, reply) => {
      reply.header("cache-control", "no-store").header("x-content-type-options", "nosniff");
    });
    await guarded.register(monitoringRoutes, context);
    await guarded.register(mcpRoute, context);
    for (const routes of [operationRoutes, sessionRoutes])
      await guarded.register(routes, { ...context, prefix: "/v1" });
  });
  return app;
}

function createContext(app: App, deps: ApiDeps): Context {
  const { db, log } = deps;
  const metrics = new Metrics(db);
  const wakeups = new Wakeups();
  const presence = new Presence(db, wakeups, log);
  const intake = new BundleIntake(deps.uploadStallMs);
  const unsubscribe = subscribe(db, wakeups);
  // Streams and long-polls end first, or the server would wait for them.
  app.addHook("preClose", async () => wakeups.close());
  app.addHook("onClose", async () => void (await Promise.all([presence.close(), intake.close(), unsubscribe()])));
  return {
    ...deps,
    intake,
    metrics,
    wakeups,
    presence,
    sendGroups: new SendGroups(db),
    courier: new Courier({ ...deps, wakeups, metrics }),
  };
}
