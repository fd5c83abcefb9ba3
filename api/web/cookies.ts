import { createHash } from "node:crypto";
import { gcm } from "@noble/ciphers/aes.js";
import { managedNonce } from "@noble/ciphers/utils.js";
import type { FastifyReply, FastifyRequest } from "fastify";
import { ConstellationError } from "../../domain/errors.js";
import { PAGE_KEY_HEADER, WORKSPACE_HEADER } from "../../domain/page-headers.js";

// Browsers send a host's cookies to all of its ports, and so to any development server beside this one. The token is
// therefore sealed with a key from the page's storage, which is kept apart by port. Neither opens anything alone.

const PREFIX = "constellation-";
const ATTRIBUTES = { path: "/v1", httpOnly: true, sameSite: "strict" } as const;
const LIFE_SECONDS = 90 * 24 * 60 * 60;
const cipher = managedNonce(gcm);

/** The token of the session that a request of the page names; nothing for any other request. */
export function sessionToken(request: FastifyRequest, publicUrl: string | undefined): string | undefined {
  const workspaceId = request.headers[WORKSPACE_HEADER]?.toString();
  if (workspaceId === undefined) return undefined;
  return sessionTokens(request, publicUrl).get(workspaceId);
}

/** The browser's tokens by workspace. Cookies of another installation on this host do not unseal, and are left out. */
export function sessionTokens(request: FastifyRequest, publicUrl: string | undefined): Map<string, string> {
  requireOwnOrigin(request, publicUrl);
  const key = pageKey(request);
  const tokens = new Map<string, string>();
  for (const [name, value = ""] of Object.entries(request.cookies)) {
    const token = name.startsWith(PREFIX) ? unseal(value, key) : undefined;
    if (token) tokens.set(name.slice(PREFIX.length), token);
  }
  return tokens;
}

export function keepSession(reply: FastifyReply, workspaceId: string, token: string, publicUrl?: string): void {
  const secure = [publicUrl, reply.request.headers.origin].some((url) => url?.startsWith("https:"));
  const sealed = seal(token, pageKey(reply.request));
  reply.setCookie(PREFIX + workspaceId, sealed, { ...ATTRIBUTES, secure, maxAge: LIFE_SECONDS });
}

export function dropSession(reply: FastifyReply, workspaceId: string): void {
  reply.clearCookie(PREFIX + workspaceId, ATTRIBUTES);
}

/** Browsers leave out Sec-Fetch-Site over plain HTTP, and Origin on reads from the same origin. */
function requireOwnOrigin({ headers, host }: FastifyRequest, publicUrl: string | undefined): void {
  const { origin, "sec-fetch-site": site } = headers;
  const own = [`http://${host}`, `https://${host}`, publicUrl && new URL(publicUrl).origin];
  if (site === undefined ? origin === undefined || own.includes(origin) : site === "same-origin") return;
  throw new ConstellationError("forbidden", "Only Constellation's own page can use a browser's session. Send a token.");
}

function pageKey({ headers }: FastifyRequest): Buffer {
  const key = headers[PAGE_KEY_HEADER]?.toString() ?? "";
  if (key.length >= 32) return createHash("sha256").update(key).digest();
  throw new ConstellationError("unauthenticated", "Only Constellation's own page has sessions. Send a token.");
}

function seal(token: string, key: Buffer): string {
  return Buffer.from(cipher(key).encrypt(Buffer.from(token))).toString("base64url");
}

function unseal(value: string, key: Buffer): string | undefined {
  try {
    return Buffer.from(cipher(key).decrypt(Buffer.from(value, "base64url"))).toString();
  } catch {
    return undefined;
  }
}
