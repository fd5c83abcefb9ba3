import type { FastifyRequest } from "fastify";
import { z } from "zod";
import type { Actor, Caller } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { InviteAcceptance } from "../../domain/schemas/access.js";
import { NoContent } from "../../domain/schemas/common.js";
import { Session } from "../../domain/schemas/page.js";
import { identifyElsewhere } from "../../operations/access/actor.js";
import { useCode } from "../../operations/access/codes.js";
import { revokeToken } from "../../operations/access/tokens.js";
import { perform } from "../../operations/perform.js";
import { readParticipant } from "../../store/members/participants.js";
import { readWorkspace } from "../../store/workspaces/workspaces.js";
import type { App, Context } from "../context.js";
import { dropSession, keepSession, sessionToken, sessionTokens } from "./cookies.js";

/** Signing a browser in and out. Only the page can call these, so the API's description leaves them out. */
export async function sessionRoutes(app: App, context: Context): Promise<void> {
  const { db, publicUrl } = context;
  const config = { access: "anyone" } as const;

  /** Nobody, if the token was revoked. */
  async function holderOf(token: string | undefined): Promise<Actor | undefined> {
    return identifyElsewhere(db, token).catch((error) => {
      if (error instanceof ConstellationError && error.code === "unauthenticated") return undefined;
      throw error;
    });
  }

  function revoke(caller: Caller): Promise<unknown> {
    const input = { params: { id: caller.tokenId ?? "" }, query: { invites: "keep" }, body: undefined };
    return perform({ services: context, operation: revokeToken, caller }, input);
  }

  app.post(
    "/sessions",
    { config, schema: { hide: true, body: InviteAcceptance, response: { 201: Session } } },
    async (request, reply) => {
      const held = sessionTokens(request, publicUrl);
      requireCookieCanBeKept(request, publicUrl);
      const known = await holderOf(sessionToken(request, publicUrl));
      const { token, ...session } = await useCode(db, request.body, known);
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
        if (!actor || actor.postOnlyIds) {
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
    async ({ caller }, reply) => {
      await revoke(caller);
      dropSession(reply, caller.workspaceId);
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
