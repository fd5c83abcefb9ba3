import { ConstellationError } from "../domain/errors.js";
import type { App } from "./context.js";
import { parseJsonBody } from "./parse-json.js";

export const NOT_JSON = 'Send the body as JSON, with "Content-Type: application/json".';

const BODY_MS = 30_000;

/** Bodies are JSON in UTF-8, and a missing one reads as `{}`. One that is slow to arrive loses its connection. */
export function acceptJsonBodies(app: App, limitMs = BODY_MS): void {
  app.addHook("preParsing", async ({ raw, routeOptions }) => {
    if (raw.complete || routeOptions.config.readsOwnBody) return;
    const timer = setTimeout(() => raw.complete || raw.socket.destroy(), limitMs).unref();
    raw.once("close", () => clearTimeout(timer));
  });
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("application/json", { parseAs: "buffer" }, async (_: unknown, body: Buffer) =>
    parseJsonBody(body),
  );
  app.addContentTypeParser("*", { parseAs: "buffer" }, async (_: unknown, body: Buffer) => {
    if (body.length === 0) return {};
    throw new ConstellationError("invalid_request", NOT_JSON);
  });
  app.addHook("preValidation", async (request) => {
    if (request.body === undefined && request.method !== "GET") request.body = {};
  });
}
