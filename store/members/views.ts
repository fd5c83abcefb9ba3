import { type SQL, sql } from "drizzle-orm";
import { fixed, isoTime } from "../database/queries.js";

// SQL expressions that give the API's shapes. Their arguments are column references, never values.

/** The participant with this id, or null. With joins, Postgres would hash a small team anew for each row. */
export function participantView(id: string): SQL {
  return fixed`(select json_strip_nulls(json_build_object(
      'id', who.id, 'kind', who.kind, 'name', who.name, 'display', concat_ws('/', holder.name, who.name),
      'retired', nullif(who.removed_at is not null and who.job_id is not null and who.removed_by is null, false),
      'role', who.role, 'owner', holder.name, 'machine', who.machine, 'hosted', nullif(who.hosted, false),
      'parent', case when who.parent_id is not null then ${nameOf("who.parent_id")} end,
      'paused', nullif(who.paused, false), 'removed', nullif(who.removed_at is not null and (who.job_id is null or who.removed_by is not null), false)))
    from participants who, lateral (select ${nameOf("who.owner_id")} as name offset 0) holder
    where who.workspace_id = current_workspace() and who.id = ${sql.raw(id)})`;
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
