import { expect, onTestFinished, test } from "vitest";
import { startTemporal } from "../../stack/index.js";
import { Machine, temporaryFolder } from "../support/cli.js";
import { GATEWAY_KEY, inOrder, startGateway } from "../support/gateway.js";
import { disposableStack } from "../support/programs.js";
import { noticesOf, type ServerOptions, startServer } from "../support/server.js";
import { blocksOf, QUICK, sceneOn } from "./support.js";

const share = {
  toolCalls: [{ name: "share_bundle", input: { title: "Plan", files: [{ path: "a.md", content: "a" }] } }],
};
const sharesThenHangs = () => inOrder(share, { text: "Nearly", stall: "mid-answer" }, "Shared.");

async function gatewayForTest() {
  const gateway = await startGateway();
  onTestFinished(gateway.close);
  return gateway;
}

async function serverForTest(options: ServerOptions) {
  const server = await startServer(options);
  let stopped: Promise<void> | undefined;
  const stop = () => {
    stopped ??= server.stop();
    return stopped;
  };
  onTestFinished(stop);
  return { ...server, stop };
}

test("a worker killed in mid-turn costs the call in flight and no other; only workers need the gateway", async () => {
  const gateway = await gatewayForTest();
  const server = await serverForTest({ worker: false });
  server.services.workflows.use(server.temporal.connection);
  const s = await sceneOn(server, gateway, sharesThenHangs());
  await expect(s.host("planner")).rejects.toMatchObject({
    code: "no_gateway",
    message: expect.stringContaining("GATEWAY_BASE_URL"),
  });

  const machine = new Machine({ ...server.env, ...gateway.env });
  const first = machine.start(["worker"]);
  await expect.poll(() => server.services.workflows.hasWorkerWithGateway()).toBe(true);
  await s.host("planner");
  const { id } = await s.ask("@planner plan");
  await expect.poll(() => s.requests.length).toBe(2);
  first.child.kill("SIGKILL");
  await first.done;
  const second = machine.start(["worker"]);
  await expect.poll(async () => (await s.turns()).length, { timeout: 120_000 }).toBe(0);

  expect(await s.texts(id)).toEqual(["@planner plan", "Shared."]);
  expect(s.requests).toHaveLength(3);
  expect(s.requests[2]?.body).toEqual(s.requests[1]?.body);
  expect((await s.owner.bundles()).items).toHaveLength(1);
  second.child.kill("SIGKILL");
  expect(first.output.stderr + (await second.done).stderr).not.toContain(GATEWAY_KEY);
});

test("a worker without the gateway leaves model calls to one that has it, even if that one comes late", async () => {
  const gateway = await gatewayForTest();
  const bare = await serverForTest({ chainSchedule: QUICK });
  const env = { ...bare.env, ...gateway.env };
  const s = await sceneOn(await serverForTest({ worker: false, env }), gateway, () => "Here.");
  await s.host("planner");
  const { id } = await s.ask("@planner one");
  const events = async () => (await bare.temporal.workflow.getHandle(`chain-${id}`).fetchHistory()).events;
  await expect.poll(async () => (await events()).some((event) => event.activityTaskTimedOutEventAttributes)).toBe(true);
  expect(await bare.services.workflows.hasWorkerWithGateway()).toBe(false);

  await serverForTest({ env });
  for (const text of ["two", "three", "four"]) await s.ask(`@planner ${text}`);
  await s.settled();
  expect(await s.texts(id)).toEqual(["@planner one", "Here."]);
  expect(s.requests).toHaveLength(4);
  expect(await noticesOf(s.owner)).toEqual([]);
});

test("a turn carries on from Postgres on a Temporal that has never heard of it", async () => {
  const gateway = await gatewayForTest();
  const before = await serverForTest({ env: gateway.env });
  const s = await sceneOn(before, gateway, sharesThenHangs());
  await s.host("planner");
  const { id } = await s.ask("@planner plan");
  await expect.poll(() => s.requests.length).toBe(2);
  const [temporal] = await Promise.all([startTemporal(disposableStack(temporaryFolder())), before.stop()]);
  onTestFinished(() => temporal.stop());

  const after = await serverForTest({ env: { ...before.env, TEMPORAL_ADDRESS: temporal.address } });
  await s.settled();
  const owner = after.client(s.owner.token);
  expect((await owner.thread(id)).items.map(({ text }) => text)).toEqual(["@planner plan", "Shared."]);
  expect(s.requests.map((request) => blocksOf(request)[0].type)).toEqual(["text", "tool_result", "tool_result"]);
  expect((await owner.bundles()).items).toHaveLength(1);
});

test.each([
  ["ends when idle", { idleMs: 1 }, "COMPLETED"],
  ["continues as new", { historyEvents: 12 }, "CONTINUED_AS_NEW"],
])("a chain that %s first finishes its turn, whose reply waits out the send rate", async (_, schedule, status) => {
  const gateway = await gatewayForTest();
  const server = await serverForTest({
    env: { ...gateway.env, CONSTELLATION_SEND_RATE: "5" },
    chainSchedule: { ...QUICK, ...schedule },
  });
  let runId = "";
  const s = await sceneOn(server, gateway, async (_, index) => {
    const [turn] = await s.turns();
    runId ||= (await server.temporal.workflow.getHandle(`chain-${turn.thread_id}`).describe()).runId;
    if (index < 2) return { toolCalls: [{ name: "read" }] };
    await server.sql(
      "update participants set rate_count = 5, rate_window_start = now() - interval '58 s' where hosted",
    );
    return "Read.";
  });
  await s.host("reader");
  const { id } = await s.ask("@reader read");
  const run = () => server.temporal.workflow.getHandle(`chain-${id}`, runId).describe();
  await expect.poll(async () => runId && (await run()).status.name).toBe(status);
  expect(await s.texts(id)).toEqual(["@reader read", "Read."]);
  expect(s.requests).toHaveLength(3);
  expect(await noticesOf(s.owner)).toEqual([]);
});
