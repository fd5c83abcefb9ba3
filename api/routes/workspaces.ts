import { z } from "zod";
import { IssuedCode } from "../../domain/schemas/access.js";
import { IdParams, NoContent, PageQuery, pageOf, TypedName } from "../../domain/schemas/common.js";
import { AuditRecord, NewWorkspace, SignIn, Workspace, WorkspaceChange } from "../../domain/schemas/workspaces.js";
import { listAudit } from "../../store/audit.js";
import { createRecoveryLink } from "../../store/invites.js";
import { authenticate } from "../../store/tokens.js";
import {
  createWorkspace,
  eraseWorkspace,
  listWorkspaces,
  readWorkspace,
  updateWorkspace,
} from "../../store/workspaces.js";
import type { App, Context } from "../context.js";
import { withJoinUrl } from "../links.js";

export async function workspaceRoutes(app: App, { db, asCaller, publicUrl }: Context): Promise<void> {
  const tags = ["Workspaces"];
  const config = { access: "operator" } as const;

  app.post(
    "/workspaces",
    {
      config,
      schema: { tags, summary: "Create a workspace with its owner", body: NewWorkspace, response: { 201: SignIn } },
    },
    async ({ body }, reply) => {
      const known = body.owner.token === undefined ? undefined : await authenticate(db, body.owner.token);
      return reply.code(201).send(await createWorkspace(db, body, known));
    },
  );

  app.get(
    "/workspaces",
    {
      config,
      schema: { tags, summary: "List all workspaces", querystring: PageQuery, response: { 200: pageOf(Workspace) } },
    },
    ({ query }) => listWorkspaces(db, query),
  );

  app.delete(
    "/workspaces/:id",
    {
      config,
      schema: { tags, summary: "Erase a workspace and all it holds", params: IdParams, response: { 204: NoContent } },
    },
    async ({ params }, reply) => {
      await db.transaction(params.id, eraseWorkspace);
      return reply.code(204).send();
    },
  );

  app.post(
    "/workspaces/:id/recover",
    {
      config,
      schema: {
        tags,
        summary: "Make a sign-in link for a person who lost their token; by default the owner",
        params: IdParams,
        body: z.strictObject({ handle: TypedName.optional() }),
        response: { 201: IssuedCode },
      },
    },
    async (request, reply) => {
      const link = await db.transaction(request.params.id, (tx) => createRecoveryLink(tx, request.body.handle));
      return reply.code(201).send(withJoinUrl(link, request, publicUrl));
    },
  );

  app.get(
    "/workspace",
    { schema: { tags, summary: "The token's workspace", response: { 200: Workspace } } },
    (request) => asCaller(request, readWorkspace),
  );

  app.patch(
    "/workspace",
    {
      schema: {
        tags,
        summary: "Change its name or limits (admin)",
        body: WorkspaceChange,
        response: { 200: Workspace },
      },
    },
    (request) => asCaller(request, (tx, actor) => updateWorkspace(tx, actor, request.body)),
  );

  app.get(
    "/audit",
    {
      schema: {
        tags,
        summary: "The audit trail, newest first",
        querystring: PageQuery.extend({
          actor: TypedName.optional(),
          action: TypedName.optional().describe("An action such as message.send, or its first part"),
        }),
        response: { 200: pageOf(AuditRecord) },
      },
    },
    (request) => asCaller(request, (tx, actor) => listAudit(tx, actor, request.query)),
  );
}
