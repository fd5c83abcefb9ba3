import { type SQL, sql } from "drizzle-orm";
import type { Kind } from "./lock-order.js";
import { Statement, type Tx } from "./queries.js";

// Every lock is asked for here, and checked against the order in lock-order.ts.

type RowKind = Extract<Kind, "roster" | "channel" | "participant">;

/** A retraction takes it to erase a text from hosted agents' transcripts, which their turns' steps then cannot copy. */
export function lockTranscripts(tx: Tx): Statement<unknown> {
  return advisory(tx, "transcripts");
}

/** Makes the steps of one hosted turn take turns, and holds retractions off. */
export function lockTurnSteps(tx: Tx, turnId: string): Statement<unknown> {
  tx.locks.take("transcripts");
  tx.locks.take("turn", turnId);
  return tx.run(sql`
    select pg_advisory_xact_lock_shared(${key("transcripts", tx.workspaceId)}), pg_advisory_xact_lock(${key("turn", turnId)})`);
}

/** Makes changes to who is in the workspace, and to what they may do, take turns. False if the workspace is gone. */
export function lockRoster(tx: Tx): Statement<boolean> {
  return tx.exists(sql`select from workspaces where workspace_id = ${tx.workspaceId} ${forUpdate(tx, "roster", [""])}`);
}

/** A workspace's tasks change only under it. */
export function lockTasks(tx: Tx): Statement<unknown> {
  return advisory(tx, "tasks");
}

/** Makes the workspace's hosted turns decide on spending one at a time. */
export function lockBudgets(tx: Tx): Statement<unknown> {
  return advisory(tx, "budgets");
}

/**
 * Makes a workspace's inbox writers take turns, so that entry ids commit in order and `id > cursor` skips nothing.
 * Hosted turns begin and end under it too, so no entry falls between two of them.
 */
export function lockInboxes(tx: Tx): Statement<unknown> {
  return advisory(tx, "inboxes");
}

/** The clause with which a query locks these rows, of the table aliased `alias` if it reads several. */
export function forUpdate(tx: Tx, kind: RowKind, ids: string[], alias?: string): SQL {
  noteUpdate(tx, kind, ids);
  return sql.raw(alias ? `for no key update of ${alias}` : "for no key update");
}

/** The same clause for a query that is written out once. Whoever runs that calls `noteUpdate`. */
export const FOR_UPDATE = sql.raw("for no key update");

/** An update locks its rows too. A set that only the statement knows goes by a name, such as "children of ID". */
export function noteUpdate(tx: Tx, kind: RowKind, ids: string[]): void {
  for (const id of ids) tx.locks.take(kind, id);
}

/** Locks the rows that nobody else has. It never waits, so it has no place in the order. */
export const SKIP_LOCKED = sql.raw("for no key update skip locked");

/** For a connection of its own, which holds the lock until it closes: alone to change the schema, shared to copy it. */
export const LOCK_SCHEMA = {
  alone: "select pg_advisory_lock(hashtext('constellation migrations'))",
  shared: "select pg_advisory_lock_shared(hashtext('constellation migrations'))",
};

function advisory(tx: Tx, kind: Kind): Statement<unknown> {
  if (!tx.locks.take(kind)) return new Statement(async () => undefined);
  return tx.run(sql`select pg_advisory_xact_lock(${key(kind, tx.workspaceId)})`);
}

function key(kind: Kind, id: string): SQL {
  return sql`hashtextextended(${`${kind} ${id}`}, 0)`;
}
