import { sql } from "drizzle-orm";
import { z } from "zod";
import { lastingWorkOf } from "../../domain/outbox.js";
import { OutboxWork } from "../../domain/schemas/outbox.js";
import type { Database } from "../database/database.js";
import { SKIP_LOCKED } from "../database/locks.js";
import { mergedWrite } from "../database/merging.js";
import { Flag, Int, type Statement, Texts, type Tx } from "../database/queries.js";

const OutboxRow = z.object({ id: Int, work: OutboxWork, inBatch: Flag });
export type OutboxRow = z.infer<typeof OutboxRow>;

export interface Urgency {
  /** Someone is waiting on it, so it goes before any backlog. */
  pressing?: boolean;
  /** How long the dispatcher leaves it to whoever means to start it sooner. */
  headStartSeconds?: number;
  /** A message that may share a workflow with others. */
  batchable?: boolean;
  hasWebhooks?: boolean;
}

// Messages come due together, on the next whole second, so that a steady flow makes one batch a second.
const inserted = mergedWrite(
  `"ladderOf" text, work jsonb, pressing boolean, batchable boolean, "hasWebhooks" boolean, "headStartSeconds" float8`,
  (w, tx) => sql`
    insert into outbox (workspace_id, ladder_of, job, pressing, batchable, has_webhooks, due_at)
    select ${tx.workspaceId}, "ladderOf", work, pressing, batchable, "hasWebhooks",
      case when batchable then date_trunc('second', due + interval '1 second') else due end
    from ${w}, lateral (select clock_timestamp() + interval '1 second' * "headStartSeconds") start (due) order by call`,
);

/** The row exists if and only if the transaction commits. It may be handed to Temporal more than once. */
export function enqueue(
  tx: Tx,
  work: OutboxRow["work"],
  { pressing = false, headStartSeconds = 0, batchable = false, hasWebhooks = false }: Urgency = {},
): Statement<unknown> {
  return inserted(tx, { ladderOf: lastingWorkOf(work), work, pressing, batchable, hasWebhooks, headStartSeconds });
}

export function enqueueAll(tx: Tx, works: OutboxRow["work"][], urgency?: Urgency): Promise<unknown> {
  return Promise.all(works.map((work) => enqueue(tx, work, urgency).send()));
}

const DueWorkspaces = z.object({ pressing: Texts, others: Texts });

/** The workspaces that have pressing rows due, and those that have others. */
export function listDueWorkspaces(db: Database): Statement<z.infer<typeof DueWorkspaces>> {
  return db.acrossWorkspaces.one(
    DueWorkspaces,
    sql`select array(select due_workspaces(true)) as pressing, array(select due_workspaces(false)) as others`,
  );
}

export type RowClass = "pressing" | "batchable" | "single";

const LEASED = sql.raw(
  "from outbox where workspace_id = current_workspace() and not pressing and due_at > now() and offers > 0",
);

// A backlog waits here, where workspaces take turns, and not in Temporal.
const CLASSES = {
  pressing: { chosen: sql`pressing and not batchable`, room: sql`null` },
  batchable: { chosen: sql`not pressing and batchable`, room: sql`select 2000 - count(*) ${LEASED} and batchable` },
  single: {
    chosen: sql`not pressing and not batchable`,
    room: sql`select 16 - count(*) ${LEASED} and not batchable and started_at is null and ladder_of is not null`,
  },
};

/** Leases up to `count` due rows, oldest first. A row that is not removed comes due again, later each time. */
export function claimRows(tx: Tx, which: RowClass, count: number): Statement<OutboxRow[]> {
  const { chosen, room } = CLASSES[which];
  return tx.all(
    OutboxRow,
    sql`with claimed as (
        update outbox set offers = offers + 1, due_at = now() + interval '10 seconds' * 2 ^ least(offers, 5)
        where workspace_id = ${tx.workspaceId} and id = any(array(
          select id from outbox where workspace_id = ${tx.workspaceId} and ${chosen} and due_at <= now()
          order by due_at limit greatest(0, least(${count}::int, (${room})::int)) ${SKIP_LOCKED}))
        returning id, job as work, batch_id is not null as "inBatch")
      select * from claimed order by id`,
  );
}

export function removeRow(tx: Tx, id: number): Statement<unknown> {
  return tx.run(sql`delete from outbox where workspace_id = ${tx.workspaceId} and id = ${id}`);
}

/** The row stays, so that the work can be started again should Temporal lose it. */
export const STARTED = sql.raw("started_at = now(), offers = 5, due_at = now() + interval '5 minutes'");

/** False if the ladder has ended, or a batch has the message. */
export function markLadderStarted(tx: Tx, itemId: string): Statement<boolean> {
  return tx.exists(sql`
    update outbox set ${STARTED}, batchable = false
    where workspace_id = ${tx.workspaceId} and ladder_of = ${itemId} and batch_id is null`);
}

export function markLadderFinished(tx: Tx, itemId: string): Statement<unknown> {
  return tx.run(sql`delete from outbox where workspace_id = ${tx.workspaceId} and ladder_of = ${itemId}`);
}

export function isLadderUnfinished(tx: Tx, itemId: string): Statement<boolean> {
  return tx.exists(sql`select from outbox where workspace_id = ${tx.workspaceId} and ladder_of = ${itemId}`);
}

/** Finishes a ladder whose send found no webhook and no urgency, without a look at each recipient. False for any other. */
export function finishIfPlain(tx: Tx, itemId: string): Statement<boolean> {
  return tx.exists(
    sql`delete from outbox where workspace_id = ${tx.workspaceId} and ladder_of = ${itemId} and not (pressing or has_webhooks)`,
  );
}

/** Makes every row due now, for when Temporal may have lost or never got some. */
export function reofferOutbox(db: Database): Statement<unknown> {
  return db.acrossWorkspaces.run(sql`select reoffer_outbox()`);
}

/** Whether the workspace has this many rows that Temporal has not begun. */
export function hasBacklogOf(tx: Tx, count: number): Statement<boolean> {
  return tx.exists(
    sql`select from outbox where workspace_id = ${tx.workspaceId} and started_at is null offset ${count - 1} limit 1`,
  );
}

const Backlog = z.object({
  /** Rows that Temporal has not begun. */
  waiting: Int,
  /** Ladders under way. */
  climbing: Int,
  oldestWaitingSeconds: z.number(),
});
export type Backlog = z.infer<typeof Backlog>;

export function readBacklog(db: Database): Statement<Backlog> {
  return db.acrossWorkspaces.one(
    Backlog,
    sql`select waiting, climbing, oldest_seconds as "oldestWaitingSeconds" from outbox_backlog()`,
  );
}
