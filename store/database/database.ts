import { type SQL, sql } from "drizzle-orm";
import pg from "pg";
import { isDeadlock, withoutValues } from "./failures.js";
import { dialect, one, Queries, Tx } from "./queries.js";

export const RUNTIME_ROLE = "constellation_runtime";

const CONNECT_TIMEOUT_MS = 10_000;
const DEADLOCK_TRIES = 3;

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
  async transaction<Result>(workspaceId: string, work: (tx: Tx) => PromiseLike<Result>): Promise<Result> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.withSession((session) => session.transaction(workspaceId, work));
      } catch (error) {
        if (tries === DEADLOCK_TRIES || !isDeadlock(error)) throw error;
      }
    }
  }

  /** Runs statements with no workspace set: tables look empty, and only the migrations' narrow functions see more. */
  readonly acrossWorkspaces = new Queries((query) => this.withSession((session) => session.execute(query)));

  async ping(): Promise<void> {
    await this.acrossWorkspaces.run(sql`select 1`);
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

/** One connection, running as the runtime role, with every statement prepared once. */
class Session {
  usable = true;

  private constructor(private readonly client: pg.PoolClient) {}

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

  execute(query: SQL): Promise<pg.QueryResult> {
    const { sql: text, params } = dialect.sqlToQuery(query);
    return this.query({ text }, params);
  }

  async transaction<Result>(workspaceId: string, work: (tx: Tx) => PromiseLike<Result>): Promise<Result> {
    let open = true;
    const tx = new Tx(workspaceId, (query) => (open ? this.execute(query) : ended()));
    // Not awaited first, to save a round trip. Should it fail, no workspace is set and no row can be read or written.
    const begin = this.query({ text: "begin" });
    const enter = this.query({ text: "select set_config('constellation.workspace', $1, true)" }, [workspaceId]);
    const begun = Promise.all([begin, enter]);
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
      open = false;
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
