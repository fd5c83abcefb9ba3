import type { Principal } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { isLastToKeep, isMembersOnly } from "../../domain/membership.js";
import type { Receive } from "../../domain/schemas/channels.js";
import { type ChannelRow, lockChannels } from "../../store/channels/channels.js";
import { keepFor, listKeptFor, stopKeepingFor } from "../../store/channels/kept.js";
import {
  channelsOfMemberAndAgents,
  deleteMemberships,
  dropUnreadableEntries,
  isMember,
  listPeopleIn,
  putMembership,
  reenterDirect,
} from "../../store/channels/memberships.js";
import { announce } from "../../store/database/events.js";
import { lockTasks } from "../../store/database/locks.js";
import type { Tx } from "../../store/database/queries.js";
import { fanOut } from "../../store/inbox/fan-out.js";
import { changeParticipant, lockMemberAndAgents } from "../../store/members/participants.js";
import { dropOrphanedStops } from "../../store/messages/stops.js";
import { endOrphanedGrants } from "../../store/tasks/grants.js";
import { type AuditActor, recordAudit } from "../../store/workspaces/audit.js";
import { accessChannel } from "../access/lookup.js";
import type { Scope } from "../operation.js";
import { offerOpenTasks } from "../tasks/offers.js";
import { freeTasksOfLeavers } from "../tasks/transitions.js";
import { lastMember, requireChangeable, requireJoinable } from "./refusals.js";

// Everything here that changes a membership expects the roster's lock.

export async function accessChannels(scope: Scope, names: string[]): Promise<ChannelRow[]> {
  const channels: ChannelRow[] = [];
  for (const name of names) channels.push(await accessChannel(scope, name));
  return channels;
}

/**
 * Joining again changes nothing, except `receive` when it is given.
 * A hosted agent receives only what addresses it, since it would never read the rest.
 */
export async function joinChannels(
  tx: Tx,
  actor: AuditActor,
  member: Principal,
  channels: ChannelRow[],
  receive?: Receive,
): Promise<void> {
  await holdChannels(tx, channels, async (held) => {
    for (const channel of held) {
      requireJoinable(channel);
      if (member.ownerId && isMembersOnly(channel, member) && !(await isMember(tx, member.ownerId, channel.id))) {
        throw new ConstellationError(
          "not_a_member",
          `${member.name} can be in #${channel.name} only while its owner is. Add its owner first.`,
        );
      }
      const changed = await putMembership(tx, channel.id, member, member.hosted ? "mentions" : receive);
      const detail = { channelId: channel.id, member: member.name, receive: changed };
      if (changed) await recordAudit(tx, actor, "channel.join", channel.name, detail);
      if (channel.kind === "private" && member.kind === "person") await stopKeepingFor(tx, member.id, channel.id);
    }
  });
}

/** Where that ends their right to read, their agents and their pending entries go with them. */
export async function leaveChannel(tx: Tx, actor: AuditActor, member: Principal, channel: ChannelRow): Promise<void> {
  requireChangeable(channel);
  if (await isLostWithout(tx, member, channel)) throw lastMember(channel);
  await holdForLeaving(tx, [channel], () => takeOut(tx, actor, member, [channel]));
}

/**
 * Out of their private channels until they are added again, and of direct conversations until someone writes there.
 * Those where nobody is left to do that are kept for them.
 */
export async function shutOutOfPrivate(tx: Tx, person: Principal): Promise<void> {
  const channels = (await channelsOfMemberAndAgents(tx, person.id)).filter(({ kind }) => kind !== "public");
  await holdForLeaving(tx, channels, async () => {
    const lost: ChannelRow[] = [];
    for (const channel of channels) if (await isLostWithout(tx, person, channel)) lost.push(channel);
    await takeOut(tx, "server", person, channels);
    await keepFor(tx, person.id, idsOf(lost));
  });
}

/** Lets a person back into those of these channels that are still kept for them, archived or not. */
export async function restoreKept(tx: Tx, person: Principal, channelIds: string[]): Promise<void> {
  const kept = (await listKeptFor(tx, person.id)).filter(({ id }) => channelIds.includes(id));
  await holdChannels(tx, kept, async (held) => {
    for (const { id, name, kind } of held) {
      await (kind === "direct" ? reenterDirect(tx, id, person.id) : putMembership(tx, id, person, undefined));
      await stopKeepingFor(tx, person.id, id);
      await recordAudit(tx, "server", "channel.join", name, { channelId: id, member: person.name });
    }
  });
}

/** A new guest keeps the channels that they are in, and their agents lose any others. */
export async function makeGuest(tx: Tx, actor: AuditActor, person: Principal): Promise<void> {
  await holdChannelsOf(tx, person, async (channels) => {
    await changeParticipant(tx, person.id, { role: "guest" });
    const lost: ChannelRow[] = [];
    for (const channel of channels) if (!(await isMember(tx, person.id, channel.id))) lost.push(channel);
    await takeOut(tx, actor, { ...person, guestId: person.id }, lost);
  });
}

/** `change` may also change the member and their agents, which are locked too. */
export async function holdChannelsOf(
  tx: Tx,
  member: Principal,
  change: (held: ChannelRow[]) => Promise<void>,
): Promise<void> {
  await lockTasks(tx);
  const channels = await lockChannels(tx, idsOf(await channelsOfMemberAndAgents(tx, member.id)));
  await lockMemberAndAgents(tx, member.id);
  await holdForLeaving(tx, channels, change);
}

/**
 * Holds senders off and delivers what they have sent, so that a change of members falls cleanly between two messages.
 * Those who follow the channels then look again.
 */
async function holdChannels(
  tx: Tx,
  channels: ChannelRow[],
  change: (held: ChannelRow[]) => Promise<void>,
): Promise<void> {
  const held = await lockChannels(tx, idsOf(channels));
  // Whoever has just made a channel may go on to write in it, which the inboxes' lock would forbid.
  const used = held.filter(({ lastSeq }) => lastSeq > 0);
  if (used.length > 0) await fanOut(tx, ...idsOf(used));
  await change(held);
  offerOpenTasks(tx, idsOf(used));
  await Promise.all(held.map(({ id }) => announce(tx, { channel: { id } })));
}

/** The same for a change that takes members out, whose tasks, grants and stops there end with it. */
async function holdForLeaving(
  tx: Tx,
  channels: ChannelRow[],
  change: (held: ChannelRow[]) => Promise<void>,
): Promise<void> {
  await lockTasks(tx);
  await holdChannels(tx, channels, change);
  await freeTasksOfLeavers(tx, idsOf(channels));
  await endOrphanedGrants(tx);
  await dropOrphanedStops(tx);
}

async function takeOut(tx: Tx, actor: AuditActor, member: Principal, channels: ChannelRow[]): Promise<void> {
  for (const channel of channels) {
    for (const { name } of await deleteMemberships(tx, channel.id, member.id, isMembersOnly(channel, member))) {
      await recordAudit(tx, actor, "channel.leave", channel.name, { channelId: channel.id, member: name });
    }
  }
  await dropUnreadableEntries(tx, member.id);
}

/** Any participant opens a direct conversation again by writing in it. */
async function isLostWithout(tx: Tx, member: Principal, { id, kind }: ChannelRow): Promise<boolean> {
  if (kind === "public" || member.kind === "agent") return false;
  const people = await listPeopleIn(tx, id);
  return kind === "direct" ? people.every(({ id }) => id === member.id) : isLastToKeep(member, people);
}

function idsOf(channels: ChannelRow[]): string[] {
  return channels.map(({ id }) => id);
}
