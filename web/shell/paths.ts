import type { Message } from "../../domain/schemas/messages.js";

// Within a workspace: the router adds `/w/ID`.

export function channelPath(name: string): string {
  // The router would not decode the colon in the name of a direct conversation.
  return `/c/${encodeURIComponent(name).replace("%3A", ":")}`;
}

export function threadPath({ channel, threadId }: Pick<Message, "channel" | "threadId">): string {
  return `${channelPath(channel)}/${threadId}`;
}

export function messagePath(message: Pick<Message, "channel" | "threadId" | "id">): string {
  return threadPath(message) + (message.id === message.threadId ? "" : `?at=${message.id}`);
}

export function chainPath(thread: Pick<Message, "channel" | "threadId">): string {
  return `${threadPath(thread)}?show=chain`;
}
