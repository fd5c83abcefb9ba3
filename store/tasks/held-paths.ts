import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { HOLDING_PATHS } from "../../domain/tasks/states.js";
import { fixed, list, records, type Statement, Text, Texts, type Tx } from "../database/queries.js";
import { nameOf } from "../members/views.js";

const HELD = sql.raw(`held.workspace_id = current_workspace() and held.state in ('${HOLDING_PATHS.join("', '")}')`);
const HOLDER = fixed`coalesce(${nameOf("held.holder_id")}, 'the landing queue')`;

/** A hash, so that no task keeps words that another's retraction must erase. */
const hashOf = (task: string): SQL => sql.raw(`hashtextextended(${task}.channel_id || ' ' || glob, 0)`);

/** Whether the task aliased `t` is not known to wait for paths. */
export const MAY_BE_FREE = fixed`(t.glob_in_way is null
  or t.glob_in_way not in (select ${hashOf("held")} from tasks held, unnest(held.paths) glob where ${HELD}))`;

/** The held task that the one aliased `t` is known to wait for. The map is made once for a statement, if at all. */
export const IN_WAY = fixed`case when t.state = 'open' and t.glob_in_way is not null then (
  select jsonb_object_agg(${hashOf("held")}, jsonb_build_object('id', held.id, 'holder', holder))
  from tasks held, lateral (select ${HOLDER} offset 0) named (holder), unnest(held.paths) glob
  where ${HELD}) -> t.glob_in_way::text end`;

const HeldPaths = z.object({ id: Text, holder: Text, paths: Texts });
export type HeldPaths = z.infer<typeof HeldPaths>;

export function listHeldPaths(tx: Tx, channelId: string): Statement<HeldPaths[]> {
  return tx.all(
    HeldPaths,
    sql`select held.id, ${HOLDER} as holder, to_json(held.paths) as paths from tasks held
      where ${HELD} and held.channel_id = ${channelId} and held.paths <> '{}'`,
  );
}

/** Expects the tasks' lock. */
export function markGlobsInWay(tx: Tx, found: { id: string; glob: string }[]): Statement<unknown> {
  return tx.run(sql`
    update tasks t set glob_in_way = ${hashOf("t")} from ${records(found, "found", "id text, glob text")}
    where t.workspace_id = ${tx.workspaceId} and t.id = any(${list(found.map(({ id }) => id))}) and t.id = found.id`);
}
