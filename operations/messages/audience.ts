import { ConstellationError } from "../../domain/errors.js";
import type { Mention } from "../../domain/mentions.js";
import { nearMatches } from "../../domain/names.js";
import type { Receipt } from "../../domain/schemas/messages.js";
import type { ChannelRow } from "../../store/channels/channels.js";
import type { Statement } from "../../store/database/queries.js";
import { namesKnownTo } from "../../store/members/participants.js";
import { type Addressee, findAddressees } from "../../store/messages/mentions.js";
import type { Scope } from "../operation.js";

/** Whom a message mentions. The sender's mention of itself counts for nothing. */
export interface Audience extends Pick<Receipt, "notReached" | "offline"> {
  ids: string[];
  people: number;
  agents: number;
  /** How many of them have joined the channel. */
  reached: number;
}

const UNKNOWN_NAMES_LISTED = 20;

/** Nothing to look up for a message without mentions. */
export function lookUpMentions(
  { tx, actor }: Scope,
  channel: ChannelRow,
  mentions: Mention[],
): Statement<Addressee[]> | undefined {
  const wanted = { names: mentions.map(({ name }) => name), ids: channel.directIds ?? [] };
  return wanted.names.length + wanted.ids.length > 0 ? findAddressees(tx, actor, channel.id, wanted) : undefined;
}

/** A direct message that mentions none of its participants mentions them all. */
export function audienceOf(
  { actor }: Scope,
  channel: ChannelRow,
  mentions: Mention[],
  found: Addressee[] = [],
): Audience {
  const byName = new Map(found.map((addressee) => [addressee.name, addressee]));
  const unknown: string[] = [];
  const mentioned = new Set<Addressee>();
  for (const { name, owner } of mentions) {
    const addressee = byName.get(name);
    if (owner !== undefined && addressee?.owner !== owner) continue;
    if (!addressee) unknown.push(name);
    else if (addressee.id !== actor.id) mentioned.add(addressee);
  }
  if (![...mentioned].some(({ joined }) => joined)) {
    for (const addressee of found)
      if (addressee.id !== actor.id && channel.directIds?.includes(addressee.id)) mentioned.add(addressee);
  }

  const all = [...mentioned];
  const members = all.filter(({ joined }) => joined);
  const agents = all.filter(({ kind }) => kind === "agent").length;
  const offline = actor.postOnlyIds ? [] : members.filter(({ online }) => !online);
  return {
    ids: all.map(({ id }) => id),
    people: all.length - agents,
    agents,
    reached: members.length,
    notReached: [
      ...all.filter(({ joined }) => !joined).map(({ name }) => ({ name, reason: "not_joined" as const })),
      ...unknown.slice(0, UNKNOWN_NAMES_LISTED).map((name) => ({ name, reason: "unknown" as const })),
    ],
    offline: offline.map(({ name, lastSeenAt }) => ({ name, lastSeenAt })),
  };
}

/** A question put only to names that it cannot reach would wait for ever. */
export async function requireReachable(
  { tx, actor }: Scope,
  { reached, notReached }: Audience,
  channel: ChannelRow,
): Promise<void> {
  if (reached > 0 || notReached.length === 0) return;
  const known = actor.postOnlyIds ? [] : await namesKnownTo(tx, actor);
  const suggestions = [
    ...new Set(notReached.flatMap(({ name, reason }) => (reason === "unknown" ? nearMatches(name, known) : []))),
  ];
  const causes = notReached.map(({ name, reason }) =>
    reason === "unknown" ? `nobody is called @${name}` : `@${name} has not joined #${channel.name}`,
  );
  const advice =
    suggestions.length > 0
      ? `Did you mean @${suggestions.join(" or @")}?`
      : "Mention a member of the channel, or nobody to ask them all. Put an @word that is no name in backticks.";
  throw new ConstellationError("unknown_recipient", `The question was not sent: ${causes.join("; ")}. ${advice}`, {
    suggestions,
  });
}
