import { pipeline } from "node:stream/promises";
import pg from "pg";
import { from as copyFrom, to as copyTo } from "pg-copy-streams";
import { z } from "zod";
import { LOCK_SCHEMA } from "./locks.js";
import { asLoginRole, countApplied, countKnown, migrateTo } from "./migrate.js";
import { Flag, one, Text, Texts } from "./queries.js";

// A snapshot holds rows and no schema, which the migrations make. So it names no role and no Postgres version, and
// needs no pg_dump of the server's version.

export interface Table {
  name: string;
  columns: string[];
}

export interface Snapshot {
  migrations: number;
  installationId: string;
  workspaceIds: string[];
  messages: number;
  tables: Table[];
  sequences: { name: string; value: string }[];
}

/** A table's rows in the text format of COPY. Each table is read to its end before the next is asked for. */
export type RowsOf = (table: Table) => AsyncIterable<Buffer>;

const OwnedTables = z.array(z.object({ name: Text, columns: Texts, visible: Flag, owner: Text }));

const quote = pg.escapeIdentifier;
const NO_TIME_LIMITS = "set statement_timeout = 0; set idle_in_transaction_session_timeout = 0";

/** Hands `use` the whole database as it was at one moment. Sends and reads carry on meanwhile. */
export function readSnapshot<Result>(
  url: string,
  use: (snapshot: Snapshot, rowsOf: RowsOf) => Promise<Result>,
): Promise<Result> {
  return asLoginRole(url, async (client) => {
    await client.query(`${NO_TIME_LIMITS}; set datestyle = iso; ${LOCK_SCHEMA.shared}`);
    await client.query("begin isolation level repeatable read, read only");
    const migrations = await countApplied(client);
    if (migrations === 0) throw new Error("This database holds no Constellation data. Check DATABASE_URL.");
    const tables = await listTables(client);
    const { rows } = await client.query(`
      select installation_id() as "installationId", array(select workspace_id from workspaces) as "workspaceIds",
        (select count(*)::float8 from messages) as messages`);
    const snapshot = { ...one(rows), migrations, tables, sequences: await listSequences(client) };
    return use(snapshot, (table) => client.query(copyTo(`copy ${withColumns(table)} to stdout`)));
  });
}

/** Makes the database hold exactly the snapshot, or leaves its data as it was. Replaces data only if told to. */
export function loadSnapshot(url: string, snapshot: Snapshot, rowsOf: RowsOf, replace: boolean): Promise<void> {
  return asLoginRole(url, async (client) => {
    // A server that starts now waits for this lock.
    await client.query(`${NO_TIME_LIMITS}; ${LOCK_SCHEMA.alone}`);
    await requireRoom(client, snapshot, replace);
    await migrateTo(client, snapshot.migrations);
    await client.query("begin");
    const tables = await listTables(client);
    if (shapeOf(tables) !== shapeOf(snapshot.tables)) {
      throw new Error("The backup's tables differ from this version's. Restore it with the version that made it.");
    }
    await whileUnguarded(client, tables, async () => {
      await client.query(`truncate ${tables.map(({ name }) => quote(name)).join(", ")}`);
      for (const table of snapshot.tables) {
        await pipeline(rowsOf(table), client.query(copyFrom(`copy ${withColumns(table)} from stdin`)));
      }
    });
    for (const { name, value } of snapshot.sequences) {
      await client.query("select setval($1, greatest($2, pg_sequence_last_value($1)))", [quote(name), value]);
    }
    // It names the task queue, so workflows that a surviving Temporal still holds find their workers.
    await client.query(`create or replace function installation_id() returns text language sql immutable
      return ${pg.escapeLiteral(snapshot.installationId)}`);
    await client.query(`delete from presence; analyze ${tables.map(({ name }) => quote(name)).join(", ")}; commit`);
    await migrateTo(client, countKnown());
  });
}

async function requireRoom(client: pg.Client, snapshot: Snapshot, replace: boolean): Promise<void> {
  const applied = await countApplied(client);
  if (applied === 0) return;
  const others = await client.query(`select from pg_stat_activity
    where datname = current_database() and application_name = 'constellation' and pid <> pg_backend_pid()`);
  if (others.rows.length > 0) {
    throw new Error("Constellation is running on this database. Stop every `serve` and `worker`, then restore.");
  }
  if (applied > snapshot.migrations) {
    throw new Error(
      "This database is of a later version than the backup. Restore into an empty home folder or an empty database.",
    );
  }
  if (replace || (await client.query("select from workspaces limit 1")).rows.length === 0) return;
  throw new Error(
    "There is data here already, and nothing was changed. Restore into an empty home folder or an empty database, " +
      "or add --force to replace all of it.",
  );
}

/** COPY refuses a table whose policies bind the caller, and rows arrive in no order that suits foreign keys. */
async function whileUnguarded(client: pg.Client, tables: Table[], work: () => Promise<void>): Promise<void> {
  const names = tables.map(({ name }) => quote(name));
  const { rows: keys } = await client.query(
    `select conrelid::regclass as "table", quote_ident(conname) as name, pg_get_constraintdef(oid) as definition
    from pg_constraint where contype = 'f' and conrelid = any($1::regclass[])`,
    [names],
  );
  for (const name of names) await client.query(`alter table ${name} no force row level security`);
  for (const key of keys) await client.query(`alter table ${key.table} drop constraint ${key.name}`);
  await work();
  for (const key of keys) await client.query(`alter table ${key.table} add constraint ${key.name} ${key.definition}`);
  for (const name of names) await client.query(`alter table ${name} force row level security`);
}

/** Our tables are those that went through `isolate`. Any other role than their owner would see them as empty. */
async function listTables(client: pg.Client): Promise<Table[]> {
  const { rows } = await client.query(`
    select relname as name, polroles[1]::regrole as owner,
      not row_security_active(polrelid) or pg_has_role(polroles[1], 'usage') as visible,
      array(select attname::text from pg_attribute
        where attrelid = polrelid and attnum > 0 and not attisdropped and attgenerated = '' order by attname) as columns
    from pg_policy join pg_class on pg_class.oid = polrelid
    where polname = 'table_owner' and pg_table_is_visible(polrelid) order by relname`);
  const tables = OwnedTables.parse(rows);
  const hidden = tables.find(({ visible }) => !visible);
  if (hidden) throw new Error(`This database user cannot see every row. Put ${hidden.owner} in DATABASE_URL.`);
  return tables.map(({ name, columns }) => ({ name, columns }));
}

/** Sequences ignore transactions, so these values are at least as high as any in the snapshot's rows. */
async function listSequences(client: pg.Client): Promise<Snapshot["sequences"]> {
  const { rows } = await client.query(`
    select relname as name, pg_sequence_last_value(oid) as value from pg_class
    where relkind = 'S' and pg_table_is_visible(oid) and (relname like 'tally\\_%' or oid in (
      select objid from pg_depend join pg_policy on polrelid = refobjid and polname = 'table_owner'))`);
  return rows.filter(({ value }) => value !== null);
}

function withColumns({ name, columns }: Table): string {
  return `${quote(name)} (${columns.map(quote).join(", ")})`;
}

function shapeOf(tables: Table[]): string {
  return tables.map(withColumns).join();
}
