import { sql } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "../../domain/actor.js";
import { isReadable } from "../channels/readable.js";
import { type Statement, Text, Texts, type Tx, when } from "../database/queries.js";
import { nameOf } from "../members/views.js";
import { type Allowed, whoIsNotAllowed } from "./allowed.js";
import { own, ROW, TaskRow } from "./rows.js";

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
      where ${own(tx)} and t.state = 'open' and t.job_id is null
        and ${filter.assigned ? sql`t.assignee_id = ${taker.id}` : sql`t.assignee_id is null`}
        and t.channel_id = any(array(
          select c.id from memberships member join channels c on c.workspace_id = member.workspace_id and c.id = member.channel_id
          where member.workspace_id = ${tx.workspaceId} and member.participant_id = ${taker.id} and member.receive <> 'none'
            and c.archived_at is null and ${isReadable(taker)} ${when(filter.channelId, sql`and c.id = ${filter.channelId}`)}))
        ${when(filter.authorIds, sql`and ${whoIsNotAllowed(taker, filter)} is null`)}
      order by t.assignee_id, t.urgent desc, t.due_at, t.position offset ${offset} limit ${limit}`,
  );
}

/** Oldest first. While the job's own task is open, that one comes first. */
export function listOpenInJob(tx: Tx, jobId: string, offset: number, limit: number): Statement<TaskRow[]> {
  return tx.all(
    TaskRow,
    sql`select ${ROW} from tasks t where ${own(tx)} and t.job_id = ${jobId} and t.state = 'open'
      order by t.position offset ${offset} limit ${limit}`,
  );
}

const HeldPaths = z.object({ id: Text, channelId: Text, holder: Text, paths: Texts });
export type HeldPaths = z.infer<typeof HeldPaths>;

/** A change in the landing queue keeps its paths, or the next task there would start from a commit without it. */
export function listHeldPaths(tx: Tx): Statement<HeldPaths[]> {
  return tx.all(
    HeldPaths,
    sql`select t.id, t.channel_id as "channelId", coalesce(${nameOf("t.holder_id")}, 'the landing queue') as holder, t.paths
      from tasks t where ${own(tx)} and t.state in ('claimed', 'landing') and t.paths <> '{}'`,
  );
}
