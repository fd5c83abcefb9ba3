import { execFile } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { createServer } from "node:net";
import { promisify } from "node:util";
import { Client, Connection } from "@temporalio/client";
import { expect, inject, onTestFinished, test } from "vitest";
import { readLocalStack } from "../../stack/index.js";
import { Machine, onTerminal } from "../support/cli.js";
import { createDatabase } from "../support/database.js";
import { startForwardProxy } from "../support/network.js";
import { startUp } from "../support/up.js";

test("one command gives a server on which a question outlasts a kill -9, is answered, and shows in Temporal", async () => {
  const [ada, bo] = [new Machine(), new Machine()];
  const proxy = await startForwardProxy();
  const first = await startUp(ada, { https_proxy: `http://${proxy.address}`, no_proxy: "" });
  expect(proxy.seen).toEqual([]);
  expect(statSync(ada.home).mode & 0o077).toBe(0);
  expect(first.output.stdout).toMatch(/Temporal UI +http:\/\/127\.0\.0\.1:\d+/);

  // The printed command works in a shell that knows nothing of this home folder.
  const printed = first.output.stdout.split("\n").find((line) => line.endsWith(" invite"));
  const [program, ...args] = onTerminal(["sh", "-c", printed]);
  const { stdout } = await promisify(execFile)(program, args, { env: { PATH: "/usr/bin:/bin" } });
  const { agent } = await bo.json(["login", stdout.match(/http\S+/)[0], "--handle", "bo"]);
  const { message } = await ada.json(["ask", "general", `@${agent.name} which port does billing use?`]);

  first.child.kill("SIGKILL");
  await once(first.child, "exit");
  expect((await bo.run(["inbox"])).code).toBe(4);
  const second = await startUp(ada, { CONSTELLATION_PORT: new URL(first.url).port });

  expect(await bo.ok(["inbox"])).toContain("which port does billing use?");
  expect(await ada.ok(["questions"])).toContain(message.id);
  await bo.ok(["reply", message.id, "8443"]);
  expect(await ada.ok(["questions"])).not.toContain(message.id);
  expect(await ada.ok(["inbox"])).toContain("8443");

  const connection = await Connection.connect({ address: (await readLocalStack(ada.home)).temporalAddress });
  const handle = new Client({ connection }).workflow.getHandle(`message-${message.id}`);
  await expect.poll(async () => (await handle.describe()).status.name).toBe("COMPLETED");
  await connection.close();

  const rival = await ada.run(["up"], { env: { CONSTELLATION_PORT: "0" } });
  expect([rival.code, rival.stderr]).toEqual([1, expect.stringContaining(String(second.child.pid))]);
  second.child.kill("SIGINT");
  expect((await second.done).code).toBe(0);
  expect(await readLocalStack(ada.home)).toEqual({});
});

test("with servers of one's own it starts none, and the CLI follows it to another port", async () => {
  const machine = new Machine({
    DATABASE_URL: await createDatabase(),
    TEMPORAL_ADDRESS: inject("stack").temporalAddress,
  });
  const first = await startUp(machine);
  await machine.ok(["send", "general", "kept"]);
  expect(await readLocalStack(machine.home)).toEqual({});
  first.child.kill("SIGTERM");
  expect((await first.done).code).toBe(0);

  const squatter = createServer().listen(Number(new URL(first.url).port), "127.0.0.1");
  onTestFinished(() => void squatter.close());
  await once(squatter, "listening");
  const refused = await machine.run(["up"], { env: { CONSTELLATION_PORT: new URL(first.url).port } });
  expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining("CONSTELLATION_PORT")]);
  await startUp(machine);
  expect(await machine.ok(["history", "general"])).toContain("kept");
});

test.each([
  ["up", { CONSTELLATION_PORT: "http" }, "CONSTELLATION_PORT"],
  ["up", { CONSTELLATION_WEBHOOK_ALLOW: "everything" }, "CONSTELLATION_WEBHOOK_ALLOW"],
  ["serve", { DATABASE_URL: "" }, "DATABASE_URL"],
  ["worker", { DATABASE_URL: "mysql://host" }, "DATABASE_URL"],
])("%s with %j stops, and names the setting", async (command, env, name) => {
  const { code, stderr } = await new Machine(env).run([command]);
  expect([code, stderr]).toEqual([1, expect.stringContaining(name)]);
});
