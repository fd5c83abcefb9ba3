import { requireProvider } from "../../domain/accounts.js";
import { requireRankOver } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { ingest } from "../../domain/ingest.js";
import {
  Invite,
  InviteAcceptance,
  InviteCode,
  InvitePreview,
  IssuedCode,
  NewInvite,
} from "../../domain/schemas/access.js";
import { NoContent, PageQuery, pageOf } from "../../domain/schemas/common.js";
import { SignIn } from "../../domain/schemas/workspaces.js";
import { findCode, listInvites, revokeCodes } from "../../store/access/invites.js";
import { readParticipant } from "../../store/members/participants.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { readWorkspace } from "../../store/workspaces/workspaces.js";
import { accessChannels } from "../channels/membership.js";
import { requireJoinable } from "../channels/refusals.js";
import { openOperation, operation } from "../operation.js";
import { identifyElsewhere } from "./actor.js";
import { issueCode, issueLink, needsAccount, useCode, withOpenCode } from "./codes.js";
import { accessPerson } from "./lookup.js";

export const createInvite = operation({
  route: "POST /invites",
  summary: "Invite a person",
  who: "admin",
  locksRoster: true,
  body: NewInvite,
  output: IssuedCode,
  status: 201,
  async run(scope, { body, origin }) {
    const { tx, actor } = scope;
    const { role, email, expiresInHours: hours } = body;
    if (email !== undefined) requireProvider(scope.services.issuer);
    requireRankOver(actor, { role }, `invite someone as ${role}`);
    const channels = await accessChannels(scope, body.channels ?? []);
    if (role === "guest" && channels.length === 0) {
      throw new ConstellationError(
        "invalid_request",
        "A guest sees only the channels of their invite. Name at least one channel.",
      );
    }
    for (const channel of channels) requireJoinable(channel);
    const label = body.label === undefined ? undefined : ingest(body.label, "label");
    const fields = { role, hours, email, label: label?.text, channelIds: channels.map(({ id }) => id) };
    const invite = await issueCode(tx, actor, fields, origin);
    await recordAudit(tx, actor, "invite.create", invite.id, { role, redactions: label?.redactions });
    return invite;
  },
});

export const invites = operation({
  route: "GET /invites",
  summary: "List invites",
  who: "admin",
  query: PageQuery,
  output: pageOf(Invite),
  run: ({ tx, actor }, { query }) => listInvites(tx, actor, query),
});

export const revokeInvite = operation({
  route: "DELETE /invites/:id",
  summary: "Revoke an invite",
  who: "admin",
  locksRoster: true,
  output: NoContent,
  status: 204,
  async run({ tx, actor }, { params: { id } }) {
    const invite = await findCode(tx, { id });
    if (!invite) throw new ConstellationError("not_found", 'No invite has this id. See "constellation invite list".');
    if (invite.state === "used") {
      throw new ConstellationError("invite_invalid", "This invite was already used. Remove the member instead.");
    }
    await revokeCodes(tx, [invite]);
    await recordAudit(tx, actor, "invite.revoke", id);
  },
});

export const previewInvite = openOperation({
  route: "POST /invites/preview",
  summary: "See what a code opens, without using it",
  who: "anyone",
  body: InviteCode,
  output: InvitePreview,
  run: ({ db, issuer }, { body }) =>
    withOpenCode(db, body.code, async (tx, code) => {
      const { role, participantId, createdBy, email } = code;
      const { id, name } = await readWorkspace(tx);
      const person = participantId ? await readParticipant(tx, participantId) : undefined;
      const maker = person && createdBy && createdBy !== person.id ? await readParticipant(tx, createdBy) : undefined;
      const offered = issuer && !person ? "optional" : undefined;
      return {
        workspace: { id, name },
        role,
        handle: person?.name,
        madeBy: maker?.name,
        account: (await needsAccount(tx, code)) ? "required" : offered,
        email: email ?? undefined,
      } as const;
    }),
});

export const acceptInvite = openOperation({
  route: "POST /invites/accept",
  summary: "Use an invite or a sign-in link",
  description: "Send your token from another workspace to join as the same person.",
  who: "anyone",
  body: InviteAcceptance,
  output: SignIn,
  status: 201,
  run: async ({ db }, { body, token }) => useCode(db, body, await identifyElsewhere(db, token)),
});

export const linkForMe = operation({
  route: "POST /me/links",
  summary: "Make a sign-in link",
  description: "It signs you in on another machine, or in a browser.",
  who: "person",
  locksRoster: true,
  output: IssuedCode,
  status: 201,
  run: ({ tx, actor }, { origin }) => issueLink(tx, actor, actor, origin),
});

export const linkForAnother = operation({
  route: "POST /participants/:id/links",
  summary: "Make a sign-in link for a person who lost their token",
  description: "It takes an admin. Using it revokes their other tokens and takes them out of their private channels.",
  who: "person",
  locksRoster: true,
  output: IssuedCode,
  status: 201,
  async run(scope, { params, origin }) {
    const { tx, actor } = scope;
    const person = await accessPerson(scope, params.id);
    if (person.id !== actor.id) requireRankOver(actor, person, `make a sign-in link for ${person.name}`);
    return issueLink(tx, actor, person, origin);
  },
});
