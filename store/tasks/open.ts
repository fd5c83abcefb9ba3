import { sql } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "../../domain/actor.js";
import { LIMITS } from "../../domain/limits.js";
import { HOLDING_PATHS } from "../../domain/tasks/states.js";
import { isReadable } from "../channels/readable.js";
import { list, type Statement, Text, Texts, type Tx, when } from "../database/queries.js";
import { type Allowed, whoIsNotAllowed } from "./allowed.js";
import { MAY_BE_FREE } from "./held-paths.js";
import { own, ROW, TaskRow } from "./rows.js";
import { stateIn } from "./views.js";

// All of these leave out the tasks that are known to wait for paths.

export interface OpenFilter extends Allowed {
  /** The taker's own tasks, or those that anyone may take. */
  assigned: boolean;
  channelId?: string;
}

/** Open tasks outside jobs in the taker's channels: urgent ones, then the soonest due, then the oldest. */
export function listOpen(
  tx: Tx,
  taker: Actor,
  filter: OpenFilter,
  offset: number,
  limit: number,
): Statement<TaskRow[]> {
  return tx.all(
    TaskRow,
    sql`select ${ROW} from tasks t
      where ${own(tx)} and t.state = 'open' and t.job_id is null and ${MAY_BE_FREE}
        and ${filter.assigned ? sql`t.assignee_id = ${taker.id}` : sql`t.assignee_id is null`}
        and t.channel_id = any(array(
          select c.id from memberships member join channels c on c.workspace_id = member.workspace_id and c.id = member.channel_id
          where member.workspace_id = ${tx.workspaceId} and member.participant_id = ${taker.id} and member.receive <> 'none'
            and c.archived_at is null and ${isReadable(taker)} ${when(filter.channelId, sql`and c.id = ${filter.channelId}`)}))
        ${when(filter.authorIds, sql`and ${whoIsNotAllowed(taker, filter)} is null`)}
      order by t.assignee_id, t.urgent desc, t.due_at, t.position offset ${offset} limit ${limit}`,
  );
}

const MANY_RUNS = sql.raw(String(LIMITS.runsBeforeTurns));

/** Whether the task aliased `t` keeps meeting conflicts, and another of its job with as many runs is under way. */
const WAITS_ITS_TURN = sql`(t.runs >= ${MANY_RUNS} and t.cause->>'why' is not distinct from 'conflict'
  and exists (select from tasks other where other.workspace_id = t.workspace_id and other.job_id = t.job_id
    and ${stateIn(HOLDING_PATHS, "other")} and other.runs >= ${MANY_RUNS}))`;

/** Oldest first. While the job's own task is open, that one comes first. */
export function listOpenInJob(tx: Tx, jobId: string, offset: number, limit: number): Statement<TaskRow[]> {
  return tx.all(
    TaskRow,
    sql`select ${ROW} from tasks t where ${own(tx)} and t.job_id = ${jobId} and t.state = 'open' and ${MAY_BE_FREE}
        and not ${WAITS_ITS_TURN}
      order by t.position offset ${offset} limit ${limit}`,
  );
}

const Wanted = z.object({ channelId: Text, assigneeId: Text.nullable() });
/** A channel has a task for this assignee, or with none for any member. */
export type Wanted = z.infer<typeof Wanted>;

export function listWanted(tx: Tx, channelIds: string[]): Statement<Wanted[]> {
  return tx.all(
    Wanted,
    sql`select distinct t.channel_id as "channelId", t.assignee_id as "assigneeId" from tasks t
      where ${own(tx)} and t.state = 'open' and t.job_id is null and t.channel_id = any(${list(channelIds)}) and ${MAY_BE_FREE}`,
  );
}

/** The members who could take a task in the channel. */
export function listTakers(tx: Tx, channelId: string): Statement<string[]> {
  return tx.one(
    Texts,
    sql`select to_json(array(select participant_id from memberships
      where workspace_id = ${tx.workspaceId} and channel_id = ${channelId} and receive <> 'none'))`,
  );
}
