import type { FastifyReply, FastifyRequest } from "fastify";
import { z } from "zod";
import { noProvider } from "../../domain/accounts.js";
import type { Actor, Caller } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { InviteAcceptance } from "../../domain/schemas/access.js";
import { ProviderReturn, ProviderVisit } from "../../domain/schemas/accounts.js";
import { NoContent } from "../../domain/schemas/common.js";
import { Session } from "../../domain/schemas/page.js";
import type { SignIn } from "../../domain/schemas/workspaces.js";
import { identifyElsewhere } from "../../operations/access/actor.js";
import { useCode } from "../../operations/access/codes.js";
import { revokeToken } from "../../operations/access/tokens.js";
import { linkAccount, signInWithAccount } from "../../operations/accounts/sign-in.js";
import { perform } from "../../operations/perform.js";
import { readParticipant } from "../../store/members/participants.js";
import { readWorkspace } from "../../store/workspaces/workspaces.js";
import type { App, Context } from "../context.js";
import { dropSession, keepSession, sessionToken, sessionTokens } from "./cookies.js";
import { Provider } from "./provider.js";

/** Signing a browser in and out. Only the page can call these, so the API's description leaves them out. */
export async function sessionRoutes(app: App, context: Context): Promise<void> {
  const { db, publicUrl } = context;
  const provider = context.provider && new Provider(context.provider);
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

  /** Puts the token into a cookie, in place of the one that this browser `held` for the workspace. */
  async function keep(reply: FastifyReply, held: Map<string, string>, { token, ...session }: SignIn): Promise<Session> {
    const replaced = await holderOf(held.get(session.workspace.id));
    if (replaced) await revoke(replaced);
    keepSession(reply, session.workspace.id, token, publicUrl);
    return session;
  }

  app.post(
    "/sessions",
    { config, schema: { hide: true, body: InviteAcceptance, response: { 201: Session } } },
    async (request, reply) => {
      const held = sessionTokens(request, publicUrl);
      requireCookieCanBeKept(request, publicUrl);
      const known = await holderOf(sessionToken(request, publicUrl));
      return reply.code(201).send(await keep(reply, held, await useCode(db, request.body, known)));
    },
  );

  app.get("/sessions/provider", { config, schema: { hide: true } }, async () => ({ issuer: context.issuer ?? null }));

  app.post(
    "/sessions/provider/visit",
    { config, schema: { hide: true, body: z.strictObject({ anew: z.boolean() }), response: { 200: ProviderVisit } } },
    async (request) => {
      if (!provider) throw noProvider();
      return provider.visit(pageOrigin(request, publicUrl), request.body.anew);
    },
  );

  app.post(
    "/sessions/provider/return",
    { config, schema: { hide: true, body: ProviderReturn, response: { 201: z.array(Session) } } },
    async (request, reply) => {
      if (!provider) throw noProvider();
      const { invite, link } = request.body;
      const held = sessionTokens(request, publicUrl);
      const known = await holderOf(sessionToken(request, publicUrl));
      const identity = await provider.identify(pageOrigin(request, publicUrl), request.body).catch((error) => {
        request.log.warn({ cause: error.message }, "A company sign-in failed");
        throw error;
      });
      const signIns = invite
        ? [await useCode(db, invite, known, identity)]
        : link
          ? [await linkAccount(db, known ?? notSignedIn(), identity)]
          : await signInWithAccount(db, identity);
      const sessions: Session[] = [];
      for (const signIn of signIns) sessions.push(await keep(reply, held, signIn));
      return reply.code(201).send(sessions);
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

/** The provider sends the browser back to one address, and only the page there knows of the sign-in. */
function pageOrigin({ headers, protocol, host }: FastifyRequest, publicUrl: string | undefined): string {
  const origin = headers.origin ?? `${protocol}://${host}`;
  if (!URL.canParse(origin)) throw new ConstellationError("forbidden", "Only Constellation's own page can sign in.");
  if (!publicUrl || new URL(publicUrl).origin === origin) return origin;
  throw new ConstellationError("sign_in_refused", `Company sign-in works only at ${publicUrl}. Open the page there.`);
}

function notSignedIn(): never {
  throw new ConstellationError("unauthenticated", "Sign in before you link a company account.");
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
