import { type SQL, sql } from "drizzle-orm";
import { isoTime } from "../database/queries.js";

// SQL expressions that give the API's shapes. Their arguments are column references, never values.

/** The participant with this id, or null. */
export function participantView(id: string): SQL {
  return sql.raw(`(select json_strip_nulls(json_build_object(
      'id', who.id, 'kind', who.kind, 'name', who.name, 'display', concat_ws('/', holder.name, who.name),
      'role', who.role, 'owner', holder.name, 'machine', who.machine, 'parent', parent.name,
      'hosted', nullif(who.hosted, false),
      'retired', nullif(who.removed_at is not null and who.job_id is not null and who.removed_by is null, false),
      'paused', nullif(who.paused, false), 'removed', nullif(who.removed_at is not null and (who.job_id is null or who.removed_by is not null), false)))
    from participants who
    left join participants holder on holder.workspace_id = who.workspace_id and holder.id = who.owner_id
    left join participants parent on parent.workspace_id = who.workspace_id and parent.id = who.parent_id
    where who.workspace_id = current_workspace() and who.id = ${id})`);
}

export function nameOf(id: string): SQL {
  return sql.raw(
    `(select name from participants named where named.workspace_id = current_workspace() and named.id = ${id})`,
  );
}

export function namesOf(ids: string): SQL {
  return sql`array(select ${nameOf("listed")} from unnest(${sql.raw(ids)}) listed)`;
}

/** Whether the participant in the row aliased `p` holds a live connection. A hosted agent is always there. */
export const IS_ONLINE = sql.raw(`((p.hosted and not p.paused) or exists (
  select from presence where workspace_id = p.workspace_id and participant_id = p.id and until > now()))`);

/** When the participant in the row aliased `p` last used a token. */
export const LAST_SEEN = isoTime(
  "(select max(last_used_at) from tokens where workspace_id = p.workspace_id and participant_id = p.id)",
);
