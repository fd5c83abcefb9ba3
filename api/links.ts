import type { FastifyRequest } from "fastify";
import type { IssuedCode } from "../domain/schemas/access.js";
import type { Code } from "../store/invites.js";

/** The code goes in the fragment, which browsers keep out of requests, and so out of proxies' logs. */
export function withJoinUrl(code: Code, request: FastifyRequest, publicUrl: string | undefined): IssuedCode {
  return { ...code, url: `${publicUrl ?? `${request.protocol}://${request.host}`}/join#${code.code}` };
}
