import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import pg from "pg";
import { connectionOptions, hangUp, QUERY_LIMIT_MS } from "./connection.js";
import { isDeadlock, isDiskFull, StoreError, withoutValues } from "./failures.js";
import { HeldLocks } from "./lock-order.js";
import { Int, Queries, type Statement, type Tx } from "./queries.js";
import { Session } from "./session.js";
import { Shares } from "./shares.js";

const DEADLOCK_TRIES = 3;
/** However busy one workspace is, this many connections are left to the others and to the health check. */
const KEPT_FREE = 2;

export interface DatabaseOptions {
  poolSize?: number;
  /** How long a statement may take, and how long the wait for a connection. */
  limitMs?: number;
  /** Hears of each deadlock, and of each lock that is taken out of order. */
  onLockFault?(error: Error): void;
}

export class Database {
  readonly limitMs: number;
  private readonly onLockFault: (error: Error) => void;
  private readonly pool: pg.Pool;
  private readonly shares: Shares;
  private readonly sessions = new WeakMap<pg.PoolClient, Session>();
  private silentAt = -Infinity;
  private diskFull?: { at: number; error: StoreError };

  constructor(
    readonly url: string,
    { poolSize = 10, limitMs = QUERY_LIMIT_MS, onLockFault = () => {} }: DatabaseOptions = {},
  ) {
    this.limitMs = limitMs;
    this.onLockFault = onLockFault;
    this.shares = new Shares(Math.max(1, poolSize - KEPT_FREE), limitMs);
    const options = connectionOptions(url, limitMs);
    this.pool = new pg.Pool({ ...options, max: poolSize, idleTimeoutMillis: 60_000, pipeline: true });
    // A broken connection fails its next query, or is dropped by the pool if idle. Unheard, it would end the process.
    this.pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  }

  /** Commits if `work` returns and rolls back if it throws. `work` runs again if it loses a deadlock. */
  async transaction<Result>(workspaceId: string, work: (tx: Tx) => PromiseLike<Result>): Promise<Result> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.shares.run(workspaceId, (begin) =>
          this.withSession((session) => {
            begin();
            return session.transaction(workspaceId, new HeldLocks(this.onLockFault), work);
          }),
        );
      } catch (error) {
        if (tries === DEADLOCK_TRIES || !isDeadlock(error)) throw error;
      }
    }
  }

  /** Runs statements with no workspace set: tables look empty, and only the migrations' narrow functions see more. */
  readonly acrossWorkspaces = new Queries((query) => this.withSession((session) => session.execute(query)));

  /** Throws, within half the time limit, unless Postgres answers and takes writes. */
  async checkWritable(): Promise<void> {
    // A full disk shows only when a table has to grow, so the evidence is other requests' writes.
    if (this.diskFull && performance.now() - this.diskFull.at < this.limitMs) throw this.diskFull.error;
    const answered = new AbortController();
    const late = sleep(this.limitMs / 2, undefined, { signal: answered.signal }).then(() => {
      throw new StoreError("Postgres does not answer", undefined, true);
    });
    const write = this.acrossWorkspaces.run(sql`delete from outbox where false`);
    await Promise.race([write, late]).finally(() => answered.abort());
  }

  /** By Postgres's own count, which takes in every process and can be some seconds behind. */
  countDeadlocks(): Statement<number> {
    return this.acrossWorkspaces.one(
      Int,
      sql`select deadlocks from pg_stat_database where datname = current_database()`,
    );
  }

  close(): Promise<void> {
    return this.pool.end();
  }

  private async withSession<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    let client: pg.PoolClient | undefined;
    let session: Session | undefined;
    try {
      [client, session] = await this.checkOut();
      await session.open();
      return await work(session);
    } catch (thrown) {
      const error = withoutValues(thrown);
      if (isDeadlock(error)) this.onLockFault(error);
      if (isDiskFull(error)) this.diskFull = { at: performance.now(), error };
      // After a failover, a connection can be left with a server that is now read-only.
      if (session && error instanceof StoreError && error.refusesWrites) session.usable = false;
      throw error;
    } finally {
      if (client && !session?.usable) hangUp(client);
      client?.release(!session?.usable);
    }
  }

  /** When one connection has gone silent, those that were idle then may have too, and each would cost a request. */
  private async checkOut(): Promise<[pg.PoolClient, Session]> {
    for (;;) {
      const client = await this.pool.connect();
      const session = this.sessions.get(client) ?? new Session(client, this.limitMs, this.noteSilence);
      this.sessions.set(client, session);
      if (session.heardAt >= this.silentAt) return [client, session];
      hangUp(client);
      client.release(true);
    }
  }

  private readonly noteSilence = (): void => {
    this.silentAt = performance.now();
  };
}
