import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, readlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Client, Connection } from "@temporalio/client";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { readLocalStack } from "../../stack/index.js";
import { ensureTemporal } from "../../stack/install.js";
import { choosePorts } from "../../stack/ports.js";
import {
  eventually,
  isAlive,
  kill9,
  newHome,
  occupy,
  onLinux,
  optionsFor,
  programsDir,
  setEnv,
  supervisor,
  temporalIn,
} from "./support.js";

beforeAll(() => ensureTemporal(optionsFor(programsDir)).then(() => {}), 900_000);

async function clientFor({ address }) {
  const connection = await Connection.connect({ address });
  onTestFinished(() => connection.close());
  return new Client({ connection });
}

async function startWorkflow(server, workflowId, searchAttributes: object = { Workspace: ["w1"] }) {
  await (await clientFor(server)).workflow.start("wait", { workflowId, taskQueue: "none", searchAttributes });
}

async function describeWorkflow(server, workflowId) {
  return (await clientFor(server)).workflow.getHandle(workflowId).describe();
}

/** The addresses that a process listens on, as /proc writes them. */
async function listeningAddresses(pid) {
  const fds = await readdir(`/proc/${pid}/fd`);
  const open = await Promise.all(fds.map((fd) => readlink(`/proc/${pid}/fd/${fd}`).catch(() => "")));
  const tables = await Promise.all(
    ["tcp", "tcp6"].map((name) => readFile(`/proc/net/${name}`, "utf8").catch(() => "")),
  );
  const rows = tables.flatMap((table) => table.split("\n")).map((line) => line.trim().split(/\s+/));
  return rows
    .filter((row) => row[3] === "0A" && open.includes(`socket:[${row[9]}]`))
    .map((row) => row[1].split(":")[0]);
}

test("a first start takes eager workflows with attributes at once, whatever the home's path", async () => {
  setEnv("CONSTELLATION_OPERATOR_TOKEN", "not-for-children");
  const home = await newHome(`${"длинный путь ".repeat(8)}what? #1 100%41`);
  const server = await temporalIn(home, ["Workspace", "Agent"]);
  await startWorkflow(server, "first", { Workspace: ["w1"], Agent: ["a1"] });
  const { workflowService } = await clientFor(server);
  const { eagerWorkflowTask } = await workflowService.startWorkflowExecution({
    namespace: "default",
    workflowId: "eager",
    requestId: "eager",
    workflowType: { name: "wait" },
    taskQueue: { name: "none" },
    requestEagerExecution: true,
  });
  expect(eagerWorkflowTask?.workflowExecution?.workflowId).toBe("eager");
  const { config } = await workflowService.describeNamespace({ namespace: "default" });
  expect(Number(config?.workflowExecutionRetentionTtl?.seconds)).toBe(3 * 86_400);
  expect(existsSync(join(home, "temporal/temporal.db-wal"))).toBe(true);

  const settings = await (await fetch(`${server.uiUrl}/api/v1/settings`)).json();
  expect(settings.NotifyOnNewVersion).toBeFalsy();
  if (onLinux) {
    expect(new Set(await listeningAddresses(server.pid))).toEqual(new Set(["0100007F"]));
    expect(await readFile(`/proc/${server.pid}/environ`, "utf8")).not.toContain("not-for-children");
  }
  expect(await readLocalStack(home)).toEqual({ temporalAddress: server.address, temporalUiUrl: server.uiUrl });
  await server.stop();
  expect(await readLocalStack(home)).toEqual({});
});

test("workflows survive kill -9 of the supervisor and of the server, a taken port and a new attribute", async () => {
  const home = await newHome();
  // Ports of its own, since other tests' servers compete for the usual ones.
  const ports = await choosePorts([undefined, undefined]);
  await mkdir(join(home, "temporal"), { recursive: true });
  await writeFile(join(home, "temporal/server.json"), JSON.stringify({ ports }));
  const earlier = await supervisor("temporal", home);
  const orphan = await earlier.result();
  await startWorkflow(orphan, "one");
  await kill9(earlier.pid);

  const second = await temporalIn(home);
  expect(await isAlive(orphan.pid)).toBe(false);
  expect([second.address, second.uiUrl]).toEqual([orphan.address, orphan.uiUrl]);
  await startWorkflow(second, "two");
  process.kill(second.pid, "SIGKILL");
  await second.exited;

  await occupy(ports[0]);
  const third = await temporalIn(home, ["Workspace", "Channel"]);
  expect(third.address).not.toBe(second.address);
  expect(third.uiUrl).toBe(second.uiUrl);
  await startWorkflow(third, "three", { Channel: ["c1"] });
  for (const id of ["one", "two", "three"]) expect((await describeWorkflow(third, id)).status.name).toBe("RUNNING");
});

test("homes started at the same moment get a server each", async () => {
  const homes = await Promise.all([newHome(), newHome(), newHome()]);
  const starts = homes.map((home) => temporalIn(home));
  // If one fails, the others must still be up before the test ends, or nothing would stop them.
  await Promise.allSettled(starts);
  const servers = await Promise.all(starts);
  expect(new Set(servers.flatMap((server) => [server.address, server.uiUrl])).size).toBe(6);
  // A shared server would refuse the second workflow of this id.
  for (const server of servers) await startWorkflow(server, "same");
  await Promise.all(servers.map((server) => server.stop()));
});

test("a start killed while it creates the database is done again", async () => {
  const home = await newHome();
  const earlier = await supervisor("temporal", home);
  await eventually(() => existsSync(join(home, "temporal/temporal.db")));
  const { child } = JSON.parse(await readFile(join(home, "temporal/process.json"), "utf8"));
  await Promise.all([kill9(earlier.pid), kill9(child.pid)]);
  const server = await temporalIn(home);
  await startWorkflow(server, "one");
  expect((await describeWorkflow(server, "one")).status.name).toBe("RUNNING");
});

test("a damaged database is kept, and the error says what to do", async () => {
  const home = await newHome();
  const file = join(home, "temporal/temporal.db");
  await mkdir(join(home, "temporal"), { recursive: true });
  await writeFile(file, "something else");
  await expect(temporalIn(home)).rejects.toThrow(/move .* away[\s\S]*not a database/);
  expect(await readFile(file, "utf8")).toBe("something else");
});

test("a path too long for SQLite is named as the cause", async () => {
  await expect(temporalIn(await newHome("folder/".repeat(70)))).rejects.toThrow("shorter path");
});
