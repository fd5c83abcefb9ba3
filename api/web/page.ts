import { fileURLToPath } from "node:url";
import fastifyStatic from "@fastify/static";
import type { App } from "../context.js";

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

const HEADERS = {
  "content-security-policy": CONTENT_SECURITY_POLICY,
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

/** Serves the built page. It holds no data, so it needs no token. */
export async function pageRoutes(app: App): Promise<void> {
  const root = fileURLToPath(import.meta.resolve("#package/dist/web"));
  app.addHook("onRequest", async (_, reply) => void reply.headers(HEADERS));
  // An asset's name holds a hash of its content.
  await app.register(fastifyStatic, {
    root: `${root}/assets`,
    prefix: "/assets/",
    preCompressed: true,
    immutable: true,
    maxAge: "1y",
    index: false,
  });
  for (const url of ["/", "/join", "/sign-in", "/w/*"]) {
    app.get(url, { schema: { hide: true } }, (_, reply) =>
      reply.header("cache-control", "no-cache").sendFile("index.html", root, { cacheControl: false }),
    );
  }
}
