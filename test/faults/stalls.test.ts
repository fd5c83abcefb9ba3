import { expect, onTestFinished, test } from "vitest";
import { check } from "./checker.js";
import { createCluster } from "./cluster.js";
import { stalls } from "./faults.js";
import { Traffic } from "./traffic.js";

const MESSAGES_EACH = 20;

test("through each stall requests are answered, /healthz is truthful, and nothing is lost", {
  timeout: 600_000,
}, async () => {
  const cluster = await createCluster({ apis: 2, workers: 1 }, { CONSTELLATION_QUERY_SECONDS: "2" });
  onTestFinished(cluster.remove);
  await cluster.start();
  const traffic = new Traffic(cluster, 1);
  await traffic.setUp();
  const faults = stalls(cluster);
  // The first API process is the one that gets frozen.
  const url = cluster.urls[1];
  const headers = { authorization: `Bearer ${cluster.operatorToken}`, "content-type": "application/json" };
  const body = JSON.stringify({ name: "Probe", owner: { handle: "probe" } });
  const probe = async () => [
    (await fetch(`${url}/v1/workspaces`, { method: "POST", headers, body })).status,
    (await fetch(`${url}/healthz`)).status,
  ];

  traffic.allowance = 0;
  traffic.startReaders();
  const sending = traffic.send(faults.length * MESSAGES_EACH);
  for (const { name, stopsSends, begin, end } of faults) {
    traffic.allowance += MESSAGES_EACH;
    await expect
      .poll(() => traffic.accepted.length, { interval: 5 })
      .toBeGreaterThan(traffic.allowance - MESSAGES_EACH);
    await begin();
    await expect.poll(probe, { message: name }).toEqual(stopsSends ? [503, 503] : [201, 200]);
    await end();
    await expect.poll(probe, { message: `after ${name}` }).toEqual([201, 200]);
    await expect.poll(() => traffic.accepted.length).toBe(traffic.allowance);
  }
  await sending;
  await expect.poll(cluster.outboxSize, { timeout: 400_000, interval: 500 }).toBe(0);
  await traffic.drain();
  expect(check(traffic)).toEqual([]);
  expect(cluster.problems).toEqual([]);
  expect(traffic.surprises, cluster.errorsLogged.slice(0, 20).join("\n")).toEqual([]);
});
