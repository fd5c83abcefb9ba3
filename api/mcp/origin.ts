import type { FastifyRequest } from "fastify";
import { ConstellationError } from "../../domain/errors.js";

const LOOPBACK_HOST = /^(?:localhost|127(?:\.\d+){3}|\[::1\])(?::\d+)?$/;

/**
 * Refuses another site's page, as MCP requires. Matching the Host header is not enough, since a page can point its own
 * name at this server. Desktop apps send no origin, or one with a scheme of their own.
 */
export function requireNoOtherSite({ headers: { origin }, host }: FastifyRequest, publicUrl: string | undefined): void {
  if (origin === undefined || !/^(?:https?:|null$)/i.test(origin)) return;
  if (publicUrl && origin === new URL(publicUrl).origin) return;
  if (LOOPBACK_HOST.test(host) && origin === `http://${host}`) return;
  throw new ConstellationError("forbidden", "/mcp takes no request from another site's page. Send no Origin header.");
}
