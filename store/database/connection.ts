import type pg from "pg";

export const RUNTIME_ROLE = "constellation_runtime";
export const QUERY_LIMIT_MS = 10_000;

export function connectionOptions(url: string, limitMs = QUERY_LIMIT_MS): pg.ClientConfig {
  return {
    connectionString: url,
    connectionTimeoutMillis: limitMs,
    keepAlive: true,
    keepAliveInitialDelayMillis: 30_000,
    application_name: "constellation",
  };
}

/** Closes a connection without waiting for the other end, which may never answer. */
export function hangUp(client: pg.Client | pg.PoolClient): void {
  client.connection.stream.destroy();
}
