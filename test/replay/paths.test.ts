// Takes each workflow down each of its paths. With RECORD_HISTORIES=1, saves those that test/histories/ lacks;
// a saved one is never replaced, since it stands for workflows that are running somewhere.
import { existsSync, writeFileSync } from "node:fs";
import { historyToJSON } from "@temporalio/common/proto-utils";
import { expect, onTestFinished, test } from "vitest";
import { QUICK, sceneOn, useHosting } from "../hosted/support.js";
import { commitId } from "../jobs/protocol.js";
import { inOrder, startGateway } from "../support/gateway.js";
import { withoutMachine } from "../support/histories.js";
import { useReceiver } from "../support/receiver.js";
import { inboxTexts, noticesOf, startServer } from "../support/server.js";

const receiver = useReceiver();
const { server, scene } = useHosting({
  env: { CONSTELLATION_WEBHOOK_ALLOW: "127.0.0.1" },
  ladderSchedule: { liveMs: 50, retriesMs: [50, 3_600_000] },
  chainSchedule: { ...QUICK, idleMs: 3000, personMs: 600_000, historyEvents: 60 },
});

/** Waits for the workflow, and for any run that it continues as, to end. Returns the activities that it ran. */
async function record(name: string, workflowId: string) {
  let ended: { runId: string };
  const describe = async () => (ended = await server.temporal.workflow.getHandle(workflowId).describe());
  await expect.poll(describe).toMatchObject({ status: { name: "COMPLETED" } });
  // A late signal may have begun another run by now.
  const runs = [await server.temporal.workflow.getHandle(workflowId, ended.runId).fetchHistory()];
  const earlierRun = () => runs[0].events[0].workflowExecutionStartedEventAttributes.continuedExecutionRunId;
  while (earlierRun()) runs.unshift(await server.temporal.workflow.getHandle(workflowId, earlierRun()).fetchHistory());
  const fileOf = (run: number) => `test/histories/${name}${run > 0 ? `-continued-${run}` : ""}.json`;
  if (process.env.RECORD_HISTORIES && !existsSync(fileOf(0))) {
    for (const [run, history] of runs.entries())
      writeFileSync(fileOf(run), `${JSON.stringify(JSON.parse(historyToJSON(history)), withoutMachine)}\n`);
  } else {
    expect(existsSync(fileOf(0)), `Record ${name} with RECORD_HISTORIES=1`).toBe(true);
  }
  return runs.flatMap(({ events }) => events).flatMap(activityIn);
}

/** A local activity by its name, and any other by the attempt that settled it. */
function activityIn({ markerRecordedEventAttributes: local, activityTaskStartedEventAttributes: remote }) {
  if (remote) return `remote attempt ${remote.attempt}`;
  return local?.markerName === "core_local_activity"
    ? JSON.parse(local.details.data.payloads[0].data).activity_type
    : [];
}

test("a ladder with nothing to climb", async () => {
  const { owner } = await server.team();
  const { message } = await owner.send("general", { text: "hi" });
  expect(await record("ladder-inbox-only", `message-${message.id}`)).toEqual(["writeInboxes"]);
});

test("a ladder that tells an owner, retries, and is settled by an ack", async () => {
  const team = await server.team();
  await team.asAgent("silent");
  const failing = await team.asAgent("failing");
  await failing.setWebhook({ url: receiver.endpoint(() => 500).url });
  await (await team.asAgent("flaky")).setWebhook({
    url: receiver.endpoint((attempt) => (attempt === 1 ? 500 : 200)).url,
  });
  const { message } = await team.owner.send("general", { text: "hi", urgent: true });
  await expect
    .poll(async () => (await failing.delivery(message.id)).recipients)
    .toMatchObject([{ attempts: 2 }, { reachedBy: "webhook" }, { reachedBy: "owner" }]);
  await failing.markRead("general");
  await record("ladder-retries", `message-${message.id}`);
});

test("a task whose lease runs out, and that another finishes", async () => {
  const team = await server.team();
  const [a, b] = [await team.asAgent("a"), await team.asAgent("b")];
  const { id } = (await team.owner.createTask("general", { text: "Work" })).task;
  await a.claimTask(id, { leaseSeconds: 2 });
  await b.waitForTask(60);
  await b.finishTask(id, { text: "Done" });
  expect(new Set(await record("task-lapsed", `task-${id}`))).toEqual(new Set(["reviewTask"]));
});

test("a chain that is capped, continues as new, and is resumed", async () => {
  const team = await server.team();
  const [a, b] = [await team.asAgent("a"), await team.asAgent("b")];
  const { message } = await a.send("general", { text: "start" });
  const signalled = () =>
    expect.poll(() => server.sql("select from outbox where workspace_id = $1", [team.id])).toEqual([]);
  for (const agent of [b, a, b, a, b, a, b]) {
    await agent.reply(message.id, { text: "next" });
    await signalled();
  }
  await expect(a.reply(message.id, { text: "ninth" })).rejects.toMatchObject({ code: "loop_cap" });
  await signalled();
  await team.owner.reply(message.id, { text: "Carry on" });
  await record("chain-capped", `chain-${message.id}`);
});

test("a chain whose hosted turn is retried, uses a tool and replies", async () => {
  const { host, ask, settled, texts } = await scene(
    inOrder({ status: 529, body: {} }, { toolCalls: [{ name: "search", input: { query: "port" } }] }, "8443"),
  );
  await host("helper");
  const { id } = await ask("@helper which port?");
  await settled();
  const steps = await record("chain-hosted-turn", `chain-${id}`);
  expect(steps).toEqual([
    ...["advanceTurn", "remote attempt 2"],
    ...["advanceTurn", "advanceTurn", "remote attempt 1"],
    "advanceTurn",
  ]);
  expect(await texts(id)).toEqual(["@helper which port?", "8443"]);
});

test("a batch that calls one webhook at once and one after the live rung", async () => {
  const api = await startServer({ worker: false, env: server.env });
  onTestFinished(api.stop);
  const team = await api.team();
  const [offline, online] = [await team.asAgent("offline"), await team.asAgent("online")];
  for (const agent of [offline, online]) await agent.setWebhook({ url: receiver.endpoint().url });
  const { message } = await team.owner.send("general", { text: "hi" });
  await server.sql("update outbox set due_at = 'infinity' where ladder_of = $1", [message.id]);
  await online.inbox();
  await server.services.workflows.startBatch({ workspaceId: team.id, id: message.id, messageIds: [message.id] });
  const steps = await record("batch", `batch-${message.id}`);
  expect(steps).toEqual(["openBatch", "remote attempt 1", "remote attempt 1", "closeBatch"]);
});

test("a run of the retention", async () => {
  const { id, owner } = await server.team();
  await owner.updateWorkspace({ retentionDays: 30 });
  await server.temporal.workflow.start("applyRetention", { ...server.services.workflows.settings, workflowId: id });
  expect(await record("retention", id)).toEqual(["remote attempt 1", "remote attempt 1"]);
});

test("a chain whose hosted turn fails for good", async () => {
  const { host, ask, settled, owner } = await scene(inOrder({ status: 400, body: {} }));
  await host("helper");
  const { id } = await ask("@helper which port?");
  await settled();
  const steps = await record("chain-hosted-failure", `chain-${id}`);
  expect(steps).toEqual(["advanceTurn", "remote attempt 1", "reportFailure"]);
  expect(await noticesOf(owner)).toMatchObject([{ reason: "turn_failed", threadId: id }]);
});

test("a chain whose model call no worker takes", async () => {
  const calls = { ...QUICK.calls, heartbeatMs: 100 };
  const bare = await startServer({ chainSchedule: { ...QUICK, idleMs: 1, calls } });
  onTestFinished(bare.stop);
  const gateway = await startGateway();
  onTestFinished(gateway.close);
  // An API that has the gateway's settings lets the agent be made. The only worker has none.
  const api = await startServer({ worker: false, env: { ...bare.env, ...gateway.env } });
  onTestFinished(api.stop);
  const { host, ask, settled, owner } = await sceneOn(api, gateway, () => "Unreachable");
  await host("helper");
  const { id } = await ask("@helper which port?");
  await settled();
  const steps = await record("chain-hosted-no-gateway", `chain-${id}`);
  expect(steps).toEqual(["advanceTurn", "advanceTurn", "advanceTurn", "reportFailure"]);
  expect(await noticesOf(owner)).toMatchObject([
    { reason: "turn_failed", text: expect.stringContaining("GATEWAY_BASE_URL") },
  ]);
});

test("a job with no runner, whose deadline passes and whose own task is then cancelled", async () => {
  const { owner } = await server.team();
  const { id } = await owner.createJob({ goal: "Go", branch: "b", base: commitId(), check: "true" });
  await owner.resumeJob(id, { endsAt: new Date(Date.now() + 5000).toISOString() });
  await expect.poll(async () => (await inboxTexts(owner)).join()).toContain("Its time is up");
  await owner.cancelTask(id);
  expect(new Set(await record("job-past-deadline", `job-${id}`))).toEqual(new Set(["reviewJob"]));
  expect((await inboxTexts(owner)).at(-1)).toContain(`Job ${id} is cancelled`);
});
