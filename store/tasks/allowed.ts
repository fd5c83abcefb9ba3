import { type SQL, sql } from "drizzle-orm";
import type { Actor } from "../../domain/actor.js";
import { list, when } from "../database/queries.js";
import { isKnownTo } from "./views.js";

/** Whose words a worker may be given. */
export interface Allowed {
  authorIds?: string[];
  /** Anyone's, though only these authors' tasks. */
  showOthers?: boolean;
}

/**
 * For the task aliased `t`: the id of someone outside `authorIds` who wrote it, reopened it or gave a result that it
 * builds on, or null. A worker would have to run it without their words.
 */
export function whoIsNotAllowed(taker: Actor, { authorIds = [], showOthers }: Allowed): SQL {
  const allowed = sql`${list(authorIds)}::text[]`;
  const resultAuthor = sql`when t.depends_on <> '{}' then (
    select result.author_id from unnest(t.depends_on) needed,
      lateral (select channel_id, result_id from tasks where workspace_id = t.workspace_id and id = needed offset 0) dependency,
      lateral (select author_id from messages where workspace_id = t.workspace_id and id = dependency.result_id offset 0) result
    where result.author_id <> all(${allowed}) and ${isKnownTo(taker)} limit 1)`;
  return sql`(case when t.author_id <> all(${allowed}) then t.author_id
    when t.reopener_id is not null and t.reopener_id <> all(${allowed}) then t.reopener_id ${when(!showOthers, resultAuthor)} end)`;
}
