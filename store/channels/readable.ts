import { type SQL, sql } from "drizzle-orm";
import type { z } from "zod";
import { type Actor, isAdmin, personBehind } from "../../domain/actor.js";
import { mergedRead } from "../database/merging.js";
import { fixed, list, type Statement, type Tx, when } from "../database/queries.js";

// The one definition of who may read what. `c` is a row of channels, and `p` one of participants.

/** The guest whose channels bound what the participant aliased `p` sees, or null. */
export const GUEST_ID = sql.raw(`(select id from participants
  where workspace_id = p.workspace_id and id = coalesce(p.owner_id, p.id) and role = 'guest')`);

function isMember(id: SQL): SQL {
  return sql`exists (select from memberships where workspace_id = c.workspace_id and channel_id = c.id and participant_id = ${id})`;
}

function opensTo(id: SQL, guestId: SQL): SQL {
  return sql`((c.kind = 'public' and (${guestId} is null or ${isMember(guestId)})) or ${isMember(id)})`;
}

/** Whether the participant `p` may read the channel `c`. */
export const P_READS_C = opensTo(sql.raw("p.id"), GUEST_ID);

function membersOf(channelId: string): SQL {
  return sql`memberships there join participants p on p.workspace_id = there.workspace_id and p.id = there.participant_id
    where there.workspace_id = current_workspace() and there.channel_id = ${channelId}`;
}

/** Everyone but guests may read a public channel, whoever has joined it. */
function isOpenToAllIn(channelId: string): SQL {
  return sql`((c.kind = 'public' or (select kind from channels where workspace_id = c.workspace_id and id = ${channelId}) <> 'public')
    and not exists (select from ${membersOf(channelId)} and not ${P_READS_C}))`;
}

/** Whether the actor may read the channel `c`; for a post-only token, whether it may know of it. */
export function isReadable({ id, guestId, postOnlyIds, audienceId, confined }: Actor): SQL {
  return sql`(${opensTo(sql`${id}`, sql`${guestId}::text`)}
    ${when(postOnlyIds, sql`and c.id = any(${list(postOnlyIds ?? null)})`)}
    ${audienceId ? sql`and (c.id = ${audienceId} ${when(!confined, sql`or ${isOpenToAllIn(audienceId)}`)})` : sql``})`;
}

/** Admins also know of the private channels that they may not read. */
export function isKnown(actor: Actor): SQL {
  return isAdmin(actor) && !actor.postOnlyIds ? sql`(c.kind = 'private' or ${isReadable(actor)})` : isReadable(actor);
}

export function readableChannelIds(actor: Actor): SQL {
  return sql`array(select c.id from channels c where c.workspace_id = ${actor.workspaceId} and ${isReadable(actor)})`;
}

export function knownChannelIds(actor: Actor): SQL {
  return sql`array(select c.id from channels c where c.workspace_id = ${actor.workspaceId} and ${isKnown(actor)})`;
}

/** Whether the actor may read the channel with this id, for a row that was found some other way. */
export function mayRead(actor: Actor, channelId: string): SQL {
  return sql`exists (select from channels c
    where c.workspace_id = ${actor.workspaceId} and c.id = ${sql.raw(channelId)} and ${isReadable(actor)})`;
}

/** Whether the actor may know of the participant `p`. Guests and post-only tokens know only those in their channels. */
export function isVisible(actor: Actor): SQL {
  const { guestId, postOnlyIds, audienceId } = actor;
  // A hosted agent's turn speaks to others, who need not know of its owner's other agents.
  const isOwn = audienceId ? sql`p.id = ${actor.id}` : sql`${personBehind(actor)} in (p.id, p.owner_id)`;
  const isNear = sql`(${isOwn} or exists (select from memberships
    where workspace_id = p.workspace_id and participant_id = p.id and receive <> 'none'
      and channel_id = any(${readableChannelIds(actor)})))`;
  if (guestId || postOnlyIds) return isNear;
  if (!audienceId) return sql`true`;
  return sql`(not exists (select from ${membersOf(audienceId)} and p.role = 'guest') or ${isNear})`;
}

/** `isReadable` and `isVisible` for one reader. */
export interface Sight {
  readable: SQL;
  visible: SQL;
}

/** A `mergedRead` of what an actor may see. One whose sight is narrower than a member's gets a statement of its own. */
export function mergedReadAs<Row>(
  shape: z.ZodType<Row>,
  columns: string,
  query: (sight: Sight) => SQL,
): (tx: Tx, actor: Actor, call: object) => Statement<Row[]> {
  const sight = { readable: opensTo(sql`w."readerId"`, sql`null`), visible: sql`true` };
  const asMember = mergedRead(shape, `"readerId" text, ${columns}`, fixed`${query(sight)}`);
  return (tx, actor, call) =>
    actor.guestId || actor.postOnlyIds || actor.audienceId
      ? mergedRead(shape, columns, query({ readable: isReadable(actor), visible: isVisible(actor) }))(tx, call)
      : asMember(tx, { readerId: actor.id, ...call });
}
