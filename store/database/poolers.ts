import pg from "pg";
import { connectionOptions } from "./connection.js";
import { StoreError } from "./failures.js";
import { one } from "./queries.js";

/** Throws behind a pooler in transaction mode, where `LISTEN`, prepared statements and session locks do not work. */
export async function requireOwnSession(client: pg.Client, url: string): Promise<void> {
  const backend = await backendOf(client);
  // A pooler makes up the process id that it gives a client. Only then is there more to find out.
  if ("processID" in client && client.processID === backend) return;
  const other = new pg.Client(connectionOptions(url)).on("error", () => {});
  try {
    await other.connect();
    // A pooler hands out the connection used last, which `other` then gets, or each in turn.
    const shared =
      (await backendOf(client)) !== backend ||
      (await backendOf(other)) === backend ||
      (await backendOf(client)) !== backend;
    if (!shared) return;
  } finally {
    await other.end();
  }
  throw new StoreError(
    "DATABASE_URL leads to a connection pooler in transaction mode, and Constellation needs sessions of its own. " +
      "Use the direct address of Postgres, or a pooler in session mode.",
    undefined,
    false,
  );
}

async function backendOf(client: pg.Client): Promise<number> {
  return one((await client.query("select pg_backend_pid() as pid")).rows).pid;
}
