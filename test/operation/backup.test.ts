import { randomBytes, randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, inject, onTestFinished, test } from "vitest";
import { ConstellationClient } from "../../client/index.js";
import { asLoginRole, countKnown, migrate, migrateTo } from "../../store/database/migrate.js";
import { startReceiver } from "../faults/receiver.js";
import { Machine } from "../support/cli.js";
import { createDatabase, query } from "../support/database.js";
import { inboxTexts, startServer, useServer } from "../support/server.js";
import { serverMachine, UNSET, up } from "./support.js";

const AWKWARD_TEXT = "tab\there\n\\.\n\\N back\\slash \u2028 日本語 🛰";

test("a backup of a running `up`, restored into an empty home folder, gives everything back", async () => {
  let status = 503;
  const receiver = await startReceiver(() => status);
  const first = serverMachine();
  const running = await up(first);
  const credentialsOf = ({ home }: Machine) => JSON.parse(readFileSync(join(home, "credentials.json"), "utf8"));
  const credentials = credentialsOf(first);
  const [{ person, agents }] = credentials.signIns;
  const elsewhere = { url: "http://127.0.0.1:1", workspace: { id: "w", name: "other" }, agents: [] };
  credentials.signIns.push({ ...elsewhere, person: { id: "p", name: "me", token: "cst_for_another_server" } });
  writeFileSync(join(first.home, "credentials.json"), JSON.stringify(credentials));
  const owner = new ConstellationClient({ url: running.url, token: person.token });
  const arrived = await receiver.subscribe(owner.with({ token: agents[0].token }));
  const { message } = await owner.send("general", { text: AWKWARD_TEXT });
  await expect.poll(() => receiver.calls.length).toBeGreaterThan(0);

  const { file, ...saved } = await first.json(["backup"]);
  expect(saved).toMatchObject({ workspaces: 1, messages: 1, signIns: 1 });
  expect(readdirSync(first.folder).sort()).toEqual(["constellation home", expect.stringMatching(/\.backup$/)]);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(gunzipSync(readFileSync(file)).includes("cst_for_another_server")).toBe(false);
  expect((await first.run(["restore", file, "--force"])).stderr).toContain("already running");
  await running.stop();

  status = 204;
  const second = serverMachine();
  expect(await second.ok(["restore", file])).toContain("Restored 1 workspace and 1 message");
  const again = await up(second);
  expect((await second.json(["inbox"])).items).toMatchObject([{ message: { id: message.id, text: message.text } }]);
  expect(credentialsOf(second)).toMatchObject({ machine: credentials.machine, signIns: [{ url: again.url, person }] });
  const operatorToken = ({ home }: Machine) => readFileSync(join(home, "operator-token"), "utf8");
  expect(operatorToken(second)).toBe(operatorToken(first));
  await expect.poll(() => arrived).toEqual(new Set([message.id]));
  expect((await second.json(["send", "general", "after"])).message.seq).toBe(2);
  const { checks } = await second.json(["doctor"]);
  expect(checks.map(({ check }) => check)).toEqual(expect.arrayContaining(["Programs", "Postgres", "Worker", "API"]));
  await again.stop();

  const stopped = await second.run(["doctor"]);
  expect(stopped.stdout).toMatch(/FAIL +Postgres +This home's Postgres is not running.\n +Fix: constellation up/);
  expect(await second.json(["backup", "stopped"])).toMatchObject({ messages: 2, signIns: 1 });
  expect(existsSync(join(second.home, "postgres", "data", "postmaster.pid"))).toBe(false);
});

describe("against DATABASE_URL", () => {
  const server = useServer({ worker: false });
  const on = (DATABASE_URL: string) => ({ env: { DATABASE_URL } });

  /** An empty database whose owner is no superuser and has a password that needs escaping. */
  async function plainDatabase() {
    const url = new URL(inject("stack").postgresUrl);
    const [name, password] = [`plain_${randomUUID().slice(0, 8)}`, "p@ss/w:rd#%? $x"];
    await query(url.href, `create role ${name} login password '${password}' in role constellation_runtime`);
    await query(url.href, `create database ${name} owner ${name}`);
    return Object.assign(url, { username: name, password: encodeURIComponent(password), pathname: name }).href;
  }

  async function contentsOf(url: string) {
    const tables = await query(url, "select tablename as name from pg_tables where schemaname = 'public' order by 1");
    const digest = ({ name }) => `select '${name}', md5(string_agg(t::text, '' order by t::text)) from ${name} t`;
    const schema = `select 'guards', md5(string_agg(guard, '' order by guard)) from (
      select conname || pg_get_constraintdef(oid) from pg_constraint where connamespace = 'public'::regnamespace
      union select relname from pg_class where relforcerowsecurity union select installation_id()) guards (guard)`;
    return query(url, [...tables.map(digest), schema].join(" union all "));
  }

  test("every row survives two trips through an owner who is no superuser", async () => {
    const machine = new Machine();
    const team = await server.team();
    const agent = await team.asAgent("reader");
    await team.owner.send("general", { text: AWKWARD_TEXT });
    const bytes = randomBytes(300_000);
    await server.sql("insert into bundles (workspace_id, id, title) values ($1, 'b', 'Title')", [team.id]);
    await server.sql("insert into bundle_files values ($1, 'b', 'a.bin', 300000, '', false, $2)", [team.id, bytes]);
    await server.sql("insert into accounts (workspace_id, participant_id, issuer, subject) values ($1, $2, 'i', 's')", [
      team.id,
      team.owner.id,
    ]);

    const [middle, last] = [await plainDatabase(), await plainDatabase()];
    await machine.ok(["backup", "one"], on(server.databaseUrl));
    await machine.ok(["restore", "one"], on(middle));
    await machine.ok(["backup", "two"], on(middle));
    // As when `serve` has been started once, and nobody has signed in.
    await migrate(last);
    await machine.ok(["restore", "two"], on(last));
    expect(await contentsOf(last)).toEqual(await contentsOf(server.databaseUrl));
    expect(existsSync(machine.home)).toBe(false);

    const restored = await startServer({ ...on(last), worker: false });
    onTestFinished(restored.stop);
    await restored.client(team.owner.token).send("general", { text: "after" });
    expect(await inboxTexts(restored.client(agent.token))).toEqual([AWKWARD_TEXT, "after"]);
  });

  test("a backup taken during sends is of one moment", async () => {
    const machine = new Machine();
    const team = await server.team();
    await team.asAgent("reader");
    let saving = true;
    const sending = (async () => {
      while (saving) await team.owner.send("general", { text: "busy" });
    })();
    await machine.ok(["backup", "busy"], on(server.databaseUrl)).finally(() => {
      saving = false;
    });
    await sending;
    const url = await createDatabase();
    await machine.ok(["restore", "busy"], on(url));
    const counts = await query(
      url,
      `select last_seq from channels where workspace_id = $1
      union select count(*) from messages where workspace_id = $1
      union select count(*) from audit where workspace_id = $1 and action = 'message.send'
      union select count(*) from idempotency_keys where workspace_id = $1`,
      [team.id],
    );
    expect(counts).toHaveLength(1);
    expect(Number(counts[0].last_seq)).toBeGreaterThan(0);
  });

  test("nothing is overwritten unless restore is told to, and never under a running server", async () => {
    const machine = new Machine();
    await server.team();
    await machine.ok(["backup", "saved"], on(server.databaseUrl));
    const refusal = async (args: string[], url: string) => {
      const { code, stderr } = await machine.run(args, on(url));
      expect(code).toBe(1);
      return stderr;
    };
    expect(await refusal(["backup", "saved"], server.databaseUrl)).toContain("exists already");
    expect(await refusal(["backup", "no/such/folder"], server.databaseUrl)).toContain("cannot be written (ENOENT)");
    expect(await refusal(["restore", "saved", "--force"], server.databaseUrl)).toContain("running on this database");

    const url = await createDatabase();
    await migrate(url);
    await query(url, "insert into workspaces (workspace_id, name) values ('mine', 'Mine')");
    expect(await refusal(["restore", "saved"], url)).toContain("--force");
    expect(await query(url, "select name from workspaces")).toEqual([{ name: "Mine" }]);
    await machine.ok(["restore", "saved", "--force"], on(url));
    expect(await contentsOf(url)).toEqual(await contentsOf(server.databaseUrl));
  });

  test("a backup of an earlier version is brought up to date", async () => {
    const machine = new Machine();
    const [old, url] = [await createDatabase(), await createDatabase()];
    await asLoginRole(old, (client) => migrateTo(client, 2));
    await query(old, "insert into workspaces (workspace_id, name) values ('old', 'Old')");
    await machine.ok(["backup", "old"], on(old));
    await machine.ok(["restore", "old"], on(url));
    expect(await query(url, "select name from workspaces")).toEqual([{ name: "Old" }]);
    expect(await query(url, "select from drizzle.__drizzle_migrations")).toHaveLength(countKnown());
  });

  test("a cut, changed or foreign file is named as such, and leaves nothing behind", async () => {
    const machine = new Machine(UNSET);
    await server.team();
    await machine.ok(["backup", "good"], on(server.databaseUrl));
    const good = readFileSync(join(machine.folder, "good"));
    const newer = gunzipSync(good)
      .toString("latin1")
      // One character less and one more, since the length is recorded.
      .replace(/("installationId":")./, "$1")
      .replace('"migrations":', '"migrations":9');
    const files: [Buffer | string, string][] = [
      [good.subarray(0, good.length / 2), "cut short or damaged"],
      [good.subarray(0, -1), "cut short or damaged"],
      [good.map((byte, at) => (at === good.length - 20 ? ~byte : byte)), "cut short or damaged"],
      ["-- PostgreSQL database dump\n", "not a Constellation backup"],
      [gzipSync("something else, and long enough to hold a signature"), "not a Constellation backup"],
      ["", "backup"],
      [gzipSync(Buffer.from(newer, "latin1")), "A newer Constellation"],
    ];
    for (const [content, cause] of files) {
      writeFileSync(join(machine.folder, "bad"), content);
      expect(await machine.run(["restore", "bad"])).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
    }
    expect((await machine.run(["restore", "missing"])).stderr).toContain("cannot be read (ENOENT)");
    expect((await machine.run(["backup"])).stderr).toContain("holds no server's data");
    expect(readdirSync(machine.folder).sort()).toEqual(["bad", "good"]);
  });
});
