import { z } from "zod";
import { isAdmin, type Principal, requireNoGuest, requirePerson, requireRole } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { isMembersOnly } from "../../domain/membership.js";
import { Channel, MembershipChange } from "../../domain/schemas/channels.js";
import { NoContent, PageQuery, pageOf, TypedName } from "../../domain/schemas/common.js";
import { Member } from "../../domain/schemas/participants.js";
import { type ChannelRow, readChannel } from "../../store/channels/channels.js";
import { isMember } from "../../store/channels/memberships.js";
import { listMembers } from "../../store/members/participants.js";
import { accessChannel, accessParticipant } from "../access/lookup.js";
import { operation, type Scope } from "../operation.js";
import { joinChannels, leaveChannel } from "./membership.js";
import { notAMember, requireChangeable } from "./refusals.js";

export const join = operation({
  route: "POST /channels/:name/join",
  summary: "Receive the channel's messages from now on",
  who: "active",
  locksRoster: true,
  body: MembershipChange,
  output: Channel,
  async run(scope, { params, body }) {
    const member = await memberMeant(scope, body.agent);
    const channel = await accessChannel(scope, params.name);
    await joinChannels(scope.tx, scope.actor, member, [channel], body.receive);
    return readChannel(scope.tx, scope.actor, channel.id, member.id);
  },
});

export const leave = operation({
  route: "POST /channels/:name/leave",
  summary: "Stop receiving them",
  description:
    "Leaving a private channel takes your agents out too, and your pending entries from it away. Its last person cannot leave.",
  who: "active",
  locksRoster: true,
  body: MembershipChange,
  output: Channel,
  async run(scope, { params, body }) {
    const member = await memberMeant(scope, body.agent);
    const channel = await accessChannel(scope, params.name);
    await leaveChannel(scope.tx, scope.actor, member, channel);
    return readChannel(scope.tx, scope.actor, channel.id, member.id);
  },
});

export const channelMembers = operation({
  route: "GET /channels/:name/members",
  summary: "List a channel's members",
  who: "participant",
  query: PageQuery,
  output: pageOf(Member),
  run: async (scope, { params, query }) =>
    listMembers(scope.tx, scope.actor, query, (await accessChannel(scope, params.name, "known")).id),
});

export const addMember = operation({
  route: "POST /channels/:name/members",
  summary: "Add someone to a channel that you are in",
  description: "It takes a person to add a person to a private channel, or a guest to any.",
  who: "active",
  locksRoster: true,
  body: z.strictObject({ participant: TypedName.describe("A name or an id") }),
  output: Channel,
  async run(scope, { params, body }) {
    const { tx, actor } = scope;
    const channel = await accessChannel(scope, params.name);
    const member = await accessParticipant(scope, body.participant);
    if (!isOwn(scope, member)) {
      requireNoGuest(actor, "add others to a channel");
      if (!isAdmin(actor) && !(await isMember(tx, actor.id, channel.id))) throw notAMember(actor, channel);
      await requireMayDisclose(scope, channel, member);
    }
    await joinChannels(tx, actor, member, [channel]);
    return readChannel(tx, actor, channel.id);
  },
});

export const removeMember = operation({
  route: "DELETE /channels/:name/members/:participant",
  summary: "Take someone out of a channel",
  description: "Any person in a private channel can. In a public one it takes an admin, except for a guest.",
  who: "active",
  locksRoster: true,
  output: NoContent,
  status: 204,
  async run(scope, { params }) {
    const { tx, actor } = scope;
    const channel = await accessChannel(scope, params.name);
    const member = await accessParticipant(scope, params.participant);
    if (!isOwn(scope, member)) {
      const action = `take others out of #${channel.name}`;
      requirePerson(actor, action);
      requireNoGuest(actor, action);
      const mayUndoAdding = (channel.kind !== "public" || member.guestId) && (await isMember(tx, actor.id, channel.id));
      if (!mayUndoAdding) requireRole(actor, "admin", action);
    }
    await leaveChannel(tx, actor, member, channel);
  },
});

/** Giving someone a history that they could not read is a person's decision. An agent enters only after its owner. */
async function requireMayDisclose({ tx, actor }: Scope, channel: ChannelRow, member: Principal): Promise<void> {
  requireChangeable(channel);
  if (member.kind === "agent" || !isMembersOnly(channel, member) || (await isMember(tx, member.id, channel.id))) return;
  const action = `add ${member.name} to #${channel.name}, which opens its whole history to them`;
  requirePerson(actor, action);
  if (!actor.viaAgentId) return;
  throw new ConstellationError(
    "forbidden",
    `Only a person can ${action}. Run this at an interactive terminal, or with your own CONSTELLATION_TOKEN. If you are an agent, stop and ask your owner.`,
  );
}

function isOwn({ actor }: Scope, { id, ownerId }: Principal): boolean {
  return actor.id === id || actor.id === ownerId;
}

async function memberMeant(scope: Scope, agentReference: string | undefined): Promise<Principal> {
  if (agentReference === undefined) return scope.actor;
  const agent = await accessParticipant(scope, agentReference);
  if (isOwn(scope, agent)) return agent;
  throw new ConstellationError("forbidden", `${agent.name} is not one of your agents. Ask its owner to do this.`);
}
