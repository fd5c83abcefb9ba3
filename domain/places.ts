import type { Channel } from "./schemas/channels.js";
import type { Message } from "./schemas/messages.js";

export type Place = Pick<Message, "channel" | "private" | "direct">;

/** `#billing`, `#security (private)` or `dm @ada,@bob`. The names are written as `send` takes them. */
export function placeName({ channel, private: isPrivate, direct }: Place): string {
  if (direct?.length) return `dm ${direct.map((name) => `@${name}`).toSorted()}`;
  return isPrivate ? `#${channel} (private)` : `#${channel}`;
}

export function channelPlaceName(channel: Channel): string {
  return placeName({ ...channel, channel: channel.name });
}
