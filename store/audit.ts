import { sql } from "drizzle-orm";
import { normalizeName } from "../domain/names.js";
import type { Page, PageQuery } from "../domain/schemas/common.js";
import type { AuditRecord } from "../domain/schemas/workspaces.js";
import { type Actor, isAdmin } from "./actor.js";
import type { Tx } from "./database.js";
import { NEWEST, type Positioned, toPage } from "./paging.js";
import { isoTime } from "./views.js";

/** Records an action in the transaction that performs it. `detail` holds names and counts, never anyone's text. */
export async function recordAudit(
  tx: Tx,
  actor: Actor | "server",
  action: string,
  target: string,
  detail: object = {},
): Promise<void> {
  const personId = actor === "server" ? null : (actor.ownerId ?? actor.id);
  const agentId = actor === "server" ? null : actor.kind === "agent" ? actor.id : (actor.viaAgentId ?? null);
  await tx.rows(sql`
    insert into audit (workspace_id, action, target, detail, person_id, agent_id)
    values (${tx.workspaceId}, ${action}, ${target}, ${JSON.stringify(detail)}, ${personId},
      (select id from participants where workspace_id = ${tx.workspaceId} and id = ${agentId} and owner_id = ${personId}))`);
}

/** Newest first. Admins see everything; a person their own and their agents' rows; an agent its own. */
export async function listAudit(
  tx: Tx,
  reader: Actor,
  query: PageQuery & { actor?: string; action?: string },
): Promise<Page<AuditRecord>> {
  const name = query.actor === undefined ? undefined : normalizeName(query.actor).replace(/^.*\//, "");
  const action = query.action?.trim().toLowerCase();
  const rows = await tx.rows<Positioned<AuditRecord>>(sql`
    select a.position, json_build_object('at', ${isoTime("a.at")}, 'action', a.action, 'agent', agent.name,
      'person', person.name, 'target', a.target, 'detail', a.detail) as item
    from audit a
    left join participants person on person.workspace_id = a.workspace_id and person.id = a.person_id
    left join participants agent on agent.workspace_id = a.workspace_id and agent.id = a.agent_id
    where a.workspace_id = ${tx.workspaceId} and a.position < ${query.cursor ?? NEWEST}
      ${isAdmin(reader) ? sql`` : sql`and a.person_id = ${reader.ownerId ?? reader.id}`}
      ${reader.kind === "agent" ? sql`and a.agent_id = ${reader.id}` : sql``}
      ${name ? sql`and ${name} in (person.name, person.id, agent.name, agent.id)` : sql``}
      ${!action ? sql`` : action.includes(".") ? sql`and a.action = ${action}` : sql`and starts_with(a.action, ${`${action}.`})`}
    order by a.position desc limit ${query.limit + 1}`);
  return toPage(rows, query.limit);
}
