import swagger from "@fastify/swagger";
import swaggerUi from "@fastify/swagger-ui";
import { jsonSchemaTransform } from "fastify-type-provider-zod";
import { z } from "zod";
import { ERRORS } from "../domain/errors.js";
import manifest from "../package.json" with { type: "json" };
import type { App } from "./context.js";

const CODES = Object.entries(ERRORS).map(([code, { status, title }]) => `| ${status} | \`${code}\` | ${title} |`);
const DESCRIPTION = [manifest.description, "", "| Status | Error | Meaning |", "| --- | --- | --- |", ...CODES].join(
  "\n",
);
const Problem = z
  .object({ status: z.int(), code: z.enum(Object.keys(ERRORS)), title: z.string(), detail: z.string() })
  .describe("An error; `detail` says what to do");
const ERROR_RESPONSE = { description: "An error", content: { "application/problem+json": { schema: Problem } } };

/** Serves `/openapi.json` and `/docs`, made from the schemas of the routes registered after this. */
export async function describeRoutes(app: App): Promise<void> {
  await app.register(swagger, {
    openapi: {
      openapi: "3.1.0",
      info: { title: "Constellation", description: DESCRIPTION, version: manifest.version },
      components: {
        securitySchemes: {
          participant: { type: "http", scheme: "bearer", description: "A person's or an agent's token" },
          operator: { type: "http", scheme: "bearer", description: "The operator token" },
        },
      },
    },
    transform: (input) => {
      const { access = "participant" } = input.route.config ?? {};
      const security = access === "anyone" ? [] : [{ [access]: [] }];
      const response = { ...(input.schema?.response as object), default: ERROR_RESPONSE };
      return jsonSchemaTransform({ ...input, schema: { ...input.schema, security, response } });
    },
  });
  await app.register(swaggerUi, { routePrefix: "/docs", staticCSP: false, uiConfig: { validatorUrl: null } });
  app.get("/openapi.json", { schema: { hide: true } }, async () => app.swagger());
}
