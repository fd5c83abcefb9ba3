import { existsSync } from "node:fs";
import { appendFile, cp, mkdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { readLocalStack, StackError } from "../../stack/index.js";
import { ensurePostgres } from "../../stack/install.js";
import {
  connect,
  eventually,
  isAlive,
  kill9,
  newHome,
  occupy,
  onLinux,
  optionsFor,
  postgresIn,
  programsDir,
  query,
  setEnv,
  supervisor,
} from "./support.js";

beforeAll(() => ensurePostgres(optionsFor(programsDir)).then(() => {}), 900_000);

const saveNote = (url) => query(url, "CREATE TABLE notes AS SELECT 'kept' AS text");
const expectNote = async (url) => expect(await query(url, "TABLE notes")).toEqual([{ text: "kept" }]);

test("a first start gives a durable, private UTF-8 database, whatever the home's path", async () => {
  const home = await newHome(`${"длинный путь ".repeat(8)}it's "$HOME" 100%`);
  const { url, binDir, pid, stop } = await postgresIn(home);
  const settings = {
    server_encoding: "UTF8",
    fsync: "on",
    synchronous_commit: "on",
    max_connections: "200",
    listen_addresses: "127.0.0.1",
    unix_socket_directories: "",
  };
  const rows = await query(url, "SELECT name, setting FROM pg_settings WHERE name = ANY($1)", [Object.keys(settings)]);
  expect(Object.fromEntries(rows.map((row) => [row.name, row.setting]))).toEqual(settings);
  expect(await query(url, "SELECT current_database(), lower('ÄЖ'), current_setting('is_superuser')")).toEqual([
    { current_database: "constellation", lower: "äж", current_setting: "on" },
  ]);
  expect(await query(url, "SELECT auth_method FROM pg_hba_file_rules")).toEqual([{ auth_method: "scram-sha-256" }]);
  await expect(query(url.replace(new URL(url).password, "wrong"), "SELECT 1")).rejects.toThrow("authentication failed");
  for (const path of [dirname(home), home, join(home, "postgres"), join(home, "postgres/password")]) {
    expect((await stat(path)).mode & 0o077).toBe(0);
  }
  expect(existsSync(join(binDir, "pg_dump"))).toBe(true);

  expect(await readLocalStack(home)).toEqual({ databaseUrl: url, postgresBinDir: binDir });
  await expect(postgresIn(home)).rejects.toThrow("already running");
  await stop();
  expect(await isAlive(pid)).toBe(false);
  expect(await readLocalStack(home)).toEqual({});
});

test("no value and no password reaches the logs or the command line", async () => {
  const home = await newHome();
  const { url, pid, stop } = await postgresIn(home);
  const { password } = new URL(url);
  await query(url, "CREATE TABLE checked (text text CHECK (text = ''))");
  await expect(query(url, "INSERT INTO checked VALUES ($1)", ["private words"])).rejects.toThrow("check constraint");
  await expect(query(url, "SELECT $1::uuid", ["private words"])).rejects.toThrow("private words");
  if (onLinux) expect(await readFile(`/proc/${pid}/cmdline`, "utf8")).not.toContain(password);
  await stop();
  const logs = await Promise.all(["output", "previous"].map((name) => readFile(join(home, `postgres/${name}.log`))));
  expect(logs.join()).toContain("ready to accept connections");
  expect(logs.join()).not.toMatch(new RegExp(`private words|${password}`));
});

test("a restart keeps the data and the port, and moves when the port is taken", async () => {
  const home = await newHome();
  const first = await postgresIn(home);
  await saveNote(first.url);
  await first.stop();
  const second = await postgresIn(home);
  expect(second.url).toBe(first.url);
  await second.stop();
  await occupy(new URL(first.url).port);
  const third = await postgresIn(home);
  expect(third.url).not.toBe(first.url);
  await expectNote(third.url);
});

test("the server outlives its supervisor's Ctrl-C, and the next start replaces it", async () => {
  const home = await newHome();
  const earlier = await supervisor("postgres", home);
  const orphan = await earlier.result();
  process.kill(-earlier.pid, "SIGINT");
  await eventually(async () => !(await isAlive(earlier.pid)));
  await saveNote(orphan.url);

  const { url } = await postgresIn(home);
  expect(await isAlive(orphan.pid)).toBe(false);
  expect(url).toBe(orphan.url);
  await expectNote(url);
});

test("after kill -9 of supervisor and server, a backend that is still busy is stopped too", async () => {
  const home = await newHome();
  const earlier = await supervisor("postgres", home);
  const killed = await earlier.result();
  await saveNote(killed.url);
  const busy = await connect(killed.url);
  busy.query("SET statement_timeout = '100s'; DO $$ BEGIN LOOP END LOOP; END $$").catch(() => {});
  const active = "SELECT FROM pg_stat_activity WHERE pid = $1 AND state = 'active'";
  await eventually(async () => (await query(killed.url, active, [busy.processID])).length);
  await kill9(earlier.pid);
  await kill9(killed.pid);

  await expectNote((await postgresIn(home)).url);
  expect(await isAlive(busy.processID)).toBe(false);
});

test("a killed server is reported, and a process that takes its pid is left alone", async () => {
  const home = await newHome();
  const first = await postgresIn(home);
  await saveNote(first.url);
  process.kill(first.pid, "SIGKILL");
  await first.exited;
  const bystander = await supervisor("lock", await newHome());
  for (const name of ["postgres/process.json", "postgres/data/postmaster.pid"]) {
    const text = await readFile(join(home, name), "utf8");
    await writeFile(join(home, name), text.replace(new RegExp(`\\b${first.pid}\\b`), String(bystander.pid)));
  }
  await expectNote((await postgresIn(home)).url);
  expect(await isAlive(bystander.pid)).toBe(true);
});

test("a start killed while it creates the data is done again", async () => {
  const home = await newHome();
  const earlier = await supervisor("postgres", home);
  await eventually(() => existsSync(join(home, "postgres/data.new/PG_VERSION")));
  await kill9(earlier.pid);
  const { url } = await postgresIn(home);
  await saveNote(url);
  await expectNote(url);
});

test("a copy of a running home starts beside it", async () => {
  const [home, copy] = [await newHome(), await newHome()];
  const original = await postgresIn(home);
  await saveNote(original.url);
  await cp(home, copy, { recursive: true });
  expect(await readLocalStack(copy)).toEqual({});
  await expectNote((await postgresIn(copy)).url);
  await expectNote(original.url);
});

test("a wrong password file is named, a lost one replaced, and a failed start shows the log", async () => {
  const home = await newHome();
  setEnv("PGSSLMODE", "require");
  setEnv("PGOPTIONS", "-c default_transaction_read_only=on");
  const first = await postgresIn(home);
  setEnv("PGSSLMODE", undefined);
  setEnv("PGOPTIONS", undefined);
  await saveNote(first.url);
  await first.stop();

  await writeFile(join(home, "postgres/password"), "wrong");
  await expect(postgresIn(home)).rejects.toThrow("Delete that file");
  await rm(join(home, "postgres/password"));
  const second = await postgresIn(home);
  await expectNote(second.url);
  await second.stop();

  await appendFile(join(home, "postgres/data/postgresql.conf"), "no_such_setting = 1\n");
  const error = await postgresIn(home).catch((error) => error);
  expect(error).toBeInstanceOf(StackError);
  expect(error.message).toMatch(/output\.log:[\s\S]*no_such_setting/);
});

test("a data folder that has lost its version file is never replaced", async () => {
  const home = await newHome();
  await mkdir(join(home, "postgres/data/base"), { recursive: true });
  await expect(postgresIn(home)).rejects.toThrow("PG_VERSION file is missing");
  expect(existsSync(join(home, "postgres/data/base"))).toBe(true);
});

test("a cancelled start leaves nothing running", async () => {
  const home = await newHome();
  const cancel = new AbortController();
  const starting = postgresIn(home, { signal: cancel.signal });
  await eventually(() => existsSync(join(home, "postgres/data.new/PG_VERSION")));
  cancel.abort(new Error("cancelled"));
  await expect(starting).rejects.toThrow("cancelled");
  const { child } = JSON.parse(await readFile(join(home, "postgres/process.json"), "utf8"));
  expect(await isAlive(child.pid)).toBe(false);
});
