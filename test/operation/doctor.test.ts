import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { checkNode } from "../../server/doctor/machine.js";
import { choosePorts } from "../../stack/ports.js";
import { Machine } from "../support/cli.js";
import { createDatabase } from "../support/database.js";
import { GATEWAY_KEY, startGateway } from "../support/gateway.js";
import { useServer } from "../support/server.js";
import { UNSET } from "./support.js";

async function examine(machine: Machine, env = {}) {
  const { code, stdout, stderr } = await machine.run(["doctor", "--json"], { env });
  const { ok, checks } = JSON.parse(stdout);
  expect([code, stderr]).toEqual([ok ? 0 : 1, ""]);
  expect(stdout).not.toMatch(/cs[toi]_|whsec_/);
  return { ok, stdout, names: checks.map(({ check }) => check), amiss: checks.filter(({ status }) => status !== "ok") };
}

const problem = (check: string, status: string, fix: string) => ({ check, status, fix: expect.stringContaining(fix) });

test("Node's version is held against the supported ranges", () => {
  const supported = ["20.19.0", "20.100.1", "22.13.0", "24.0.0", "25.1.0", "100.0.0"];
  const others = ["18.20.8", "20.9.0", "20.18.3", "21.7.3", "22.1.0", "22.12.0", "23.11.0"];
  expect([...supported, ...others].filter((version) => checkNode(version).status === "ok")).toEqual(supported);
});

test("a new machine is told how to begin", async () => {
  expect((await examine(new Machine(UNSET))).amiss).toMatchObject([problem("Sign-in", "fail", "constellation login")]);
});

describe("beside a working server", () => {
  const server = useServer({ env: { CONSTELLATION_WEBHOOK_ALLOW: "127.0.0.1/32" } });

  async function signedIn() {
    const team = await server.team();
    const machine = new Machine(UNSET);
    const { agent } = await machine.json(["login", (await team.owner.createLink()).url]);
    return { team, machine, agent };
  }

  test("a client's machine gets only its own checks, whatever project's DATABASE_URL is set", async () => {
    const { machine } = await signedIn();
    expect(await examine(machine, { DATABASE_URL: "mysql://127.0.0.1/shop" })).toMatchObject({
      names: ["Node", "Home folder", "API", "Sign-in", "Sign-in"],
      amiss: [],
    });
  });

  test("open credentials, a refused token and a disabled webhook each get their mend", async () => {
    const { team, machine, agent } = await signedIn();
    chmodSync(join(machine.home, "credentials.json"), 0o644);
    await team.owner.removeParticipant(agent.id);
    await team.owner.setWebhook({ url: `${server.url}/private-path` });
    await server.sql("update webhooks set disabled_at = now() where workspace_id = $1", [team.id]);
    const { amiss, stdout } = await examine(machine);
    expect(amiss).toMatchObject([
      problem("Home folder", "fail", "chmod 600"),
      problem("Webhook", "fail", "webhook set URL --as-person"),
      problem("Sign-in", "fail", "agent add --machine"),
    ]);
    expect(stdout).not.toContain("private-path");
  });

  test("a server's machine has every part checked", async () => {
    const { machine } = await signedIn();
    const env = { ...server.env, CONSTELLATION_PORT: new URL(server.url).port };
    const { names, amiss, stdout } = await examine(machine, env);
    expect(amiss).toEqual([]);
    expect(names).toEqual(expect.arrayContaining(["Postgres", "Migrations", "Outbox", "Temporal", "Worker", "API"]));
    expect(stdout).not.toContain(new URL(server.databaseUrl).password);
  });

  test("the gateway gets one tiny call, and its key is never shown", async () => {
    const { machine } = await signedIn();
    const gateway = await startGateway();
    onTestFinished(gateway.close);
    expect(await examine(machine, gateway.env)).toMatchObject({ ok: true, names: expect.arrayContaining(["Gateway"]) });
    expect(gateway.requests).toMatchObject([{ body: { max_tokens: 1 } }]);

    gateway.script = () => ({ status: 401, body: { message: `${GATEWAY_KEY} is not known` } });
    const { amiss, stdout } = await examine(machine, gateway.env);
    expect(amiss).toMatchObject([problem("Gateway", "fail", "GATEWAY_")]);
    expect(stdout).not.toContain(GATEWAY_KEY);
  });
});

describe("beside a server without a worker", () => {
  const server = useServer({ worker: false });
  const settings = () => ({ ...server.env, CONSTELLATION_PORT: new URL(server.url).port });

  test("the missing worker and the old backlog are named", async () => {
    await (await server.team()).owner.send("general", { text: "hello" });
    await server.sql("update outbox set created_at = now() - interval '1 hour'");
    expect((await examine(new Machine(UNSET), settings())).amiss).toMatchObject([
      problem("Outbox", "fail", "worker"),
      problem("Worker", "fail", "constellation worker"),
      problem("Sign-in", "warn", "constellation recover"),
    ]);
  });

  test("a wrong password and servers that are away fail without hiding each other", async () => {
    const [port] = await choosePorts([undefined]);
    const DATABASE_URL = Object.assign(new URL(server.databaseUrl), { password: "not-the-password" }).href;
    const env = { DATABASE_URL, TEMPORAL_ADDRESS: `127.0.0.1:${port}`, CONSTELLATION_PORT: String(port) };
    const { amiss, stdout } = await examine(new Machine(UNSET), env);
    expect(amiss.map(({ check }) => check)).toEqual(["Postgres", "Temporal", "API", "Sign-in"]);
    expect(stdout).not.toContain("not-the-password");
  });

  test("an empty database and a missing namespace are named", async () => {
    const env = { ...settings(), DATABASE_URL: await createDatabase(), TEMPORAL_NAMESPACE: "absent" };
    expect((await examine(new Machine(UNSET), env)).amiss.slice(0, 2)).toMatchObject([
      problem("Migrations", "fail", "DATABASE_URL"),
      problem("Temporal", "fail", "namespace create --namespace absent"),
    ]);
  });
});
