import { sql } from "drizzle-orm";
import { beforeAll, expect, test } from "vitest";
import { GiveUpCause } from "../../domain/schemas/notices.js";
import { Int, Text } from "../../store/database/queries.js";
import { useServer } from "../support/server.js";

const server = useServer({ worker: false });
const COMMIT = "a".repeat(40);
let ours;
let theirs;

async function furnish() {
  const team = await server.team();
  const agent = await team.asAgent("bot");
  const channel = (await agent.createChannel({ name: `only-${team.id}` })).name;
  await team.owner.join(channel);
  const { message } = await agent.send(channel, { text: "confidential", awaitingReply: true });
  const { bundle } = await agent.shareBundle(channel, {
    title: "confidential",
    files: [{ path: "a.txt", content: "confidential" }],
  });
  const { task } = await team.owner.createTask(channel, { text: "confidential" });
  const run = await agent.startRun(task.id, { claim: (await agent.claimTask(task.id)).claim, role: "work" });
  await agent.appendLog(run.id, { offset: 0, text: "confidential\n" });
  const job = await team.owner.createJob({ goal: "confidential", branch: "job", base: COMMIT, check: "true" });
  const ids = {
    jobs: job.id,
    channels: channel,
    threads: message.id,
    messages: message.id,
    bundles: bundle.id,
    tasks: task.id,
    runs: run.id,
    grants: (await team.owner.createGrant(channel, { to: "bot", tasks: 1, hours: 1, text: "confidential" })).grant.id,
    agents: agent.id,
    participants: team.owner.id,
    invites: (await team.owner.createInvite()).id,
    tokens: (await team.owner.tokens()).items[0].id,
    workspaces: team.id,
    entry: (await team.owner.inbox()).items[0].id,
  };
  return { ...team, ids };
}

beforeAll(async () => {
  theirs = await furnish();
  ours = await furnish();
});

const tables = async () =>
  (await server.sql("select tablename from pg_tables where schemaname = 'public'")).map(({ tablename }) => tablename);

async function operations() {
  const { paths } = (await server.http(undefined, "GET", "/openapi.json")).json;
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method: method.toUpperCase(), ...operation })),
  );
}

function withIds(path, ids) {
  const [, , resource] = path.split("/");
  return path
    .replace(/\{[^}]+\}/, () => ids[resource] ?? expect.fail(`No id for ${path}`))
    .replace(/\{[^}]+\}|\*/, "a.txt");
}

test("every table has workspace_id, a forced policy on it, and it in each unique and foreign key", async () => {
  const faults = await server.sql(`
    select c.relname, problem from pg_class c
    left join pg_attribute a on a.attrelid = c.oid and a.attname = 'workspace_id' and a.attnotnull,
    lateral (values
      ('no workspace_id', a.attnum is null),
      ('not forced', not (c.relrowsecurity and c.relforcerowsecurity)),
      ('not exactly one policy for the runtime role', array(
        select pg_get_expr(polqual, polrelid) from pg_policy
        where polrelid = c.oid and polroles && array[0, 'constellation_runtime'::regrole::oid]
      ) <> array['(workspace_id = current_workspace())']),
      ('a unique key without it', exists (select from pg_index where indrelid = c.oid and indisunique and a.attnum <> all(indkey))),
      ('a foreign key without it', exists (select from pg_constraint where conrelid = c.oid and contype = 'f' and a.attnum <> all(conkey)))
    ) checks(problem, failed)
    where c.relnamespace::regnamespace::text not in ('pg_catalog', 'information_schema', 'drizzle')
      and c.relkind in ('r', 'p', 'v', 'm') and failed`);
  expect(faults).toEqual([]);
  expect((await tables()).length).toBeGreaterThan(15);
});

test("a query with no filter sees one workspace, and none when none is set", async () => {
  const { db } = server.services;
  const seen = new Set();
  for (const table of await tables()) {
    const everything = sql`select workspace_id as id from ${sql.identifier(table)}`;
    for (const id of await db.transaction(ours.id, (tx) => tx.all(Text, everything))) seen.add(id);
    expect(await db.acrossWorkspaces.all(Text, everything)).toEqual([]);
  }
  expect([...seen]).toEqual([ours.id]);
});

test("the runtime role can neither write into another workspace nor change the audit trail", async () => {
  const run = (statement) => server.services.db.transaction(ours.id, (tx) => tx.run(statement));
  await expect(run(sql`insert into channels (workspace_id, id, name) values (${theirs.id}, 'x', 'x')`)).rejects.toThrow(
    "row-level security",
  );
  for (const statement of [sql`update audit set action = ''`, sql`delete from audit`, sql`truncate audit`]) {
    await expect(run(statement)).rejects.toThrow("permission denied");
  }
});

test("a failed query's error holds none of its values", async () => {
  const { db } = server.services;
  for (const work of [
    (tx) => tx.run(sql`select ${"swordfish"}::int`),
    (tx) => tx.one(Int, sql`select ${"swordfish"}::text`),
  ]) {
    const error = await db.transaction(ours.id, async (tx) => work(tx)).catch((thrown) => thrown);
    expect(error.name).toBe("StoreError");
    expect(JSON.stringify(error, Object.getOwnPropertyNames(error))).not.toContain("swordfish");
  }
});

test("every route refuses a missing or wrong token, but for the few that are open by design", async () => {
  const open = [];
  for (const { method, path, security } of await operations()) {
    if (security.length === 0) {
      open.push(path);
      continue;
    }
    for (const token of [undefined, "cst_wrong"]) {
      expect((await server.http(token, method, withIds(path, theirs.ids))).status, `${method} ${path}`).toBe(401);
    }
  }
  expect(open.filter((path) => !path.startsWith("/v1/session")).sort()).toEqual([
    "/healthz",
    "/v1/invites/accept",
    "/v1/invites/preview",
    "/v1/logins",
  ]);
});

test("every route answers another workspace's ids with 404, and shows nothing of it", async () => {
  const fields = {
    text: "hi",
    participant: "ada",
    runner: "one",
    cause: GiveUpCause.options[0],
    to: "bot",
    tasks: 1,
    hours: 1,
    claim: 1,
    role: "work",
    offset: 0,
    title: "hi",
    files: [{ path: "b.txt", content: "hi" }],
    ids: [theirs.ids.entry],
    name: "bot",
    machine: "one",
    count: 1,
    workers: [],
    claims: [],
    agentIds: [],
    outcome: "passed",
    taskId: theirs.ids.tasks,
    queued: COMMIT,
    head: COMMIT,
  };
  const fieldsOf = {
    "/v1/jobs/{id}/land": { from: COMMIT, to: COMMIT, tasks: [] },
    "/v1/jobs/{id}/checks": { id: "one", kind: "head", commit: COMMIT },
    "/v1/jobs/{id}/send-back": { cause: "check" },
    "/v1/tasks/{id}/submit": { outcome: "failed" },
    "/v1/channels/{name}/plans": { plan: { tasks: [{ text: "hi" }] } },
  };
  const snapshot = () => server.sql("select count(*) from audit where workspace_id = $1", [theirs.id]);
  const before = await snapshot();
  let refused = 0;
  for (const { method, path, security, requestBody, parameters = [] } of await operations()) {
    if (security.length === 0 || path === "/v1/inbox/stream") continue;
    const required = requestBody?.content["application/json"]?.schema.required ?? [];
    const body =
      requestBody && Object.fromEntries(required.map((name) => [name, fieldsOf[path]?.[name] ?? fields[name]]));
    const call = (query = "") =>
      server.http(
        ours.owner.token,
        method,
        `${withIds(path, theirs.ids)}?q=confidential&first=1&last=2&claim=1${query}`,
        body,
      );
    const label = `${method} ${path}`;
    if (security[0].operator) {
      expect((await call()).status, label).toBe(403);
    } else if (path.includes("{") || required.includes("ids")) {
      expect.soft((await call()).status, label).toBe(404);
      refused++;
    } else if (method === "GET") {
      const { text } = await call();
      for (const id of Object.values(theirs.ids).filter((id) => id.length > 8)) expect(text, label).not.toContain(id);
      if (parameters.some(({ name }) => name === "channel"))
        expect((await call(`&channel=${theirs.ids.channels}`)).status, label).toBe(404);
    }
  }
  expect(refused).toBeGreaterThan(20);
  expect(await snapshot()).toEqual(before);
});
