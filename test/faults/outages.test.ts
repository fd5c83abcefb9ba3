import { once } from "node:events";
import { request } from "node:http";
import { text as readText } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import { Client, Connection } from "@temporalio/client";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { ConstellationClient, nodeTransport } from "../../client/index.js";
import { SEARCH_ATTRIBUTES } from "../../domain/outbox.js";
import { NAMESPACE_REFRESH_MS } from "../../stack/temporal-namespace.js";
import { inboxTexts, noticesOf } from "../support/server.js";
import { type Cluster, createCluster, START_LIMIT_MS } from "./cluster.js";
import { startReceiver } from "./receiver.js";

let cluster: Cluster;
beforeAll(async () => {
  cluster = await createCluster({ apis: 1, workers: 1 });
});
beforeEach(() => cluster.start(), START_LIMIT_MS);
afterAll(() => cluster.remove());

async function newTeam() {
  const client = (token: string) => new ConstellationClient({ url: cluster.urls[0], token, transport: nodeTransport });
  const { token } = await client(cluster.operatorToken).createWorkspace({ name: "Outages", owner: { handle: "ada" } });
  const owner = client(token);
  const addAgent = async (name: string) => client((await owner.registerAgent({ machine: name, name })).token);
  return { token, owner, left: await addAgent("left"), right: await addAgent("right") };
}

async function workflowStatus(workflowId: string) {
  const connection = Connection.lazy({ address: cluster.env.TEMPORAL_ADDRESS });
  onTestFinished(() => connection.close());
  const handle = new Client({ connection }).workflow.getHandle(workflowId);
  return handle.describe().then(({ status }) => status.name, String);
}

test("pending webhooks still arrive after Temporal's data is deleted in mid-ladder", async () => {
  let status = 503;
  const receiver = await startReceiver(() => status);
  const { owner, left } = await newTeam();
  const arrived = await receiver.subscribe(left);
  const receipts = await Promise.all(["one", "two", "three"].map((text) => owner.send("general", { text })));
  const ids = receipts.map(({ message }) => message.id);
  const attempts = async (id: string) =>
    (await owner.delivery(id)).recipients.find(({ name }) => name === "left").attempts;
  // After two attempts a ladder sleeps for five minutes, on a timer that only Temporal knows of.
  await expect.poll(() => Promise.all(ids.map(attempts))).toEqual([2, 2, 2]);

  await cluster.temporal.signal("SIGKILL");
  await cluster.deleteTemporalData();
  status = 204;
  await cluster.start();

  await expect.poll(() => arrived, { timeout: 100_000 }).toEqual(new Set(ids));
  await expect.poll(cluster.outboxSize).toBe(0);
  expect(await Promise.all(ids.map(attempts))).toEqual([3, 3, 3]);
  expect(new Set(receiver.calls.map(({ webhookId }) => webhookId)).size).toBe(3);
});

test("without Temporal a send is delivered and the loop cap holds; the workflows run when it returns", async () => {
  const receiver = await startReceiver();
  const { token, owner, left, right } = await newTeam();
  const arrived = await receiver.subscribe(owner);
  await cluster.temporal.signal("SIGKILL");

  const response = await fetch(`${cluster.urls[0]}/v1/channels/general/messages`, {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: JSON.stringify({ text: "anyone there?" }),
  });
  expect(response.status).toBe(201);
  const { message } = await response.json();
  expect(await inboxTexts(left)).toEqual(["anyone there?"]);

  const hops = [];
  for (let turn = 0; turn < 8; turn++) {
    hops.push((await [left, right][turn % 2].reply(message.id, { text: `turn ${turn}` })).message);
  }
  expect(hops.map(({ hop }) => hop)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  await expect(left.reply(message.id, { text: "one more" })).rejects.toMatchObject({ code: "loop_cap" });
  expect(await noticesOf(owner)).toMatchObject([{ reason: "loop_cap" }]);
  expect(receiver.calls).toEqual([]);

  await cluster.start();
  await expect.poll(() => hops.filter(({ id }) => !arrived.has(id))).toEqual([]);
  await expect.poll(() => receiver.calls.some(({ entry }) => entry.notice?.reason === "loop_cap")).toBe(true);
  await expect.poll(cluster.outboxSize).toBe(0);
  // Nine messages that come due at once share a workflow.
  const [batch] = await cluster.sql("select batch_id as id from batched_messages where message_id = $1", [message.id]);
  const workflowId = batch ? `batch-${batch.id}` : `message-${message.id}`;
  await expect.poll(() => workflowStatus(workflowId), { interval: 500 }).toBe("COMPLETED");
});

test("a running worker adds a search attribute that is missing, so that workflows can start", async () => {
  const receiver = await startReceiver();
  const { owner, left } = await newTeam();
  const arrived = await receiver.subscribe(left);
  const connection = Connection.lazy({ address: cluster.env.TEMPORAL_ADDRESS });
  onTestFinished(() => connection.close());
  const namespace = "default";
  const name = SEARCH_ATTRIBUTES.threadId;
  await connection.operatorService.removeSearchAttributes({ namespace, searchAttributes: [name] });
  // Temporal goes on accepting it until it has reread the namespace.
  await delay(3 * NAMESPACE_REFRESH_MS);

  const { message } = await owner.send("general", { text: "hello" });
  await expect.poll(() => arrived).toEqual(new Set([message.id]));
  expect((await connection.operatorService.listSearchAttributes({ namespace })).customAttributes).toHaveProperty(name);
});

test("on SIGTERM, serve finishes the send under way, ends its waiting readers and exits with 0", async () => {
  const { token, owner, left } = await newTeam();
  const poll = left.with({ retries: 0 }).inbox({ wait: 60 });
  const headers = { authorization: `Bearer ${token}` };
  const stream = await fetch(`${cluster.urls[0]}/v1/inbox/stream`, { headers });
  await expect
    .poll(async () => (await owner.participants()).items.find(({ name }) => name === "left").online)
    .toBe(true);
  const send = request(`${cluster.urls[0]}/v1/channels/general/messages`, {
    method: "POST",
    headers: { ...headers, "content-type": "application/json", expect: "100-continue" },
  });
  await once(send, "continue");

  const exited = cluster.apis[0].signal("SIGTERM");
  expect((await poll).items).toEqual([]);
  expect(await stream.text()).toContain(": connected");
  const [answer] = await once(send.end(JSON.stringify({ text: "just in time" })), "response");
  expect(answer.statusCode, await readText(answer)).toBe(201);
  expect(await exited).toBe(0);

  await cluster.start();
  expect(await inboxTexts(left)).toEqual(["just in time"]);
});

test("on SIGTERM, worker records the webhook call under way and exits with 0", async () => {
  let exited: Promise<unknown>;
  const receiver = await startReceiver(() => {
    exited ??= cluster.workers[0].signal("SIGTERM");
    return new Promise((resolve) => setTimeout(resolve, 300, 204));
  });
  const { owner, left } = await newTeam();
  await receiver.subscribe(left);
  const { message } = await owner.send("general", { text: "hello" });
  await expect.poll(() => exited).toBe(0);
  expect((await owner.delivery(message.id)).recipients).toContainEqual(
    expect.objectContaining({ name: "left", reachedBy: "webhook" }),
  );

  await cluster.start();
  await expect.poll(async () => (await owner.delivery(message.id)).state).toBe("finished");
  expect(receiver.calls).toHaveLength(1);
});

test("serve and worker exit with 0 on SIGTERM while Postgres and Temporal are both away", async () => {
  await Promise.all([cluster.postgres.signal("SIGKILL"), cluster.temporal.signal("SIGKILL")]);
  await expect.poll(async () => (await fetch(`${cluster.urls[0]}/healthz`)).status).toBe(503);
  const parts = [...cluster.apis, ...cluster.workers];
  expect(await Promise.all(parts.map((part) => part.signal("SIGTERM")))).toEqual([0, 0]);
  expect(cluster.problems).toEqual([]);
});
