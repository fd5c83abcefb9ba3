import { Archive, AtSign, Hash, Lock, type LucideIcon } from "lucide-react";
import { channelLabel } from "../../domain/names.js";
import { channelPlaceName } from "../../domain/places.js";
import type { Channel } from "../../domain/schemas/channels.js";
import { useChannels } from "../live/queries.js";

/** An admin knows of private channels that they may not read. */
export function isClosedToMe({ private: isPrivate, direct, joined }: Channel): boolean {
  return isPrivate && !direct && !joined;
}

/** Words a channel that is known only by its name, which for a direct conversation says nothing. */
export function usePlaceNames(): (name: string) => string {
  const channels = useChannels().data;
  return (name) => {
    const channel = channels?.find((known) => known.name === name);
    return channel ? channelPlaceName(channel) : channelLabel(name);
  };
}

/** For a list of places. `note` says in words what the icon shows. */
export function listed(channel: Channel): { label: string; icon: LucideIcon; note?: string } {
  if (channel.direct) {
    const names = channel.direct
      .toSorted()
      .map((name) => (channel.removed?.includes(name) ? `${name} (removed)` : name));
    return { label: names.join(", "), icon: AtSign, note: "direct conversation" };
  }
  const note = [channel.private && "private", channel.archived && "archived"].filter(Boolean).join(", ") || undefined;
  return { label: channel.name, icon: channel.private ? Lock : channel.archived ? Archive : Hash, note };
}
