import { type Actor, type Principal, personBehind, requireRankOver } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { ingest } from "../../domain/ingest.js";
import { type Role, ranksAtLeast } from "../../domain/roles.js";
import { ChannelPageQuery, NoContent, pageOf } from "../../domain/schemas/common.js";
import { ChangedPerson, Member, Participant, PersonChange, ProfileChange } from "../../domain/schemas/participants.js";
import { deleteAccount } from "../../store/access/accounts.js";
import { type CodeRow, openCodesOf, revokeCodes } from "../../store/access/invites.js";
import { listTokenIds } from "../../store/access/tokens.js";
import { deleteAllMemberships } from "../../store/channels/memberships.js";
import { announce } from "../../store/database/events.js";
import type { Tx } from "../../store/database/queries.js";
import { deleteWebhooks } from "../../store/delivery/webhooks.js";
import {
  changeParticipant,
  listMembers,
  listOwners,
  markRemoved,
  readParticipant,
  setProfile,
} from "../../store/members/participants.js";
import { recordAudit, wasJustRecorded } from "../../store/workspaces/audit.js";
import { endTokens } from "../access/credentials.js";
import { accessParticipant, accessPerson, channelIdFilter } from "../access/lookup.js";
import { holdChannelsOf, makeGuest } from "../channels/membership.js";
import { postNotice, tellOwner } from "../inbox/notices.js";
import { operation } from "../operation.js";
import { freeName } from "./roster.js";

export const me = operation({
  route: "GET /me",
  summary: "Whose token this is",
  who: "any token",
  output: Participant,
  run: ({ tx, actor }) => readParticipant(tx, actor.id),
});

export const updateMe = operation({
  route: "PATCH /me",
  summary: "Say what you are doing, or what you are for",
  description: "Everyone who knows of you sees both. It is no message, so the loop cap does not apply.",
  who: "active",
  body: ProfileChange,
  output: Participant,
  async run({ tx, actor }, { body }) {
    const [status, description] = (["status", "description"] as const).map((field) =>
      body[field] === undefined ? undefined : ingest(body[field] ?? "", field),
    );
    const redactions = [...(status?.redactions ?? []), ...(description?.redactions ?? [])];
    await setProfile(tx, actor.id, { status: status?.text, description: description?.text });
    // A busy agent changes its status all the time.
    if (redactions.length > 0 || !(await wasJustRecorded(tx, "profile.update", actor.id))) {
      await recordAudit(tx, actor, "profile.update", actor.id, { redactions });
    }
    return readParticipant(tx, actor.id);
  },
});

export const participants = operation({
  route: "GET /participants",
  summary: "List people and agents, with their presence",
  who: "participant",
  query: ChannelPageQuery,
  output: pageOf(Member),
  run: async (scope, { query }) =>
    listMembers(scope.tx, scope.actor, query, await channelIdFilter(scope, query.channel)),
});

export const updatePerson = operation({
  route: "PATCH /participants/:id",
  summary: "Change a person's handle or role",
  who: "person",
  locksRoster: true,
  body: PersonChange,
  output: ChangedPerson,
  async run(scope, { params, body }) {
    const { tx, actor } = scope;
    const person = await accessPerson(scope, params.id);
    if (person.id !== actor.id) requireRankOver(actor, person, `change ${person.name}`);
    const name = body.name === undefined ? undefined : await freeName(tx, body.name, person);
    const revokedInvites = body.role && body.role !== person.role ? await changeRole(tx, actor, person, body.role) : 0;
    await changeParticipant(tx, person.id, { name });
    await recordAudit(tx, actor, "person.update", person.id, {
      name: name ?? person.name,
      role: body.role ?? person.role,
      was: { name: person.name, role: person.role },
      revokedInvites: revokedInvites || undefined,
    });
    await announce(tx, { inboxes: [person.id] });
    return { ...(await readParticipant(tx, person.id)), revokedInvites: revokedInvites || undefined };
  },
});

export const removeParticipant = operation({
  route: "DELETE /participants/:id",
  summary: "Remove an agent, or a person with their agents",
  description: "What they wrote stays, and their names become free.",
  who: "person",
  locksRoster: true,
  output: NoContent,
  status: 204,
  async run(scope, { params }) {
    const { tx, actor } = scope;
    const leaver = await accessParticipant(scope, params.id);
    if (actor.id !== personBehind(leaver)) requireRankOver(actor, leaver, `remove ${leaver.name}`);
    await requireAnotherOwner(tx, leaver);
    await holdChannelsOf(tx, leaver, async () => {
      const removed = await markRemoved(tx, leaver.id, actor.id);
      await recordAudit(tx, actor, `${leaver.kind}.remove`, leaver.id, { names: removed.map(({ name }) => name) });
      const ids = removed.map(({ id }) => id);
      await deleteAllMemberships(tx, ids);
      await deleteWebhooks(tx, ids);
      await deleteAccount(tx, leaver.id);
      await revokeCodes(tx, await openCodesOf(tx, leaver.id));
      await endTokens(tx, await listTokenIds(tx, ids));
    });
    tellOwner(tx, actor, leaver, "agent_removed");
  },
});

/** Returns how many open invites and links it revoked. */
async function changeRole(tx: Tx, actor: Actor, person: Principal, role: Role): Promise<number> {
  requireRankOver(actor, { role }, `give the ${role} role`);
  await requireAnotherOwner(tx, person);
  await (role === "guest" ? makeGuest(tx, actor, person) : changeParticipant(tx, person.id, { role }));
  const outranked = (await openCodesOf(tx, person.id)).filter((code) => !survivesRole(code, person.id, role));
  if (outranked.length === 0) return 0;
  await revokeCodes(tx, outranked);
  postNotice(tx, { recipientId: person.id, facts: { reason: "invites_revoked", count: outranked.length, role } });
  return outranked.length;
}

/** Whether a code made by or for a person gives no more than their new role allows. */
function survivesRole(code: CodeRow, personId: string, role: Role): boolean {
  if (code.participantId !== personId) return ranksAtLeast(role, "admin") && ranksAtLeast(role, code.role);
  // Another's link for them was allowed for the role they had.
  return code.createdBy === null || code.createdBy === personId || ranksAtLeast(code.role, role);
}

async function requireAnotherOwner(tx: Tx, leaver: Principal): Promise<void> {
  if (leaver.role !== "owner" || (await listOwners(tx)).length > 1) return;
  throw new ConstellationError("last_owner", `${leaver.name} is the only owner. Make someone else an owner first.`);
}
