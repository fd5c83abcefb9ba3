import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { UNFINISHED } from "../../domain/tasks/states.js";
import type { Database } from "../database/database.js";
import { Flag, list, type Statement, Text, type Tx } from "../database/queries.js";
import { own, ROW, TaskRow } from "./rows.js";
import { stateIn } from "./views.js";

// A task's clocks, which are the database's. Every change here expects the tasks' lock.

export interface Claim {
  holderId: string;
  seconds: number;
  /** The people whose replies must reach the holder, if not all. */
  listensTo?: string[];
}

export function markHeld(tx: Tx, id: string, { holderId, seconds, listensTo }: Claim): Statement<unknown> {
  return tx.run(sql`
    update tasks t set holder_id = ${holderId}, claim = claim + 1, lease_seconds = ${seconds},
      lease_ends_at = clock_timestamp() + interval '1 second' * ${seconds}, listens_to = ${list(listensTo ?? null)},
      told_seq = (select last_seq from channels where workspace_id = t.workspace_id and id = t.channel_id),
      refusal = null, said = null
    where ${own(tx)} and id = ${id}`);
}

/** Under the claim's old number and length. */
export function markHeldAgain(tx: Tx, id: string, holderId: string): Statement<unknown> {
  return tx.run(sql`
    update tasks t set holder_id = ${holderId}, lease_ends_at = clock_timestamp() + interval '1 second' * lease_seconds
    where ${own(tx)} and id = ${id}`);
}

export function markRenewed(tx: Tx, ids: string[], seconds: number | undefined): Statement<unknown> {
  const length = sql`coalesce(${seconds ?? null}, lease_seconds)`;
  return tx.run(sql`
    update tasks t set lease_seconds = ${length}, lease_ends_at = clock_timestamp() + interval '1 second' * ${length}
    where ${own(tx)} and id = any(${list(ids)})`);
}

/** Counts a reply in a task's thread. The holder's extends a lease that has not lapsed. */
export function noteReply(tx: Tx, id: string, writerId: string, fromAgent: boolean): Statement<unknown> {
  return tx.run(sql`
    update tasks t set agent_messages = case when ${fromAgent} then agent_messages + 1 else 0 end,
      lease_ends_at = case when holder_id = ${writerId} and lease_ends_at > clock_timestamp()
        then clock_timestamp() + interval '1 second' * lease_seconds else lease_ends_at end
    where ${own(tx)} and id = ${id}`);
}

export function listLapsed(tx: Tx): Statement<TaskRow[]> {
  return tx.all(TaskRow, sql`select ${ROW} from tasks t where ${hasLapsed(tx)}`);
}

export function anyLapsed(tx: Tx): Statement<boolean> {
  return tx.exists(sql`select from tasks t where ${hasLapsed(tx)}`);
}

function hasLapsed(tx: Tx): SQL {
  return sql`${own(tx)} and t.state = 'claimed' and t.lease_ends_at <= clock_timestamp()`;
}

/** Returns each overdue task once. */
export function markOverdue(tx: Tx): Statement<TaskRow[]> {
  return tx.all(
    TaskRow,
    sql`update tasks t set overdue_told = true
      where ${own(tx)} and not t.overdue_told and t.due_at <= statement_timestamp() and ${stateIn(UNFINISHED)} returning ${ROW}`,
  );
}

const Clocks = TaskRow.pick({ state: true, attempts: true, holderId: true }).extend({
  leaseMs: z.number().nullable(),
  dueMs: z.number().nullable(),
  unfinished: Flag,
});

export const msUntil = (time: string): SQL =>
  sql.raw(`(extract(epoch from ${time} - clock_timestamp()) * 1000)::float8`);

/** How long until the lease ends and until the task is due. */
export function readClocks(tx: Tx, id: string): Statement<z.infer<typeof Clocks> | undefined> {
  return tx.first(
    Clocks,
    sql`select state, attempts, holder_id as "holderId", ${stateIn(UNFINISHED)} as unfinished,
        ${msUntil("lease_ends_at")} as "leaseMs", case when not overdue_told then ${msUntil("due_at")} end as "dueMs"
      from tasks t where ${own(tx)} and id = ${id}`,
  );
}

export function listWorkspacesWithLateTasks(db: Database): Statement<string[]> {
  return db.acrossWorkspaces.all(Text, sql`select * from workspaces_with_late_tasks()`);
}
