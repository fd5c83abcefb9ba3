import { timingSafeEqual } from "node:crypto";
import type { FastifyRequest } from "fastify";
import { ConstellationError } from "../domain/errors.js";
import { hashSecret } from "../domain/ids.js";
import { identify, type TokenHolder } from "../operations/access/actor.js";
import type { ApiDeps, App } from "./context.js";
import { sessionToken } from "./web/cookies.js";

declare module "fastify" {
  interface FastifyContextConfig {
    /** Who may call the route. A participant, unless it says otherwise. */
    access?: "operator" | "anyone";
    readsOwnBody?: boolean;
  }
  interface FastifyRequest {
    caller: TokenHolder;
  }
}

const REMEMBER_MS = 10_000;

/** Finds whose token it is before the body is read, on every route of `app`. What they may do is decided later. */
export function requireTokens(app: App, { db, operatorToken, publicUrl }: ApiDeps): void {
  const operatorHash = Buffer.from(hashSecret(operatorToken));
  const isOperator = (token: string): boolean => timingSafeEqual(Buffer.from(hashSecret(token)), operatorHash);

  // Safe to remember, since each operation reads the token again. Forgetting is what notes its last use.
  const holders = new Map<string, TokenHolder>();
  const forgetting = setInterval(() => holders.clear(), REMEMBER_MS).unref();
  app.addHook("onClose", async () => clearInterval(forgetting));

  app.decorateRequest("caller");
  app.addHook("onRequest", async (request) => {
    const { access } = request.routeOptions.config;
    if (access === "anyone") return;
    const token = bearerToken(request) ?? sessionToken(request, publicUrl);
    if (token === undefined) {
      throw new ConstellationError("unauthenticated", 'Send a token in the header "Authorization: Bearer TOKEN".');
    }
    if (access === "operator") {
      if (isOperator(token)) return;
      const known = await identify(db, token).then(Boolean, () => false);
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
    const holder = holders.get(token) ?? (await identify(db, token));
    holders.set(token, holder);
    request.caller = { viaAgentId, ...holder };
  });
}

export function bearerToken(request: FastifyRequest): string | undefined {
  return /^bearer\s+(.+)$/i.exec(request.headers.authorization ?? "")?.[1];
}
