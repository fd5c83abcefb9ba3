import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { describe, expect, onTestFinished, test } from "vitest";
import which from "which";
import { choosePorts } from "../../stack/ports.js";
import { Database } from "../../store/database/database.js";
import { migrate } from "../../store/database/migrate.js";
import { Text } from "../../store/database/queries.js";
import { createDatabase, createMigratedDatabase, query } from "../support/database.js";
import { inboxTexts, startServer } from "../support/server.js";

const pgbouncer = which.sync("pgbouncer", { path: `${process.env.PATH}:/usr/sbin`, nothrow: true });

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "constellation-pooler-"));
  chmodSync(folder, 0o755);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** The URL of the same database behind a PgBouncer of this test's own. */
async function pooled(direct: string, settings: string) {
  const url = new URL(direct);
  const [port] = await choosePorts([undefined]);
  const file = join(scratchFolder(), "pgbouncer.ini");
  const target = `host=${url.hostname} port=${url.port} user=${url.username} password=${decodeURIComponent(url.password)}`;
  const listening = `listen_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\nauth_type = any`;
  writeFileSync(file, `[databases]\n* = ${target}\n[pgbouncer]\n${listening}\n${settings}\n`);
  const child = spawn(pgbouncer, [...(process.getuid() === 0 ? ["--user", "nobody"] : []), file], { stdio: "ignore" });
  onTestFinished(async () => void (child.kill("SIGKILL") && (await once(child, "exit"))));
  url.port = String(port);
  await expect.poll(() => query(url.href, "select 1")).toHaveLength(1);
  return url.href;
}

describe.skipIf(!pgbouncer && !process.env.CHECK_INSTALLS)("behind PgBouncer", () => {
  test.each([0, 1])("transaction mode is refused before anything is created (round robin: %i)", async (roundRobin) => {
    const direct = await createDatabase();
    const url = await pooled(direct, `pool_mode = transaction\nserver_round_robin = ${roundRobin}`);
    await Promise.all([1, 2, 3].map(() => query(url, "select pg_sleep(0.1)")));
    await expect(migrate(url)).rejects.toThrow("pooler in transaction mode");
    expect(await query(direct, "select from pg_tables where schemaname = 'public'")).toEqual([]);
  });

  test("session mode works", async () => {
    const DATABASE_URL = await pooled(await createMigratedDatabase(), "pool_mode = session");
    const server = await startServer({ env: { DATABASE_URL }, worker: false });
    const team = await server.team();
    await (await team.asPerson("bo")).send("general", { text: "hi" });
    expect(await inboxTexts(team.owner)).toEqual(["hi"]);
    await server.stop();
  });

  test("TLS works with a provider's own CA, and not without it", async () => {
    const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(scratchFolder(), name));
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost".split(" ");
    execFileSync("openssl", [...request, "-keyout", key, "-out", cert], { stdio: "ignore" });
    chmodSync(key, 0o644);
    const tls = `client_tls_sslmode = allow\nclient_tls_key_file = ${key}\nclient_tls_cert_file = ${cert}`;
    const url = (await pooled(await createMigratedDatabase(), tls)).replace("127.0.0.1", "localhost");
    await expect(migrate(`${url}?sslmode=verify-full`)).rejects.toThrow("sslrootcert=");
    expect(await migrate(`${url}?sslmode=verify-full&sslrootcert=${cert}`)).toBe(0);
  });
});

test("a session that has lost its role still sees one workspace in a transaction", async () => {
  const server = await startServer({ worker: false });
  const [ours] = [await server.team(), await server.team()];
  const db = new Database(server.databaseUrl, { poolSize: 1 });
  onTestFinished(async () => void (await Promise.all([db.close(), server.stop()])));
  await db.acrossWorkspaces.run(sql`reset role`);
  expect(await db.transaction(ours.id, (tx) => tx.all(Text, sql`select workspace_id from workspaces`))).toEqual([
    ours.id,
  ]);
});

test("roles that get everything by default, as on Supabase, get nothing of ours and keep the rest", async () => {
  const url = await createDatabase();
  const roles = ["anon", "authenticated", "service_role"];
  for (const role of roles) await query(url, `create role ${role} nologin`);
  for (const kind of ["tables", "functions", "sequences"])
    await query(url, `alter default privileges in schema public grant all on ${kind} to ${roles}`);
  await query(url, "create table theirs (); create function own() returns int security definer return 1");
  await migrate(url);
  for (const role of roles) {
    const held = await query(
      url,
      `select proname as name from pg_proc
      where pronamespace = 'public'::regnamespace and prosecdef and has_function_privilege($1, oid, 'execute')
      union all select relname from pg_class
      where relnamespace = 'public'::regnamespace and has_table_privilege($1, oid, 'select, update, truncate')`,
      [role],
    );
    expect(held).toEqual([{ name: "own" }, { name: "theirs" }]);
  }
});
