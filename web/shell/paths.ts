import type { Message } from "../../domain/schemas/messages.js";

// Within a workspace: the router adds `/w/ID`.

export function channelPath(name: string): string {
  // The router would not decode the colon in the name of a direct conversation.
  return `/c/${encodeURIComponent(name).replace("%3A", ":")}`;
}

export function threadPath({ channel, threadId }: Pick<Message, "channel" | "threadId">): string {
  return `${channelPath(channel)}/${threadId}`;
}

export function messagePath(message: Pick<Message, "channel" | "threadId" | "id">, foundBy?: string): string {
  return `${threadPath(message)}?${new URLSearchParams({ at: message.id, ...(foundBy && { q: foundBy }) })}`;
}

/** For a message or task whose channel is not at hand. */
export function idPath(id: string): string {
  return `/m/${id}`;
}

export function taskPath({ channel, id }: { channel: string; id: string }): string {
  return threadPath({ channel, threadId: id });
}

export function runsPath(task: { channel: string; id: string }): string {
  return `${taskPath(task)}?show=runs`;
}

export function jobPath(id: string, taskId?: string): string {
  return taskId ? `/jobs/${id}/${taskId}` : `/jobs/${id}`;
}

/** With an `id`, the chain that this message was part of. */
export function chainPath(message: Pick<Message, "channel" | "threadId"> & { id?: string }): string {
  return `${threadPath(message)}?show=chain${message.id ? `&at=${message.id}` : ""}`;
}
