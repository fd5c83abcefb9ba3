import { fileURLToPath } from "node:url";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { NodePgSession } from "drizzle-orm/node-postgres";
import { PgDialect } from "drizzle-orm/pg-core";
import pg from "pg";
import { connectionOptions, RUNTIME_ROLE } from "./connection.js";
import { revokeDefaultGrants } from "./default-grants.js";
import { StoreError, withoutValues } from "./failures.js";
import { LOCK_SCHEMA } from "./locks.js";
import { requireOwnSession } from "./poolers.js";
import { one } from "./queries.js";

const INSUFFICIENT_PRIVILEGE = "42501";
const migrationsFolder = fileURLToPath(import.meta.resolve("#package/migrations"));

/** Brings the database up to date and returns how many migrations that took. Processes that start together take turns. */
export function migrate(url: string): Promise<number> {
  return asLoginRole(url, async (client) => {
    await client.query(LOCK_SCHEMA.alone);
    return migrateTo(client, countKnown());
  });
}

/** Applies the first `level` migrations, in one transaction. Expects the schema's lock. */
export async function migrateTo(client: pg.Client, level: number): Promise<number> {
  const applied = await countApplied(client);
  if (applied > level) throw new Error("This database was last used by a newer Constellation. Upgrade this one.");
  if (applied < level) {
    await createRuntimeRole(client);
    const dialect = new PgDialect();
    const migrations = readMigrationFiles({ migrationsFolder }).slice(0, level);
    await dialect.migrate(migrations, new NodePgSession(client, dialect, undefined), { migrationsFolder });
  }
  await revokeDefaultGrants(client);
  return level - applied;
}

export function countKnown(): number {
  return readMigrationFiles({ migrationsFolder }).length;
}

/** Runs as the role in the URL, which owns the tables, on a connection of its own. */
export async function asLoginRole<Result>(url: string, work: (client: pg.Client) => Promise<Result>): Promise<Result> {
  const client = new pg.Client(connectionOptions(url)).on("error", () => {});
  try {
    await client.connect();
    await requireOwnSession(client, url);
    return await work(client);
  } catch (error) {
    throw withoutValues(error);
  } finally {
    await client.end();
  }
}

export async function countApplied(client: pg.Client): Promise<number> {
  const { rows } = await client.query("select to_regclass('drizzle.__drizzle_migrations') as journal");
  if (!one(rows).journal) return 0;
  return one((await client.query("select count(*)::int from drizzle.__drizzle_migrations")).rows).count;
}

async function createRuntimeRole(client: pg.Client): Promise<void> {
  // The handlers cover another database on the same server doing this at the same moment.
  const statement = `do $$ begin
    begin
      if to_regrole('${RUNTIME_ROLE}') is null then create role ${RUNTIME_ROLE} nologin; end if;
    exception when duplicate_object or unique_violation then null; end;
    begin
      set local role ${RUNTIME_ROLE};
    exception when insufficient_privilege then grant ${RUNTIME_ROLE} to current_user; end;
  end $$`;
  try {
    await client.query(statement);
  } catch (error) {
    if (!(error instanceof pg.DatabaseError) || error.code !== INSUFFICIENT_PRIVILEGE) throw error;
    throw new StoreError(
      `The database user may not create the role that Constellation runs as. As a Postgres administrator, run: ` +
        `CREATE ROLE ${RUNTIME_ROLE} NOLOGIN; GRANT ${RUNTIME_ROLE} TO ${pg.escapeIdentifier(client.user ?? "")};`,
      error.code,
      false,
    );
  }
}
