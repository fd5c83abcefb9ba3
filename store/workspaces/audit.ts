import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { type Actor, isAdmin, type Principal, personBehind } from "../../domain/actor.js";
import type { AuditAction } from "../../domain/audit.js";
import type { Page, PageQuery } from "../../domain/schemas/common.js";
import { Tally } from "../../domain/schemas/digest.js";
import { AuditRecord } from "../../domain/schemas/workspaces.js";
import { knownChannelIds, readableChannelIds } from "../channels/readable.js";
import { notifying } from "../database/events.js";
import { mergedWrite } from "../database/merging.js";
import { NEWEST, readPage } from "../database/paging.js";
import { Int, isoTime, list, type Statement, type Tx, when } from "../database/queries.js";

export type AuditActor = (Principal & Pick<Actor, "viaAgentId" | "via">) | "server";

/** These tell of a private channel only what an admin may know: its name and members. */
const ROSTER_ACTIONS = sql.raw(
  "'channel.create', 'channel.join', 'channel.leave', 'channel.archive', 'channel.unarchive'",
);

/** Frequent, and either announced with their channel or shown on no page. */
const UNANNOUNCED = /^(message\.send|bundle\.|task\.|turn\.|refusal\.(?!loop_cap))/;

const COLUMNS = `action text, target text, "channelId" text, detail jsonb, "personId" text, "agentId" text`;

const insertRows = (w: SQL, tx: Tx): SQL => sql`
  insert into audit (workspace_id, action, target, channel_id, detail, person_id, agent_id)
  select ${tx.workspaceId}, action, target, "channelId", detail, "personId",
    (select id from participants where workspace_id = ${tx.workspaceId} and id = w."agentId" and owner_id = w."personId")
  from ${w} order by call`;

const quietly = mergedWrite(COLUMNS, insertRows);
const announced = mergedWrite(
  COLUMNS,
  (w, tx) => sql`${insertRows(w, tx)} returning ${notifying({ changeIn: tx.workspaceId })}`,
);

/**
 * Records an action in the transaction that performs it. `detail` holds names and counts, never anyone's text.
 * A row that tells anything of a channel must name it as `channelId`.
 */
export function recordAudit(
  tx: Tx,
  actor: AuditActor,
  action: AuditAction,
  target: string,
  { channelId, ...detail }: { channelId?: string | null; [fact: string]: unknown } = {},
): Statement<unknown> {
  const personId = actor === "server" ? null : personBehind(actor);
  const agentId = actor === "server" ? null : actor.kind === "agent" ? actor.id : (actor.viaAgentId ?? null);
  const facts = actor === "server" ? detail : { via: actor.via, ...detail };
  const isQuiet = UNANNOUNCED.test(action) || (action.startsWith("inbox.") && agentId !== null);
  return (isQuiet ? quietly : announced)(tx, { action, target, channelId, detail: facts, personId, agentId });
}

/** Whether the latest row of this action about `target` is under a minute old. */
export function wasJustRecorded(tx: Tx, action: string, target: string): Statement<boolean> {
  return tx.exists(sql`
    select from (
      select at, target from audit where workspace_id = ${tx.workspaceId} and action = ${action}
      order by position desc limit 200) latest
    where target = ${target} and at > now() - interval '1 minute'`);
}

/** Adds the invite that the row aliased `a` is about, for as long as that is kept. */
const INVITE = sql`|| coalesce((
  select jsonb_build_object('invite', jsonb_build_object('label', i.label, 'role', i.role, 'createdAt', ${isoTime("i.created_at")}))
  from invites i where a.action like 'invite.%' and i.workspace_id = a.workspace_id and i.id = a.target), '{}')`;

/** Newest first. Admins see everyone's rows; a person their own and their agents'; an agent its own. */
export function listAudit(
  tx: Tx,
  reader: Actor,
  { cursor = NEWEST, limit, name, actions }: PageQuery & { name?: string; actions?: string[] },
): Statement<Page<AuditRecord>> {
  // One action is read in its index's order.
  const ofAction =
    actions?.length === 1 ? sql`a.action = ${actions[0]}` : sql`a.action = any(${list(actions ?? null)})`;
  const query = sql`
    select a.position, jsonb_build_object('targetName', (select name from participants
        where workspace_id = a.workspace_id and id = a.target), 'at', ${isoTime("a.at")}, 'action', a.action, 'agent', agent.name,
      'person', person.name, 'target', a.target, 'detail', a.detail) ${when(isAdmin(reader), INVITE)} as item
    from audit a
    left join participants person on person.workspace_id = a.workspace_id and person.id = a.person_id
    left join participants agent on agent.workspace_id = a.workspace_id and agent.id = a.agent_id
    where a.workspace_id = ${tx.workspaceId} and a.position < ${cursor}
      and (a.channel_id is null or a.channel_id = any(${readableChannelIds(reader)})
        or (a.action in (${ROSTER_ACTIONS}) and a.channel_id = any(${knownChannelIds(reader)})))
      ${when(!isAdmin(reader), sql`and a.person_id = ${personBehind(reader)}`)}
      ${when(reader.kind === "agent", sql`and a.agent_id = ${reader.id}`)}
      ${when(name, sql`and ${name} in (person.name, person.id, agent.name, agent.id)`)}
      ${when(actions, sql`and ${ofAction}`)}
    order by a.position desc limit ${limit + 1}`;
  return readPage(tx, AuditRecord, limit, query);
}

const Totals = z.object({ refusals: z.array(Tally), redactions: z.array(Tally), tokensSpent: Int });

/** Sums up the rows since a time: those of channels that the reader may read, and of the rest those that they may see. */
export function sumAudit(tx: Tx, reader: Actor, since: string, channelId?: string): Statement<z.infer<typeof Totals>> {
  const tallies = (counted: SQL): SQL =>
    sql`array(select json_build_object('kind', kind, 'count', count) from (${counted}) t order by count desc, kind)`;
  const refusals = sql`select split_part(action, '.', 2) as kind, count(*) from recent where action like 'refusal.%' group by 1`;
  const redactions = sql`select found->>'kind' as kind, sum((found->'count')::int) as count
    from recent, jsonb_array_elements(detail->'redactions') found group by 1`;
  return tx.one(
    Totals,
    sql`with recent as materialized (
        select action, detail from audit a
        where workspace_id = ${tx.workspaceId} and at >= ${since}
          -- Rows are in the order of their times, give or take a long transaction.
          and position > coalesce((select position from audit
            where workspace_id = ${tx.workspaceId} and at < ${since}::timestamptz - interval '10 minutes'
            order by position desc limit 1), 0)
          and (action like 'refusal.%' or action = 'turn.call' or detail ? 'redactions')
          ${when(channelId, sql`and channel_id = ${channelId}`)}
          and (channel_id = any(${readableChannelIds(reader)})
            or (channel_id is null and (${isAdmin(reader)} or ${reader.id} in (person_id, agent_id)))))
      select ${tallies(refusals)} as refusals, ${tallies(redactions)} as redactions,
        (select coalesce(sum((detail->'tokens')::bigint), 0)::bigint from recent where action = 'turn.call') as "tokensSpent"`,
  );
}
