import { sql } from "drizzle-orm";
import { ConstellationError } from "../../domain/errors.js";
import type { Mention } from "../../domain/mentions.js";
import { nearMatches } from "../../domain/names.js";
import type { Receipt } from "../../domain/schemas/messages.js";
import type { Actor } from "../actor.js";
import type { ChannelRef } from "../channels.js";
import { list, type Tx } from "../database.js";
import { namesInUse } from "../participants.js";
import { IS_ONLINE, LAST_SEEN } from "../views.js";

/** Whom a message mentions. The sender's mention of itself counts for nothing. */
export interface Audience extends Pick<Receipt, "notReached" | "offline"> {
  ids: string[];
  people: number;
  agents: number;
  /** How many of them have joined the channel. */
  reached: number;
}

interface Mentioned {
  id: string;
  name: string;
  kind: Actor["kind"];
  owner: string | null;
  joined: boolean;
  online: boolean;
  lastSeenAt: string | null;
}

const UNKNOWN_NAMES_LISTED = 20;

export async function resolveMentions(
  tx: Tx,
  sender: Actor,
  channelId: string,
  mentions: Mention[],
): Promise<Audience> {
  const audience: Audience = { ids: [], people: 0, agents: 0, reached: 0, notReached: [], offline: [] };
  if (mentions.length === 0) return audience;
  const rows = await tx.rows<Mentioned>(sql`
    select p.id, p.name, p.kind, ${IS_ONLINE} as online, ${LAST_SEEN} as "lastSeenAt",
      (select name from participants where workspace_id = p.workspace_id and id = p.owner_id) as owner,
      exists (select from memberships
        where workspace_id = p.workspace_id and channel_id = ${channelId} and participant_id = p.id) as joined
    from participants p
    where p.workspace_id = ${tx.workspaceId} and p.name = any(${list(mentions.map(({ name }) => name))})
      and p.removed_at is null`);
  const byName = new Map(rows.map((row) => [row.name, row]));
  const counted = new Set([sender.id]);

  for (const { name, owner } of mentions) {
    const found = byName.get(name);
    if (owner !== undefined && found?.owner !== owner) continue;
    if (!found) {
      if (audience.notReached.length < UNKNOWN_NAMES_LISTED) audience.notReached.push({ name, reason: "unknown" });
    } else if (!counted.has(found.id)) {
      counted.add(found.id);
      add(audience, found);
    }
  }
  return audience;
}

function add(audience: Audience, { id, name, kind, joined, online, lastSeenAt }: Mentioned): void {
  audience.ids.push(id);
  audience[kind === "agent" ? "agents" : "people"]++;
  if (!joined) {
    audience.notReached.push({ name, reason: "not_joined" });
    return;
  }
  audience.reached++;
  if (!online) audience.offline.push({ name, lastSeenAt });
}

/** A question put only to names that it cannot reach would wait for ever. */
export async function requireReachable(tx: Tx, { reached, notReached }: Audience, channel: ChannelRef): Promise<void> {
  if (reached > 0 || notReached.length === 0) return;
  const known = await namesInUse(tx);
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
