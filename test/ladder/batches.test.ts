import { expect, onTestFinished, test } from "vitest";
import { startWorker } from "../../worker/worker.js";
import { useReceiver } from "../support/receiver.js";
import { type Someone, startServer } from "../support/server.js";

const receiver = useReceiver();

/** A server whose worker starts only when asked, so that there is a backlog. */
async function behind(env = {}) {
  const server = await startServer({
    worker: false,
    env: { CONSTELLATION_WEBHOOK_ALLOW: "127.0.0.1", ...env },
    ladderSchedule: { liveMs: 50, retriesMs: [300, 300] },
  });
  let worker: ReturnType<typeof startWorker>;
  onTestFinished(() => Promise.resolve(worker?.stop()).then(server.stop));
  const catchUp = async () => {
    await server.sql("update outbox set due_at = now()");
    worker = startWorker(server.services);
    await expect.poll(() => server.sql("select from outbox")).toEqual([]);
  };
  return { server, catchUp };
}

async function sendMany(sender: Someone, count: number) {
  const sends = Array.from({ length: count }, (_, number) => sender.send("general", { text: `${number}` }));
  return (await Promise.all(sends)).map(({ message }) => message);
}

const workflowOf = async (reader: Someone, { id }) => (await reader.delivery(id)).traceUrl.split("/").at(-1);

test("a backlog shares one workflow; only what is urgent or still unreached has its own", async () => {
  const { server, catchUp } = await behind();
  const team = await server.team();
  const plain = await sendMany(team.owner, 10);
  const bot = await team.asAgent("bot");
  const endpoint = receiver.endpoint((call) => {
    const texts = endpoint.entries().map(({ message }) => message.text);
    return texts[call - 1] === "7" && texts.indexOf("7") === call - 1 ? 500 : 200;
  });
  await bot.setWebhook({ url: endpoint.url });
  const hooked = await sendMany(team.owner, 40);
  await bot.ack((await bot.inbox()).items.filter(({ message }) => message.text === "3").map(({ id }) => id));
  const { message: urgent } = await team.owner.send("general", { text: "urgent", urgent: true });
  await catchUp();

  const texts = endpoint.entries().map(({ message }) => message.text);
  expect(texts.toSorted()).toEqual([...hooked.flatMap(({ text }) => (text === "3" ? [] : text)), "7", "urgent"].sort());
  const [failed, retried] = endpoint.calls.filter((_, index) => texts[index] === "7");
  expect(retried.at - failed.at).toBeGreaterThanOrEqual(300);
  const workflows = new Set(await Promise.all([...plain, ...hooked].map((message) => workflowOf(team.owner, message))));
  expect([...workflows]).toEqual([expect.stringMatching(/^batch-/), `message-${hooked[7].id}`]);
  expect(await server.temporal.workflow.getHandle([...workflows][0]).result()).toBeUndefined();
  expect(await workflowOf(team.owner, urgent)).toBe(`message-${urgent.id}`);
  expect((await team.owner.delivery(hooked[0].id)).recipients).toMatchObject([{ reachedBy: "webhook", attempts: 1 }]);
});

test("a ladder stands back for the batch that has its message, and runs again if that hands it on", async () => {
  const { server, catchUp } = await behind();
  const team = await server.team();
  const { workflows } = server.services;
  const endpoint = receiver.endpoint(async (call) => {
    if (call > 1) return 200;
    await workflows.startLadder({ kind: "deliver", workspaceId: team.id, item: { kind: "message", id: message.id } });
    await server.temporal.workflow.getHandle(`message-${message.id}`).result();
    return 500;
  });
  await (await team.asAgent("bot")).setWebhook({ url: endpoint.url });
  const [message] = await sendMany(team.owner, 1);
  await server.sql("update outbox set batch_id = 'lost with its Temporal'");
  await catchUp();
  expect((await team.owner.delivery(message.id)).recipients).toMatchObject([{ reachedBy: "webhook", attempts: 2 }]);
  expect(endpoint.calls).toHaveLength(2);
});

test("one workspace's backlog does not come before another's message", async () => {
  const { server, catchUp } = await behind();
  const [busy, quiet] = [await server.team(), await server.team()];
  const backlog = await sendMany(busy.owner, 20);
  const [late] = await sendMany(quiet.owner, 1);
  await server.sql("update outbox set batchable = false");
  await catchUp();
  const startOf = async ({ id }) => (await server.temporal.workflow.getHandle(`message-${id}`).describe()).startTime;
  const [lateStart, ...starts] = await Promise.all([late, ...backlog].map(startOf));
  expect(starts.filter((start) => start < lateStart).length).toBeLessThanOrEqual(4);
});

test("past the backlog's limit a workspace's sends get 429, until the worker has caught up", async () => {
  const { server, catchUp } = await behind({ CONSTELLATION_BACKLOG_LIMIT: "5" });
  const [full, other] = [await server.team(), await server.team()];
  const send = () => server.http(full.owner.token, "POST", "/v1/channels/general/messages", { text: "hi" });
  const first = await full.owner.send("general", { text: "first" }, { idempotencyKey: "k" });
  await expect.poll(async () => (await send()).status).toBe(429);
  const { headers, json } = await send();
  expect([headers.get("retry-after"), json.code]).toEqual(["10", "rate_limited"]);
  expect(await full.owner.send("general", { text: "first" }, { idempotencyKey: "k" })).toEqual(first);
  await full.owner.send("general", { text: "stop", urgent: true });
  await other.owner.send("general", { text: "hi" });
  await catchUp();
  await expect.poll(async () => (await send()).status).toBe(201);
});

test("counts of pending entries stop at 1,000", async () => {
  const { server } = await behind();
  const team = await server.team();
  const bot = await team.asAgent("bot");
  const { message } = await team.owner.send("general", { text: "@bot hi" });
  await server.sql(`
    insert into inbox_entries (workspace_id, recipient_id, kind, item_id, channel_id, addressed)
    select workspace_id, recipient_id, kind, n, channel_id, n <= 2 from inbox_entries, generate_series(1, 1200) n`);
  const [oldest] = (await bot.inbox({ limit: 1 })).items;
  expect(oldest.message.id).toBe(message.id);
  expect((await bot.inbox({ limit: 1 })).pending).toBe(1000);
  expect((await bot.inbox({ limit: 1, for: "me" })).pending).toBe(3);
  expect((await bot.channels()).items).toMatchObject([{ pending: 1000 }]);
  expect((await bot.participants()).items).toMatchObject([
    { pending: 0 },
    { pending: 1000, oldestPendingAt: oldest.createdAt },
  ]);
  expect(await bot.markRead("general")).toEqual({ acked: 1201 });
});
