import { allPages } from "../../client/calls.js";
import type { ConstellationClient } from "../../client/client.js";
import { ConstellationError } from "../../domain/errors.js";
import type { Channel } from "../../domain/schemas/channels.js";
import { UsageError } from "../failures/errors.js";
import { bareName, fold } from "./session.js";

export function allChannels(client: ConstellationClient): Promise<Channel[]> {
  return allPages((page) => client.channels(page));
}

/** The names in `@bob` or `@bob,@cy`. Nothing for a channel. */
export function directNames(typed: string): string[] | undefined {
  if (!fold(typed).startsWith("@")) return undefined;
  const names = fold(typed)
    .split(/[\s,]+/)
    .filter((name) => bareName(name) !== "");
  if (names.length > 0) return names;
  throw new UsageError("Put a name after the @, as in @bob or @bob,@cy.");
}

/** The name that the server knows it by: a channel's as typed, and for `@bob` that of the conversation with bob. */
export async function channelMeant(client: ConstellationClient, typed: string): Promise<string> {
  const names = directNames(typed)?.map(bareName);
  if (!names) return typed;
  const [me, channels] = await Promise.all([client.me(), allChannels(client)]);
  const between = (wanted: Set<string>): Channel | undefined =>
    channels.findLast(({ direct }) => direct?.length === wanted.size && direct.every((name) => wanted.has(name)));
  // An owner reads their agents' conversations without being in them.
  const found = between(new Set([...names, me.name])) ?? between(new Set(names));
  if (found) return found.name;
  throw new ConstellationError(
    "not_found",
    `${me.name} has no direct conversation with ${names.join(" and ")}. See \`constellation channel list\`.`,
  );
}

/** The same for a `--channel` that may be absent. */
export async function channelFilter(client: ConstellationClient, typed?: string): Promise<string | undefined> {
  return typed === undefined ? undefined : channelMeant(client, typed);
}

/** A channel to name in a first command. A guest may be in none. */
export async function firstJoined(client: ConstellationClient): Promise<string | undefined> {
  return (await allChannels(client)).find(({ joined, direct, archived }) => joined && !direct && !archived)?.name;
}
