import { ConstellationError } from "../../domain/errors.js";
import { IdParams } from "../../domain/schemas/common.js";
import { HostedSettings, TokenUsage } from "../../domain/schemas/hosted.js";
import { accessManagedAgent } from "../../store/agents.js";
import { readSettings } from "../../store/hosted/settings.js";
import { readUsage } from "../../store/hosted/usage.js";
import type { App, Context } from "../context.js";

/** Refuses to host an agent that could never answer. In a split set-up only the workers need the settings. */
export async function requireGateway({ gateway, workflows }: Context): Promise<void> {
  if (gateway.state === "ready" || (await workflows.hasWorkerWithGateway())) return;
  throw new ConstellationError(
    "no_gateway",
    `Hosted agents need a model gateway, and the server has none. ${gateway.problem} Do so where "constellation up" or "constellation worker" runs, and restart it.`,
  );
}

export async function hostedRoutes(app: App, { asCaller }: Context): Promise<void> {
  const tags = ["Hosted agents"];

  app.get(
    "/agents/:id/hosted",
    {
      schema: {
        tags,
        summary: "A hosted agent's settings (its owner or an admin)",
        params: IdParams,
        response: { 200: HostedSettings },
      },
    },
    (request) =>
      asCaller(request, async (tx, actor) => readSettings(tx, await accessManagedAgent(tx, actor, request.params.id))),
  );

  app.get(
    "/usage",
    { schema: { tags, summary: "Hosted agents' budgets, and their tokens by UTC day", response: { 200: TokenUsage } } },
    (request) => asCaller(request, readUsage),
  );
}
