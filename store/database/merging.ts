import { type SQL, sql } from "drizzle-orm";
import type { z } from "zod";
import { type Merger, records, type Statement, type Tx } from "./queries.js";

// Statements that cost no more for many calls than for one. Each call is a row of the table `w`, whose fields and types
// `columns` names, as `"taskId" text`. Its column `call` gives their order.

export type Merging<Result> = (tx: Tx, call: object) => Statement<Result>;

/** Only the fields that `columns` names leave this process. */
export function callsAsTable(calls: object[], columns: string): SQL {
  const names = columns.match(/\w+(?="? \w)/g) ?? [];
  const rows = calls.map((fields, call) => {
    const row: Record<string, unknown> = { call };
    for (const name of names) row[name] = fields[name as keyof object];
    return row;
  });
  return records(rows, "w", `call int, ${columns}`);
}

/** A query that is run once for each row of `w`. */
export function mergedRead<Row>(shape: z.ZodType<Row>, columns: string, query: SQL): Merging<Row[]> {
  const merger: Merger<object, Row[]> = (tx, calls) =>
    tx.byCall(
      shape,
      calls.length,
      sql`select w.call, found.* from ${callsAsTable(calls, columns)}, lateral (${query} offset 0) found`,
    );
  return (tx, call) => tx.merged(merger, call);
}

/** A statement that writes for all rows of `w`. */
export function mergedWrite(columns: string, statement: (w: SQL, tx: Tx) => SQL): Merging<unknown> {
  const merger: Merger<object, unknown> = (tx, calls) =>
    tx.run(statement(callsAsTable(calls, columns), tx)).map(() => []);
  return (tx, call) => tx.merged(merger, call);
}
