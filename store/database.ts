import { type SQL, sql } from "drizzle-orm";
import { drizzle, type NodePgDatabase } from "drizzle-orm/node-postgres";
import { PgDialect } from "drizzle-orm/pg-core";
import pg from "pg";
import { isDeadlock, withoutValues } from "./failures.js";

export const RUNTIME_ROLE = "constellation_runtime";

/** A transaction that sees one workspace. Statements sent without awaiting the one before share a round trip. */
export interface Tx extends Pick<NodePgDatabase, "select" | "insert" | "update" | "delete"> {
  readonly workspaceId: string;
  rows<Row>(query: SQL): Promise<Row[]>;
}

const CONNECT_TIMEOUT_MS = 10_000;
const DEADLOCK_TRIES = 3;
const dialect = new PgDialect({ casing: "snake_case" });

export class Database {
  private readonly pool: pg.Pool;
  private readonly sessions = new WeakMap<pg.PoolClient, Session>();

  constructor(
    readonly url: string,
    poolSize = 10,
  ) {
    this.pool = new pg.Pool({ ...connectionOptions(url), max: poolSize, idleTimeoutMillis: 60_000, pipeline: true });
    // A broken connection fails its next query, or is dropped by the pool if idle. Unheard, it would end the process.
    this.pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  }

  /** Commits if `work` returns and rolls back if it throws. `work` runs again if it loses a deadlock. */
  async transaction<Result>(workspaceId: string, work: (tx: Tx) => Promise<Result>): Promise<Result> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.withSession((session) => session.transaction(workspaceId, work));
      } catch (error) {
        if (tries === DEADLOCK_TRIES || !isDeadlock(error)) throw error;
      }
    }
  }

  /** Runs a statement with no workspace set: tables look empty, and only the migrations' narrow functions see more. */
  acrossWorkspaces<Row>(query: SQL): Promise<Row[]> {
    return this.withSession((session) => session.rows<Row>(query));
  }

  async ping(): Promise<void> {
    await this.acrossWorkspaces(sql`select 1`);
  }

  close(): Promise<void> {
    return this.pool.end();
  }

  private async withSession<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    let client: pg.PoolClient | undefined;
    try {
      client = await this.pool.connect();
      const session = this.sessions.get(client) ?? (await Session.open(client));
      this.sessions.set(client, session);
      return await work(session);
    } catch (error) {
      throw withoutValues(error);
    } finally {
      client?.release(!this.sessions.get(client)?.usable);
    }
  }
}

export function connectionOptions(url: string): pg.ClientConfig {
  return {
    connectionString: url,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    application_name: "constellation",
  };
}

/** A list as one parameter, for `= any(…)`. Drizzle would spread it, and each length would be a new statement. */
export function list(values: readonly (string | number)[] | null): SQL {
  return sql`${sql.param(values)}`;
}

/** The first row of a statement that always returns one. */
export function one<Row>(rows: Row[]): Row {
  const [row] = rows;
  if (row === undefined) throw new Error("A statement that must return a row returned none");
  return row;
}

/** One connection, running as the runtime role, with every statement prepared once. */
class Session {
  usable = true;
  private readonly builder: NodePgDatabase;

  private constructor(private readonly client: pg.PoolClient) {
    const prepared = { query: this.query.bind(this) } as unknown as pg.PoolClient;
    this.builder = drizzle({ client: prepared, casing: "snake_case" });
  }

  static async open(client: pg.PoolClient): Promise<Session> {
    // Planning a send's statements costs more than running them, so each is planned once.
    // The timeout frees the locks of a process that vanished in mid-transaction.
    await client.query(
      `set role ${RUNTIME_ROLE}; set jit = off; set plan_cache_mode = force_generic_plan; set idle_in_transaction_session_timeout = '60s'`,
    );
    const { rows } = await client.query(
      "select rolsuper or rolbypassrls as unsafe from pg_roles where rolname = current_user",
    );
    if (one(rows).unsafe) {
      throw new Error(
        `The role ${RUNTIME_ROLE} can bypass row-level security, so workspaces would not be kept apart. ` +
          `Run: ALTER ROLE ${RUNTIME_ROLE} NOSUPERUSER NOBYPASSRLS`,
      );
    }
    return new Session(client);
  }

  async rows<Row>(query: SQL): Promise<Row[]> {
    const { sql: text, params } = dialect.sqlToQuery(query);
    return (await this.query({ text }, params)).rows;
  }

  async transaction<Result>(workspaceId: string, work: (tx: Tx) => Promise<Result>): Promise<Result> {
    const tx: Tx = Object.assign(Object.create(this.builder), { workspaceId, rows: this.rows.bind(this) });
    // Not awaited first, to save a round trip. Should it fail, no workspace is set and no row can be read or written.
    const begun = Promise.all([
      this.query({ text: "begin" }),
      this.query({ text: "select set_config('constellation.workspace', $1, true)" }, [workspaceId]),
    ]);
    begun.catch(() => {});
    try {
      const result = await work(tx);
      await begun;
      const { command } = await this.query({ text: "commit" });
      if (command !== "COMMIT") throw new Error("The transaction was rolled back by an error that was not passed on");
      return result;
    } catch (error) {
      await this.query({ text: "rollback" }).catch(() => {
        this.usable = false;
      });
      throw error;
    } finally {
      // Work that outlives a failure must not reach the connection's next user.
      Object.assign(tx, { rows: ended, select: ended, insert: ended, update: ended, delete: ended });
    }
  }

  private query(config: pg.QueryConfig, values: unknown[] = []): Promise<pg.QueryResult> {
    // Statements sent together leave in one write. A system call for each was the largest cost of a send.
    const socket = this.client.connection.stream;
    socket.cork();
    process.nextTick(() => socket.uncork());
    return this.client.query({ ...config, name: statementName(config.text), types: TYPES }, values);
  }
}

function ended(): never {
  throw new Error("The transaction has ended");
}

const statementNames = new Map<string, string>();

function statementName(text: string): string {
  const name = statementNames.get(text) ?? `s${statementNames.size}`;
  statementNames.set(text, name);
  return name;
}

const TYPES = new pg.TypeOverrides();
const parseTime = pg.types.getTypeParser(pg.types.builtins.TIMESTAMPTZ);
TYPES.setTypeParser(pg.types.builtins.INT8, Number);
TYPES.setTypeParser(pg.types.builtins.TIMESTAMPTZ, (value: string): string => parseTime(value).toISOString());
