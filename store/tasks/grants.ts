import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "../../domain/actor.js";
import type { Page, PageQuery } from "../../domain/schemas/common.js";
import { Grant, type GrantTerms } from "../../domain/schemas/grants.js";
import { P_READS_C, readableChannelIds } from "../channels/readable.js";
import { NEWEST, readPage } from "../database/paging.js";
import { fixed, Int, isoTime, type Statement, Text, type Tx, when } from "../database/queries.js";
import { nameOf, participantView } from "../members/views.js";

const GRANT_VIEW = fixed`json_build_object('id', g.id, 'by', ${participantView("g.by_id")}, 'to', ${participantView("g.to_id")},
  'channel', (select name from channels where workspace_id = g.workspace_id and id = g.channel_id),
  'tasks', g.tasks, 'used', g.used, 'endsAt', ${isoTime("g.ends_at")}, 'loopCap', g.loop_cap,
  'revokedBy', ${nameOf("g.revoked_by")})`;

const running = (tx: Tx): SQL => sql`g.workspace_id = ${tx.workspaceId} and g.ends_at > statement_timestamp()`;

export interface GrantFields extends GrantTerms {
  id: string;
  channelId: string;
  byId: string;
  toId: string;
  loopCap?: number;
}

export function insertGrant(tx: Tx, grant: GrantFields): Statement<unknown> {
  return tx.run(sql`
    insert into grants (workspace_id, id, channel_id, by_id, to_id, tasks, loop_cap, ends_at)
    values (${tx.workspaceId}, ${grant.id}, ${grant.channelId}, ${grant.byId}, ${grant.toId}, ${grant.tasks},
      ${grant.loopCap ?? null}, now() + interval '1 hour' * ${grant.hours})`);
}

export function findGrant(tx: Tx, id: string): Statement<Grant | undefined> {
  return tx.first(
    Grant,
    sql`select ${GRANT_VIEW} from grants g where g.workspace_id = ${tx.workspaceId} and g.id = ${id}`,
  );
}

/** Those whose time is not over, or was not at `since`. Newest first. */
export function listGrants(
  tx: Tx,
  reader: Actor,
  { cursor = NEWEST, limit, since }: PageQuery & { since?: string },
  channelId?: string,
): Statement<Page<Grant>> {
  const query = sql`
    select g.position, ${GRANT_VIEW} as item from grants g
    where ${since ? sql`g.workspace_id = ${tx.workspaceId} and g.ends_at > ${since}` : running(tx)}
      and g.position < ${cursor} and g.channel_id = any(${readableChannelIds(reader)})
      ${when(channelId, sql`and g.channel_id = ${channelId}`)}
    order by g.position desc limit ${limit + 1}`;
  return readPage(tx, Grant, limit, query);
}

const Usable = z.object({ id: Text, loopCap: Int.nullable() });

/** The agent's grant with room that ends first. Expects the tasks' lock. */
export function findUsableGrant(
  tx: Tx,
  agentId: string,
  channelId: string,
): Statement<z.infer<typeof Usable> | undefined> {
  return tx.first(
    Usable,
    sql`select id, loop_cap as "loopCap" from grants g
      where ${running(tx)} and to_id = ${agentId} and channel_id = ${channelId} and used < tasks order by ends_at limit 1`,
  );
}

export function markGrantUsed(tx: Tx, id: string): Statement<unknown> {
  return tx.run(sql`update grants set used = used + 1 where workspace_id = ${tx.workspaceId} and id = ${id}`);
}

/** False if it had ended already. */
export function endGrant(tx: Tx, id: string, byId: string): Statement<boolean> {
  return tx.exists(sql`update grants g set ends_at = now(), revoked_by = ${byId} where ${running(tx)} and id = ${id}`);
}

/** Ends the grants whose giver was removed or may no longer read the channel, or whose agent has left it. */
export function endOrphanedGrants(tx: Tx): Statement<unknown> {
  return tx.run(sql`
    update grants g set ends_at = now() from participants p, channels c
    where ${running(tx)}
      and p.workspace_id = g.workspace_id and p.id = g.by_id and c.workspace_id = g.workspace_id and c.id = g.channel_id
      and (p.removed_at is not null or not ${P_READS_C} or not exists (
        select from memberships where workspace_id = g.workspace_id and channel_id = g.channel_id and participant_id = g.to_id))`);
}
