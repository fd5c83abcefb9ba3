import type { Principal } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { channelLabel } from "../../domain/names.js";
import { withRemedy } from "../../domain/remedies.js";
import type { ChannelRow } from "../../store/channels/channels.js";

export function requireJoinable(channel: ChannelRow): void {
  requireChangeable(channel);
  requireUnarchived(channel);
}

export function requireUnarchived({ name, archived }: ChannelRow): void {
  if (!archived) return;
  throw withRemedy("channel_archived", `#${name} is archived, so it can only be read.`, {
    action: "unarchive_channel",
    channel: name,
  });
}

export function requireChangeable({ kind }: ChannelRow): void {
  if (kind !== "direct") return;
  throw new ConstellationError(
    "invalid_request",
    "A direct conversation has fixed participants and no settings. Write to other people, or create a private channel.",
  );
}

export function notAMember(actor: Principal, channel: ChannelRow): ConstellationError {
  const remedy = { action: "join_channel", channel: channel.name, asPerson: actor.kind === "person" } as const;
  return withRemedy("not_a_member", `${actor.name} has not joined ${channelLabel(channel.name)}.`, remedy);
}

export function lastMember({ name, archived }: ChannelRow): ConstellationError {
  const fault = `Nobody would be left in #${name} who could add you again, so its history would be lost.`;
  if (archived)
    return new ConstellationError("last_member", `${fault} It is archived already, so nothing new comes from it.`);
  return withRemedy("last_member", fault, { action: "archive_channel", channel: name });
}
