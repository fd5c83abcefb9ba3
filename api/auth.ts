import { timingSafeEqual } from "node:crypto";
import type { FastifyRequest } from "fastify";
import { ConstellationError } from "../domain/errors.js";
import type { Authenticated } from "../store/actor.js";
import { hashSecret } from "../store/ids.js";
import { authenticate } from "../store/tokens.js";
import type { ApiDeps, App } from "./context.js";
import { sessionToken } from "./web/cookies.js";

declare module "fastify" {
  interface FastifyContextConfig {
    /** Who may call the route. A participant, unless it says otherwise. */
    access?: "operator" | "anyone";
  }
  interface FastifyRequest {
    actor: Authenticated;
  }
}

/** Checks the token before the body is read, on every route of `app`. */
export function requireTokens(app: App, { db, operatorToken, publicUrl }: ApiDeps): void {
  const operatorHash = Buffer.from(hashSecret(operatorToken));
  const isOperator = (token: string): boolean => timingSafeEqual(Buffer.from(hashSecret(token)), operatorHash);

  app.decorateRequest("actor");
  app.addHook("onRequest", async (request) => {
    const { access } = request.routeOptions.config;
    if (access === "anyone") return;
    const token = bearerToken(request) ?? sessionToken(request, publicUrl);
    if (token === undefined) {
      throw new ConstellationError("unauthenticated", 'Send a token in the header "Authorization: Bearer TOKEN".');
    }
    if (access === "operator") {
      if (isOperator(token)) return;
      const known = await authenticate(db, token).then(Boolean, () => false);
      throw new ConstellationError(
        known ? "forbidden" : "unauthenticated",
        'This takes the operator token: CONSTELLATION_OPERATOR_TOKEN, or the file "operator-token" in the server\'s home folder.',
      );
    }
    if (isOperator(token)) {
      throw new ConstellationError(
        "unauthenticated",
        "The operator token opens no workspace. Use a person's or an agent's token.",
      );
    }
    const viaAgentId = request.headers["constellation-agent"]?.toString();
    request.actor = { ...(await authenticate(db, token)), viaAgentId };
  });
}

export function bearerToken(request: FastifyRequest): string | undefined {
  return /^bearer\s+(.+)$/i.exec(request.headers.authorization ?? "")?.[1];
}
