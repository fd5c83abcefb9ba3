// Takes each workflow down each of its paths. With RECORD_HISTORIES=1, saves those that test/histories/ lacks;
// a saved one is never replaced, since it stands for workflows that are running somewhere.
import { existsSync, writeFileSync } from "node:fs";
import { historyToJSON } from "@temporalio/common/proto-utils";
import { expect, test } from "vitest";
import { QUICK, useHosting } from "../hosted/support.js";
import { inOrder } from "../support/gateway.js";
import { useReceiver } from "../support/receiver.js";

const receiver = useReceiver();
const { server, scene } = useHosting({
  env: { CONSTELLATION_WEBHOOK_ALLOW: "127.0.0.1" },
  ladderSchedule: { liveMs: 50, retriesMs: [50, 3_600_000] },
  chainSchedule: { ...QUICK, idleMs: 3000, personMs: 600_000, historyEvents: 60 },
});

const withoutMachine = (key, value) =>
  /identity|stackTrace|workerInstanceKey/i.test(key) || (key === "name" && /@/.test(value)) ? undefined : value;

/** Waits for the workflow, and for any run that it continues as, to end. */
async function record(name: string, workflowId: string) {
  const handle = server.temporal.workflow.getHandle(workflowId);
  await expect.poll(async () => (await handle.describe()).status.name).toBe("COMPLETED");
  const runs = [await handle.fetchHistory()];
  const earlierRun = () => runs[0].events[0].workflowExecutionStartedEventAttributes.continuedExecutionRunId;
  while (earlierRun()) runs.unshift(await server.temporal.workflow.getHandle(workflowId, earlierRun()).fetchHistory());
  const fileOf = (run: number) => `test/histories/${name}${run > 0 ? `-continued-${run}` : ""}.json`;
  if (process.env.RECORD_HISTORIES && !existsSync(fileOf(0))) {
    for (const [run, history] of runs.entries())
      writeFileSync(fileOf(run), `${JSON.stringify(JSON.parse(historyToJSON(history)), withoutMachine)}\n`);
  } else {
    expect(existsSync(fileOf(0)), `Record ${name} with RECORD_HISTORIES=1`).toBe(true);
  }
}

test("a ladder with nothing to climb", async () => {
  const { owner } = await server.team();
  await record("ladder-inbox-only", `message-${(await owner.send("general", { text: "hi" })).message.id}`);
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

test("a chain that is capped, continues as new, and is resumed", async () => {
  const team = await server.team();
  const [a, b] = [await team.asAgent("a"), await team.asAgent("b")];
  const { message } = await a.send("general", { text: "start" });
  for (const agent of [b, a, b, a, b, a, b]) {
    await agent.reply(message.id, { text: "next" });
    await expect.poll(async () => (await a.chain(message.id)).source).toBe("workflow");
  }
  await expect(a.reply(message.id, { text: "ninth" })).rejects.toMatchObject({ code: "loop_cap" });
  await expect.poll(() => server.sql("select from outbox where workspace_id = $1", [team.id])).toEqual([]);
  await team.owner.reply(message.id, { text: "Carry on" });
  await record("chain-capped", `chain-${message.id}`);
});

test("a chain whose hosted turn is retried, uses a tool and replies", async () => {
  const { host, ask, settled } = await scene(
    inOrder({ status: 529, body: {} }, { toolCalls: [{ name: "search", input: { query: "port" } }] }, "8443"),
  );
  await host("helper");
  const { id } = await ask("@helper which port?");
  await settled();
  await record("chain-hosted-turn", `chain-${id}`);
});

test("a chain whose hosted turn fails for good", async () => {
  const { host, ask, settled } = await scene(inOrder({ status: 400, body: {} }));
  await host("helper");
  const { id } = await ask("@helper which port?");
  await settled();
  await record("chain-hosted-failure", `chain-${id}`);
});
