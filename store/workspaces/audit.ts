import { sql } from "drizzle-orm";
import { type Actor, isAdmin, type Principal, personBehind } from "../../domain/actor.js";
import type { Page, PageQuery } from "../../domain/schemas/common.js";
import { AuditRecord } from "../../domain/schemas/workspaces.js";
import { knownChannelIds, readableChannelIds } from "../channels/readable.js";
import { NEWEST, readPage } from "../database/paging.js";
import { isoTime, type Statement, type Tx, when } from "../database/queries.js";

export type Doer = (Principal & Pick<Actor, "viaAgentId">) | "server";

/** These tell of a private channel only what an admin may know: its name and members. */
const ROSTER_ACTIONS = sql.raw(
  "'channel.create', 'channel.join', 'channel.leave', 'channel.archive', 'channel.unarchive'",
);

/**
 * Records an action in the transaction that performs it. `detail` holds names and counts, never anyone's text.
 * A row that tells anything of a channel must name it as `channelId`.
 */
export function recordAudit(
  tx: Tx,
  doer: Doer,
  action: string,
  target: string,
  { channelId, ...detail }: { channelId?: string | null; [fact: string]: unknown } = {},
): Statement<unknown> {
  const personId = doer === "server" ? null : personBehind(doer);
  const agentId = doer === "server" ? null : doer.kind === "agent" ? doer.id : (doer.viaAgentId ?? null);
  return tx.run(sql`
    insert into audit (workspace_id, action, target, channel_id, detail, person_id, agent_id)
    values (${tx.workspaceId}, ${action}, ${target}, ${channelId ?? null}, ${JSON.stringify(detail)}, ${personId},
      (select id from participants where workspace_id = ${tx.workspaceId} and id = ${agentId} and owner_id = ${personId}))`);
}

/** Whether the latest row of this action about `target` is under a minute old. */
export function wasJustRecorded(tx: Tx, action: string, target: string): Statement<boolean> {
  return tx.exists(sql`
    select from (
      select at, target from audit where workspace_id = ${tx.workspaceId} and action = ${action}
      order by position desc limit 200) latest
    where target = ${target} and at > now() - interval '1 minute'`);
}

/** Newest first. Admins see everyone's rows; a person their own and their agents'; an agent its own. */
export function listAudit(
  tx: Tx,
  reader: Actor,
  { cursor = NEWEST, limit, name, action }: PageQuery & { name?: string; action?: string },
): Statement<Page<AuditRecord>> {
  const ofAction = action?.includes(".") ? sql`a.action = ${action}` : sql`starts_with(a.action, ${`${action}.`})`;
  const query = sql`
    select a.position, json_build_object('at', ${isoTime("a.at")}, 'action', a.action, 'agent', agent.name,
      'person', person.name, 'target', a.target, 'detail', a.detail) as item
    from audit a
    left join participants person on person.workspace_id = a.workspace_id and person.id = a.person_id
    left join participants agent on agent.workspace_id = a.workspace_id and agent.id = a.agent_id
    where a.workspace_id = ${tx.workspaceId} and a.position < ${cursor}
      and (a.channel_id is null or a.channel_id = any(${readableChannelIds(reader)})
        or (a.action in (${ROSTER_ACTIONS}) and a.channel_id = any(${knownChannelIds(reader)})))
      ${when(!isAdmin(reader), sql`and a.person_id = ${personBehind(reader)}`)}
      ${when(reader.kind === "agent", sql`and a.agent_id = ${reader.id}`)}
      ${when(name, sql`and ${name} in (person.name, person.id, agent.name, agent.id)`)}
      ${when(action, sql`and ${ofAction}`)}
    order by a.position desc limit ${limit + 1}`;
  return readPage(tx, AuditRecord, limit, query);
}
