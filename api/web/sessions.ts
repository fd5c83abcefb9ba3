import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { ConstellationError } from "../../domain/errors.js";
import { InviteAcceptance } from "../../domain/schemas/access.js";
import { NoContent } from "../../domain/schemas/common.js";
import { Session } from "../../domain/schemas/page.js";
import type { Authenticated } from "../../store/actor.js";
import { acceptInvite } from "../../store/invites.js";
import { readParticipant } from "../../store/participants.js";
import { authenticate, revokeToken } from "../../store/tokens.js";
import { readWorkspace } from "../../store/workspaces.js";
import type { App, Context } from "../context.js";
import { dropSession, keepSession, sessionToken, sessionTokens } from "./cookies.js";

/** Signing a browser in and out. Only the page can call these, so the API's description leaves them out. */
export async function sessionRoutes(app: App, { db, publicUrl }: Context): Promise<void> {
  const config = { access: "anyone" } as const;

  /** Nobody, if the token was revoked. */
  async function holderOf(token: string | undefined): Promise<Authenticated | undefined> {
    if (token === undefined) return undefined;
    return authenticate(db, token).catch((error) => {
      if (error instanceof ConstellationError && error.code === "unauthenticated") return undefined;
      throw error;
    });
  }

  function revoke(actor: Authenticated): Promise<void> {
    return db.transaction(actor.workspaceId, (tx) => revokeToken(tx, actor, actor.tokenId));
  }

  app.post(
    "/sessions",
    { config, schema: { hide: true, body: InviteAcceptance, response: { 201: Session } } },
    async (request, reply) => {
      const held = sessionTokens(request, publicUrl);
      requireCookieCanBeKept(request, publicUrl);
      const known = await holderOf(sessionToken(request, publicUrl));
      const { token, ...session } = await acceptInvite(db, request.body, known);
      const replaced = await holderOf(held.get(session.workspace.id));
      if (replaced) await revoke(replaced);
      keepSession(reply, session.workspace.id, token, publicUrl);
      return reply.code(201).send(session);
    },
  );

  app.get(
    "/sessions",
    { config, schema: { hide: true, response: { 200: z.array(Session) } } },
    async (request, reply) => {
      const sessions: Session[] = [];
      for (const [workspaceId, token] of sessionTokens(request, publicUrl)) {
        const actor = await holderOf(token);
        if (!actor) {
          dropSession(reply, workspaceId);
          continue;
        }
        const session = await db.transaction(actor.workspaceId, async (tx) => ({
          workspace: await readWorkspace(tx),
          participant: await readParticipant(tx, actor.id),
        }));
        sessions.push(session);
      }
      return sessions;
    },
  );

  app.delete(
    "/sessions/current",
    { schema: { hide: true, response: { 204: NoContent } } },
    async ({ actor }, reply) => {
      await revoke(actor);
      dropSession(reply, actor.workspaceId);
      return reply.code(204).send();
    },
  );
}

/** Said before the code is used up: over plain HTTP a browser drops a Secure cookie, except on its own machine. */
function requireCookieCanBeKept({ headers }: FastifyRequest, publicUrl: string | undefined): void {
  const insecure = headers.origin?.startsWith("http:") && headers["sec-fetch-site"] === undefined;
  if (!insecure || !publicUrl?.startsWith("https:")) return;
  throw new ConstellationError(
    "forbidden",
    `Browsers sign in to this server over HTTPS only. Open the same link at ${publicUrl}.`,
  );
}
