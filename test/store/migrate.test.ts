import { randomUUID } from "node:crypto";
import { readdirSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { migrate } from "../../store/database/migrate.js";
import { createDatabase, query } from "../support/database.js";
import { inboxTexts, startServer } from "../support/server.js";

const MIGRATIONS = readdirSync("migrations").filter((file) => file.endsWith(".sql")).length;

/** A database whose owner is an ordinary role, as a managed Postgres gives. */
async function ordinaryOwner() {
  const adminUrl = await createDatabase();
  const url = new URL(adminUrl);
  url.username = `owner_${randomUUID().slice(0, 8)}`;
  url.password = randomUUID();
  await query(adminUrl, `create role ${url.username} login password '${url.password}'`);
  await query(adminUrl, `alter database ${url.pathname.slice(1)} owner to ${url.username}`);
  return { adminUrl, url: url.href, role: url.username };
}

test("processes that start together apply each migration once", async () => {
  const url = await createDatabase();
  const applied = await Promise.all(Array.from({ length: 5 }, () => migrate(url)));
  expect(applied.sort()).toEqual([0, 0, 0, 0, MIGRATIONS]);
});

test("a database from a newer release is refused", async () => {
  const url = await createDatabase();
  await migrate(url);
  await query(url, "insert into drizzle.__drizzle_migrations (hash, created_at) values ('future', 9999999999999)");
  await expect(migrate(url)).rejects.toThrow("newer Constellation");
});

test("an ordinary owner is told what to ask for, and everything works once it is granted", async () => {
  const { adminUrl, url, role } = await ordinaryOwner();
  await expect(migrate(url)).rejects.toThrow(`GRANT constellation_runtime TO "${role}"`);
  // Any migration by an administrator creates the role.
  await migrate(await createDatabase());
  await query(adminUrl, `grant constellation_runtime to ${role}`);

  const server = await startServer({ env: { DATABASE_URL: url } });
  onTestFinished(server.stop);
  const team = await server.team();
  const bo = await team.asPerson("bo");
  const { message } = await bo.send("general", { text: "needle" });
  expect(await inboxTexts(team.owner)).toEqual(["needle"]);
  expect((await bo.search({ q: "needle" })).items).toHaveLength(1);
  await expect.poll(async () => (await bo.delivery(message.id)).state).toBe("finished");
});

test("a worker prunes idempotency keys after a day, and no sooner", async () => {
  const server = await startServer({ worker: false });
  onTestFinished(server.stop);
  const { owner } = await server.team();
  const [old, recent] = [await owner.send("general", { text: "old" }), await owner.send("general", { text: "recent" })];
  const age = (receipt, hours) =>
    server.sql("update idempotency_keys set created_at = now() - interval '1 hour' * $2 where message_id = $1", [
      receipt.message.id,
      hours,
    ]);
  await Promise.all([age(old, 25), age(recent, 23)]);
  const withWorker = await startServer({ env: server.env });
  onTestFinished(withWorker.stop);
  await expect
    .poll(() => server.sql("select message_id from idempotency_keys"))
    .toEqual([{ message_id: recent.message.id }]);
});
