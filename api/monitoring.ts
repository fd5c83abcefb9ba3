import { z } from "zod";
import { ConstellationError } from "../domain/errors.js";
import type { App, Context } from "./context.js";

export async function monitoringRoutes(app: App, { db, metrics, isReady }: Context): Promise<void> {
  const tags = ["Monitoring"];

  app.get(
    "/healthz",
    {
      config: { access: "anyone" },
      schema: {
        tags,
        summary: "200 once messages can be sent",
        response: { 200: z.object({ status: z.literal("ok") }) },
      },
    },
    async () => {
      if (!isReady()) throw new ConstellationError("unavailable", "The server is starting. Try again in a moment.");
      // Temporal is left out: messages are delivered without it.
      await db.checkWritable();
      return { status: "ok" as const };
    },
  );

  app.get(
    "/metrics",
    { config: { access: "operator" }, schema: { tags, summary: "Metrics for Prometheus" } },
    async (_, reply) => {
      const text = await metrics.render();
      return reply.type(metrics.registry.contentType).send(text);
    },
  );
}
