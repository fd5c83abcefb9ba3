import { type SQL, sql } from "drizzle-orm";
import { PgDialect } from "drizzle-orm/pg-core";
import type pg from "pg";
import { z } from "zod";
import type { HeldLocks } from "./lock-order.js";

/** One SQL statement. It is sent when it is first awaited, or by `inOrder`. */
export class Statement<Result> implements PromiseLike<Result> {
  private sent?: Promise<Result>;

  constructor(private readonly toPostgres: () => Promise<Result>) {}

  send(): Promise<Result> {
    this.sent ??= this.toPostgres();
    return this.sent;
  }

  map<Mapped>(convert: (result: Result) => Mapped): Statement<Mapped> {
    return new Statement(() => this.send().then(convert));
  }

  // biome-ignore lint/suspicious/noThenProperty: awaiting a statement is what runs it
  then<Done = Result, Failed = never>(
    onDone?: ((result: Result) => Done | PromiseLike<Done>) | null,
    onFailed?: ((error: unknown) => Failed | PromiseLike<Failed>) | null,
  ): Promise<Done | Failed> {
    return this.send().then(onDone, onFailed);
  }
}

type Step = Statement<unknown> | undefined;
type Results<Steps extends Step[]> = { [Index in keyof Steps]: Awaited<Steps[Index]> };

/**
 * Runs a transaction's statements one after another, in one round trip. Each sees what the earlier ones wrote, and
 * starts only once they hold their locks. It takes no promise, since that may send at any time.
 */
export function inOrder<Steps extends Step[]>(...steps: Steps): Promise<Results<Steps>> {
  return Promise.all(steps.map((step) => step?.send())) as Promise<Results<Steps>>;
}

/**
 * `inOrder` for many at once: every item's first step, then every item's second, and so on, so that those that can
 * be merged are. Each item has an answer of its own.
 */
export function sideBySide<Item, Steps extends Step[]>(
  items: Item[],
  stepsOf: (item: Item) => [...Steps],
): [Item, Promise<Results<Steps>>][] {
  const rows = items.map((item) => ({ item, steps: stepsOf(item) }));
  for (const column of rows[0]?.steps.keys() ?? []) for (const { steps } of rows) void steps[column]?.send();
  return rows.map(({ item, steps }) => [item, inOrder<Steps>(...steps)]);
}

/** Every row is parsed by the schema given. A row of one column is that column's value. */
export class Queries {
  constructor(private readonly toPostgres: (query: SQL) => Promise<pg.QueryResult>) {}

  /** How many rows it changed or found. */
  run(query: SQL): Statement<number> {
    return new Statement(async () => (await this.execute(query)).rowCount ?? 0);
  }

  exists(query: SQL): Statement<boolean> {
    return this.run(query).map((count) => count > 0);
  }

  all<Row>(shape: z.ZodType<Row>, query: SQL): Statement<Row[]> {
    return new Statement(async () => {
      const { rows, fields } = await this.execute(query);
      const only = fields.length === 1 ? fields[0]?.name : undefined;
      return rows.map((row) => shape.parse(only === undefined ? row : row[only]));
    });
  }

  first<Row>(shape: z.ZodType<Row>, query: SQL): Statement<Row | undefined> {
    return this.all(shape, query).map(([row]) => row);
  }

  one<Row>(shape: z.ZodType<Row>, query: SQL): Statement<Row> {
    return this.all(shape, query).map(one);
  }

  /** The rows of each of `count` calls. The query's first column, `call`, says whose a row is. */
  byCall<Row>(shape: z.ZodType<Row>, count: number, query: SQL): Statement<Row[][]> {
    return new Statement(async () => {
      const { rows, fields } = await this.execute(query);
      const only = fields.length === 2 ? fields[1]?.name : undefined;
      const found = Array.from({ length: count }, (): Row[] => []);
      for (const row of rows) found[row.call]?.push(shape.parse(only === undefined ? row : row[only]));
      return found;
    });
  }

  protected execute(query: SQL): Promise<pg.QueryResult> {
    return this.toPostgres(query);
  }
}

/** One statement that does the work of many calls. It gives their results in their order, or none. */
export type Merger<Call, Result> = (tx: Tx, calls: Call[]) => Statement<Result[]>;

type Effect<Item> = (tx: Tx, items: Item[]) => PromiseLike<unknown>;

/** A transaction that sees one workspace. */
export class Tx extends Queries {
  private readonly deferred: { effect: Effect<never>; items: unknown[] }[] = [];
  private gathering?: { merger: unknown; calls: unknown[]; results: Promise<unknown[]>; send(): void };

  constructor(
    readonly workspaceId: string,
    execute: (query: SQL) => Promise<pg.QueryResult>,
    /** Gives each later statement of this transaction minutes, for work that is large by nature. */
    readonly allowLongStatements: () => Promise<unknown>,
    readonly locks: HeldLocks,
  ) {
    super(execute);
  }

  /** A call that shares one statement with those of the same merger that are sent directly before and after it. */
  merged<Call, Result>(merger: Merger<Call, Result>, call: Call): Statement<Result> {
    return new Statement(() => {
      const { calls, results } = this.gathering?.merger === merger ? this.gathering : this.gather(merger);
      const index = calls.push(call) - 1;
      return results.then((all) => all[index] as Result);
    });
  }

  private gather<Call, Result>(merger: Merger<Call, Result>): { calls: unknown[]; results: Promise<unknown[]> } {
    this.sendGathered();
    const calls: Call[] = [];
    const start = async (): Promise<Result[]> => merger(this, calls).send();
    let send = (): void => {};
    const results = new Promise<Result[]>((resolve) => {
      send = () => resolve(start());
    });
    this.gathering = { merger, calls, results, send };
    queueMicrotask(() => this.gathering?.calls === calls && this.sendGathered());
    return this.gathering;
  }

  private sendGathered(): void {
    const { gathering } = this;
    this.gathering = undefined;
    gathering?.send();
  }

  protected override execute(query: SQL): Promise<pg.QueryResult> {
    this.sendGathered();
    return super.execute(query);
  }

  /**
   * Puts an effect off until just before the commit, where it can take the last locks. It runs once, with all the items
   * that it was given, so many cost no more statements than one.
   */
  defer<Item>(effect: Effect<Item>, items: Item[] = []): void {
    this.deferred.push({ effect, items });
  }

  /** Runs what was put off, and whatever that puts off in turn. */
  async runDeferred(): Promise<void> {
    while (this.deferred.length > 0) {
      const due = this.deferred.splice(0);
      for (const effect of new Set(due.map(({ effect }) => effect))) {
        await effect(this, due.flatMap((one) => (one.effect === effect ? one.items : [])) as never[]);
      }
    }
  }

  /** Undoes what `work` wrote if it throws an error that `isUndone` picks, and leaves the transaction usable. */
  async attempt<Result>(work: () => Promise<Result>, isUndone: (error: unknown) => boolean): Promise<Result> {
    await this.run(sql`savepoint attempt`);
    const [forgetLocks, deferredBefore] = [this.locks.mark(), this.deferred.length];
    try {
      return await work();
    } catch (error) {
      if (!isUndone(error)) throw error;
      await this.run(sql`rollback to savepoint attempt`);
      forgetLocks();
      this.deferred.splice(deferredBefore);
      throw error;
    }
  }
}

export const Text = z.string();
export const Texts = z.array(Text);
export const Int = z.int();
export const Flag = z.boolean();

/** A list as one parameter, for `= any(…)`. Drizzle would spread it, and each length would be a new statement. */
export function list(values: readonly (string | number | null)[] | null): SQL {
  return sql`${sql.param(values)}`;
}

/** A part of a statement that is there only if `condition` holds. */
export function when(condition: unknown, part: SQL): SQL {
  return condition ? part : sql``;
}

/** A time column as the API gives it, for use inside JSON. */
export function isoTime(column: string): SQL {
  return sql.raw(`to_char(${column} at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`);
}

/** Writes out a fragment without parameters once, so that it is not put together again for each statement. */
export function fixed(parts: TemplateStringsArray, ...fragments: SQL[]): SQL {
  return sql.raw(String.raw(parts, ...fragments.map((fragment) => dialect.sqlToQuery(fragment).sql)));
}

export const dialect = new PgDialect();

/** The first row of a statement that always returns one. */
export function one<Row>(rows: Row[]): Row {
  const [row] = rows;
  if (row === undefined) throw new Error("A statement that must return a row returned none");
  return row;
}

/** Objects as a table aliased `alias`, in one parameter. `columns` names their fields and types, as `"taskId" text`. */
export function records(rows: readonly object[], alias: string, columns: string): SQL {
  // Postgres refuses half a surrogate pair in JSON. In any other parameter it becomes U+FFFD.
  const json = JSON.stringify(rows).replace(/\\(?:\\|(ud[89a-f]..))/g, (escaped, half) => (half ? "\ufffd" : escaped));
  return sql`jsonb_to_recordset(${json}::jsonb) as ${sql.raw(`${alias} (${columns})`)}`;
}
