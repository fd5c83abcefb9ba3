import { fileURLToPath } from "node:url";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { drizzle } from "drizzle-orm/node-postgres";
import { migrate as applyMigrations } from "drizzle-orm/node-postgres/migrator";
import pg from "pg";
import { connectionOptions, one, RUNTIME_ROLE } from "./database.js";
import { StoreError, withoutValues } from "./failures.js";

const INSUFFICIENT_PRIVILEGE = "42501";
const migrationsFolder = fileURLToPath(import.meta.resolve("#package/migrations"));

/** Brings the database up to date and returns how many migrations that took. Processes that start together take turns. */
export function migrate(url: string): Promise<number> {
  return asLoginRole(url, async (client) => {
    await client.query("select pg_advisory_lock(hashtext('constellation migrations'))");
    const known = readMigrationFiles({ migrationsFolder }).length;
    const applied = await countApplied(client);
    if (applied > known) throw new Error("This database was last used by a newer Constellation. Upgrade this one.");
    if (applied === known) return 0;
    await createRuntimeRole(client);
    await applyMigrations(drizzle({ client }), { migrationsFolder });
    return known - applied;
  });
}

/** Roles belong to the server, not the database, so a restored database needs this before its grants. */
export function ensureRuntimeRole(url: string): Promise<void> {
  return asLoginRole(url, createRuntimeRole);
}

async function asLoginRole<Result>(url: string, work: (client: pg.Client) => Promise<Result>): Promise<Result> {
  const client = new pg.Client(connectionOptions(url)).on("error", () => {});
  try {
    await client.connect();
    return await work(client);
  } catch (error) {
    throw withoutValues(error);
  } finally {
    await client.end();
  }
}

async function countApplied(client: pg.Client): Promise<number> {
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
