import { z } from "zod";
import { IssuedToken, TokenRecord } from "../../domain/schemas/access.js";
import { IdParams, Label, NoContent, PageQuery, pageOf } from "../../domain/schemas/common.js";
import { createPersonToken, listTokens, revokeToken } from "../../store/tokens.js";
import type { App, Context } from "../context.js";

export async function tokenRoutes(app: App, { asCaller }: Context): Promise<void> {
  const tags = ["Tokens"];

  app.post(
    "/me/tokens",
    {
      schema: {
        tags,
        summary: "Make another token of your own (person)",
        body: z.strictObject({ label: Label.optional() }),
        response: { 201: IssuedToken },
      },
    },
    async (request, reply) =>
      reply.code(201).send(await asCaller(request, (tx, actor) => createPersonToken(tx, actor, request.body.label))),
  );

  app.get(
    "/tokens",
    {
      schema: {
        tags,
        summary: "List your own and your agents' tokens; an admin sees all",
        querystring: PageQuery,
        response: { 200: pageOf(TokenRecord) },
      },
    },
    (request) => asCaller(request, (tx, actor) => listTokens(tx, actor, request.query)),
  );

  app.delete(
    "/tokens/:id",
    {
      schema: { tags, summary: "Revoke a token and close its streams", params: IdParams, response: { 204: NoContent } },
    },
    async (request, reply) => {
      await asCaller(request, (tx, actor) => revokeToken(tx, actor, request.params.id));
      return reply.code(204).send();
    },
  );
}
