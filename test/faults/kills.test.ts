import { setTimeout as delay } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { check } from "./checker.js";
import { type Cluster, createCluster } from "./cluster.js";
import { type Fault, kills, stalls } from "./faults.js";
import { chance } from "./random.js";
import { startTasks } from "./task-traffic.js";
import { Traffic } from "./traffic.js";

const MINUTE = 60_000;
const full = process.env.FAULT_RUN === "full";
const { FAULT_MESSAGES = 100_000, FAULT_COUNT = 200 } = process.env;
// The short run only kills, since stalls.test.ts has the other faults. In the full one, half of those outlast the time limit.
const { messages, faults, longestMs, limitMs, settings } = full
  ? {
      messages: Number(FAULT_MESSAGES),
      faults: Number(FAULT_COUNT),
      longestMs: 5000,
      limitMs: 240 * MINUTE,
      settings: { CONSTELLATION_QUERY_SECONDS: "2" },
    }
  : { messages: 160, faults: 4, longestMs: 1500, limitMs: 12 * MINUTE, settings: {} };
const seed = Number(process.env.FAULT_SEED ?? 1);
// Longer than a webhook's second retry and the outbox's longest lease, so only work that is stuck outlasts it.
const STALL_MS = 6 * MINUTE;

test(`${messages} messages outlive ${faults} faults (seed ${seed})`, { timeout: limitMs }, async () => {
  const began = Date.now();
  const report = (line: string) => full && console.log(`${Math.round((Date.now() - began) / 1000)} s: ${line}`);
  const cluster = await createCluster({ apis: 2, workers: 2 }, settings);
  onTestFinished(cluster.remove);
  await cluster.start();
  const traffic = new Traffic(cluster, seed);
  await traffic.setUp();
  const working = await startTasks(traffic, cluster.operatorToken, seed);

  const rounds = planFaults(cluster);
  const share = Math.floor(messages / (rounds.length + 1));
  async function failInTurn() {
    for (const [round, together] of rounds.entries()) {
      // Each round has its own share of the messages, so every fault lands among sends in flight.
      traffic.allowance = (round + 1) * share;
      const moment = (round + 0.2 + 0.5 * chance(seed, "moment", round)) * share;
      await vi.waitUntil(() => traffic.accepted.length >= moment, { timeout: STALL_MS, interval: 5 });
      const out = cluster.urls.filter((_, index) => together.some(({ victim }) => victim === cluster.apis[index]));
      for (const url of out) traffic.outUntil.set(url, Number.POSITIVE_INFINITY);
      await Promise.all(together.map(({ begin }) => begin()));
      report(`${together.map(({ name }) => name).join(" and ")} at ${traffic.accepted.length} messages`);
      await delay(longestMs * chance(seed, "downtime", round));
      for (const { end } of together) await end();
      await cluster.start();
      for (const url of out) traffic.outUntil.set(url, performance.now());
    }
    traffic.allowance = messages;
  }
  traffic.startReaders();
  await Promise.all([failInTurn(), traffic.send(messages)]);
  const tasks = await working.finish();
  report(`all sent; ${await cluster.outboxSize()} rows are in the outbox`);
  const stuck = await outboxAtRest(cluster, report);
  await traffic.drain();

  const violations = [...check(traffic), ...tasks.violations];
  const sum = (count: (recipient) => number) => traffic.recipients.reduce((total, one) => total + count(one), 0);
  const figures = {
    accepted: traffic.accepted.length,
    tasks: tasks.count,
    faults: rounds.flat().length,
    slowestAnswerMs: traffic.slowestMs,
    failedRequests: traffic.retries,
    entries: sum(({ ackedAt }) => ackedAt.size),
    dueWebhooks: sum(({ webhooks }) => webhooks?.size ?? 0),
    webhookCalls: traffic.receiver.calls.length,
    repeatedCalls: traffic.receiver.calls.filter(({ repeats }) => repeats > 0).length,
    violations: violations.length,
  };
  report(JSON.stringify(figures));
  expect.soft(violations.slice(0, 20)).toEqual([]);
  expect.soft(stuck, "rows left in the outbox").toBe(0);
  expect.soft(cluster.problems).toEqual([]);
  expect.soft(traffic.surprises, cluster.errorsLogged.slice(0, 20).join("\n")).toEqual([]);
  expect(figures.accepted).toBe(messages);
  expect(figures.tasks).toBeGreaterThan(0);
  expect(figures.dueWebhooks).toBeGreaterThan(0);
  expect(figures.failedRequests).toBeGreaterThan(0);
});

/** Each kind equally often, shuffled. About one round in four has two at once. */
function planFaults(cluster: Cluster): Fault[][] {
  const shuffled = Array.from({ length: faults }, (_, turn) => [
    ...kills(cluster, turn),
    ...(full ? stalls(cluster, turn) : []),
  ])
    .flat()
    .slice(0, faults)
    .map((fault, index) => ({ fault, place: chance(seed, "order", index) }))
    .sort((a, b) => a.place - b.place);
  const rounds: Fault[][] = [];
  for (const [index, { fault }] of shuffled.entries()) {
    const last = rounds.at(-1);
    if (last?.length === 1 && last[0].victim !== fault.victim && chance(seed, "together", index) < 0.25)
      last.push(fault);
    else rounds.push([fault]);
  }
  return rounds;
}

/** Waits for as long as the outbox shrinks, and returns what is left. */
async function outboxAtRest(cluster: Cluster, report: (line: string) => void): Promise<number> {
  let least = Number.POSITIVE_INFINITY;
  for (let shrankAt = Date.now(); least > 0 && Date.now() - shrankAt < STALL_MS; await delay(500)) {
    const size = await cluster.outboxSize();
    if (Math.ceil(size / 500) < Math.ceil(least / 500)) report(`${size} rows are in the outbox`);
    if (size < least) [least, shrankAt] = [size, Date.now()];
  }
  return least;
}
