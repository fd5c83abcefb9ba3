import {
  Invite,
  InviteAcceptance,
  InviteCode,
  InvitePreview,
  IssuedCode,
  NewInvite,
} from "../../domain/schemas/access.js";
import { IdParams, NoContent, NoFields, PageQuery, pageOf } from "../../domain/schemas/common.js";
import { SignIn } from "../../domain/schemas/workspaces.js";
import {
  acceptInvite,
  createInvite,
  createLink,
  listInvites,
  previewInvite,
  revokeInvite,
} from "../../store/invites.js";
import { authenticate } from "../../store/tokens.js";
import { bearerToken } from "../auth.js";
import type { App, Context } from "../context.js";
import { withJoinUrl } from "../links.js";

export async function inviteRoutes(app: App, { db, asCaller, publicUrl }: Context): Promise<void> {
  const tags = ["Invites and sign-in links"];
  const config = { access: "anyone" } as const;

  app.post(
    "/invites",
    { schema: { tags, summary: "Invite a person, once (admin)", body: NewInvite, response: { 201: IssuedCode } } },
    async (request, reply) => {
      const { role, expiresInHours } = request.body;
      const invite = await asCaller(request, (tx, actor) => createInvite(tx, actor, role, expiresInHours));
      return reply.code(201).send(withJoinUrl(invite, request, publicUrl));
    },
  );

  app.get(
    "/invites",
    { schema: { tags, summary: "List invites (admin)", querystring: PageQuery, response: { 200: pageOf(Invite) } } },
    (request) => asCaller(request, (tx, actor) => listInvites(tx, actor, request.query)),
  );

  app.delete(
    "/invites/:id",
    { schema: { tags, summary: "Revoke an invite (admin)", params: IdParams, response: { 204: NoContent } } },
    async (request, reply) => {
      await asCaller(request, (tx, actor) => revokeInvite(tx, actor, request.params.id));
      return reply.code(204).send();
    },
  );

  app.post(
    "/invites/preview",
    {
      config,
      schema: {
        tags,
        summary: "See what a code opens, without using it",
        body: InviteCode,
        response: { 200: InvitePreview },
      },
    },
    ({ body }) => previewInvite(db, body.code),
  );

  app.post(
    "/invites/accept",
    {
      config,
      schema: {
        tags,
        summary: "Use an invite or a sign-in link",
        description: "Send your token from another workspace to join as the same person.",
        body: InviteAcceptance,
        response: { 201: SignIn },
      },
    },
    async (request, reply) => {
      const token = bearerToken(request);
      const known = token === undefined ? undefined : await authenticate(db, token);
      return reply.code(201).send(await acceptInvite(db, request.body, known));
    },
  );

  app.post(
    "/me/links",
    {
      schema: {
        tags,
        summary: "Make a link that signs you in elsewhere",
        body: NoFields,
        response: { 201: IssuedCode },
      },
    },
    async (request, reply) => {
      const link = await asCaller(request, (tx, actor) => createLink(tx, actor, actor.id));
      return reply.code(201).send(withJoinUrl(link, request, publicUrl));
    },
  );

  app.post(
    "/participants/:id/links",
    {
      schema: {
        tags,
        summary: "Make a sign-in link for a person who lost their token (admin)",
        params: IdParams,
        body: NoFields,
        response: { 201: IssuedCode },
      },
    },
    async (request, reply) => {
      const link = await asCaller(request, (tx, actor) => createLink(tx, actor, request.params.id));
      return reply.code(201).send(withJoinUrl(link, request, publicUrl));
    },
  );
}
