import { type Actor, type Principal, requireRole } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { nearMatches, normalizeName, slug } from "../../domain/names.js";
import { withRemedy } from "../../domain/remedies.js";
import { type ChannelRow, findChannel, type Reach, readableChannelNames } from "../../store/channels/channels.js";
import type { Tx } from "../../store/database/queries.js";
import { findParticipant, namesKnownTo } from "../../store/members/participants.js";
import { findMessage, type MessageRef } from "../../store/messages/read.js";

// Turns a caller's name or id into a channel, a message or a participant; tasks, jobs and runs have a lookup.ts of their
// own. What is hidden from the actor gets the answer of what is missing.

const OWN_CHANNEL_ONLY = "A hosted agent writes only in the channel that it is answering in.";

interface Seeker {
  tx: Tx;
  actor: Actor;
}

export async function accessChannel(
  { tx, actor }: Seeker,
  typed: string,
  reach: Reach = "readable",
): Promise<ChannelRow> {
  const name = normalizeName(typed);
  const channel = await findChannel(tx, actor, name, reach);
  if (channel) return channel;
  const suggestions = nearMatches(name, await readableChannelNames(tx, actor));
  // The name goes into a command that someone may paste.
  const shown = /^[\p{L}\p{M}\p{N}._-]+$/u.test(name) ? name : slug(name) || "NAME";
  const hint = suggestions.length > 0 ? ` Did you mean #${suggestions.join(" or #")}?` : "";
  const missing = `There is no channel #${shown}.${hint}`;
  const bound = boundOf(actor);
  if (bound) throw new ConstellationError("not_found", `${missing} ${bound}`, { suggestions });
  const remedy = { action: "create_channel", channel: shown } as const;
  throw withRemedy("not_found", `${missing} If it is private, ask a member to add you.`, remedy, { suggestions });
}

/** Why a channel that exists may be missing for this actor. */
function boundOf({ postOnlyIds, guestId, confined }: Actor): string | undefined {
  if (postOnlyIds) return "This token posts only to the channels that it was made for.";
  if (confined) return OWN_CHANNEL_ONLY;
  return guestId ? "A guest sees only the channels that they were added to." : undefined;
}

/** For an optional `?channel=` filter. */
export async function channelIdFilter(seeker: Seeker, typed: string | undefined): Promise<string | undefined> {
  return typed === undefined ? undefined : (await accessChannel(seeker, typed)).id;
}

/** Any message's id serves for its thread. */
export async function accessMessage({ tx, actor }: Seeker, id: string): Promise<MessageRef> {
  const message = await findMessage(tx, actor, id);
  if (message) return message;
  if (actor.confined) throw new ConstellationError("not_found", `No message here has this id. ${OWN_CHANNEL_ONLY}`);
  throw new ConstellationError(
    "not_found",
    "No message or thread in this workspace has this id. Use the 12-character id shown with the message.",
  );
}

/** The present participant with this id, name or `owner/name`. */
export async function accessParticipant(
  { tx, actor }: { tx: Tx; actor: Actor | "server" },
  reference: string,
): Promise<Principal> {
  const [, owner, wanted = ""] = /^(?:([^/]*)\/)?(.*)$/s.exec(normalizeName(reference)) ?? [];
  const participant = await findParticipant(tx, actor, wanted, owner);
  if (participant) return participant;
  const suggestions = nearMatches(wanted, await namesKnownTo(tx, actor));
  const missing = "Nobody here has that name or id.";
  if (suggestions.length === 0) throw withRemedy("not_found", missing, { action: "list_members" }, { suggestions });
  throw new ConstellationError("not_found", `${missing} Did you mean ${suggestions.join(" or ")}?`, { suggestions });
}

export async function accessPerson(seeker: { tx: Tx; actor: Actor | "server" }, reference: string): Promise<Principal> {
  const person = await accessParticipant(seeker, reference);
  if (person.kind === "person") return person;
  throw new ConstellationError("invalid_request", `${person.name} is an agent, and this is for people only.`);
}

/** An agent that the actor owns or, as an admin, may manage. */
export async function accessManagedAgent(seeker: Seeker, reference: string): Promise<Principal> {
  const agent = await accessParticipant(seeker, reference);
  if (agent.kind !== "agent") throw new ConstellationError("not_found", `${agent.name} is a person, not an agent.`);
  if (agent.ownerId !== seeker.actor.id) requireRole(seeker.actor, "admin", `manage the agent ${agent.name}`);
  return agent;
}
