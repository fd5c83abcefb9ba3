import { z } from "zod";
import { personBehind, requireRankOver } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { ingest } from "../../domain/ingest.js";
import { IssuedToken, NewToken, TokenRecord } from "../../domain/schemas/access.js";
import { NoContent, PageQuery, pageOf } from "../../domain/schemas/common.js";
import { findTokenHolder, listTokens } from "../../store/access/tokens.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { accessChannels, joinChannels } from "../channels/membership.js";
import { operation } from "../operation.js";
import { endTokens, issueToken } from "./credentials.js";

export const createToken = operation({
  route: "POST /me/tokens",
  summary: "Make a token",
  description: "It expires no later than the token that makes it. You join the channels of a post-only one.",
  who: "person",
  locksRoster: true,
  body: NewToken,
  output: IssuedToken,
  status: 201,
  async run(scope, { body: { label = "script", postOnly, expiresInHours } }) {
    const { tx, actor } = scope;
    const { text, redactions } = ingest(label, "label");
    const channels = postOnly && (await accessChannels(scope, postOnly));
    if (channels) await joinChannels(tx, actor, actor, channels);
    const issued = await issueToken(tx, {
      participantId: actor.id,
      label: text,
      postOnlyIds: channels?.map(({ id }) => id),
      hours: expiresInHours,
      notAfter: actor.tokenExpiresAt,
      madeWith: actor.tokenId,
    });
    await recordAudit(tx, actor, "token.create", issued.id, { redactions });
    return issued;
  },
});

export const tokens = operation({
  route: "GET /tokens",
  summary: "List your own and your agents' tokens; an admin sees all",
  who: "participant",
  query: PageQuery,
  output: pageOf(TokenRecord),
  run: ({ tx, actor }, { query }) => listTokens(tx, actor, query),
});

export const revokeToken = operation({
  route: "DELETE /tokens/:id",
  summary: "Revoke a token, with its streams, its webhook and its open invites",
  who: "participant",
  locksRoster: true,
  query: z.object({
    invites: z.enum(["revoke", "keep"]).optional().describe("Signing out keeps the invites and links made for others"),
  }),
  output: NoContent,
  status: 204,
  async run({ tx, actor }, { params: { id }, query }) {
    const holder = await findTokenHolder(tx, id);
    const own = holder && [holder.id, personBehind(holder)].includes(actor.id);
    // A guest may not know of the holder.
    if (!holder || (!own && actor.guestId)) {
      throw new ConstellationError("not_found", 'No live token has this id. See "constellation token list".');
    }
    if (!own) requireRankOver(actor, holder, `revoke a token of ${holder.name}`);
    await endTokens(tx, [id], { keepInvites: query.invites === "keep" });
    await recordAudit(tx, actor, "token.revoke", id, { of: holder.name });
  },
});
