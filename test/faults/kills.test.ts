import { setTimeout as delay } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { check } from "./checker.js";
import { type Cluster, createCluster, type Part } from "./cluster.js";
import { chance } from "./random.js";
import { startTasks } from "./task-traffic.js";
import { Traffic } from "./traffic.js";

const MINUTE = 60_000;
const full = process.env.FAULT_RUN === "full";
const { messages, killsOfEach, limitMs } = full
  ? { messages: 10_400, killsOfEach: 13, limitMs: 120 * MINUTE }
  : { messages: 160, killsOfEach: 1, limitMs: 12 * MINUTE };
const seed = Number(process.env.FAULT_SEED ?? 1);
// Longer than a webhook's second retry and the outbox's longest lease, so only work that is stuck outlasts it.
const STALL_MS = 6 * MINUTE;

test(`${messages} messages outlive ${4 * killsOfEach} kills (seed ${seed})`, { timeout: limitMs }, async () => {
  const began = Date.now();
  const report = (line: string) => full && console.log(`${Math.round((Date.now() - began) / 1000)} s: ${line}`);
  const cluster = await createCluster({ apis: 2, workers: 2 });
  onTestFinished(cluster.remove);
  await cluster.start();
  const traffic = new Traffic(cluster, seed);
  await traffic.setUp();
  const working = await startTasks(traffic, cluster.operatorToken, seed);

  const rounds = planKills(cluster);
  const share = Math.floor(messages / (rounds.length + 1));
  async function killInTurn() {
    for (const [round, victims] of rounds.entries()) {
      // Each round has its own share of the messages, so every kill lands among sends in flight.
      traffic.allowance = (round + 1) * share;
      const moment = (round + 0.2 + 0.5 * chance(seed, "moment", round)) * share;
      await vi.waitUntil(() => traffic.accepted.length >= moment, { timeout: STALL_MS, interval: 5 });
      await Promise.all(victims.map((victim) => victim.signal("SIGKILL")));
      report(`killed ${victims.map(({ kind }) => kind).join(" and ")} at ${traffic.accepted.length} messages`);
      await delay(1500 * chance(seed, "downtime", round));
      await cluster.start();
    }
    traffic.allowance = messages;
  }
  traffic.startReaders();
  await Promise.all([killInTurn(), traffic.send(messages)]);
  const tasks = await working.finish();
  report(`all sent; ${await cluster.outboxSize()} jobs are in the outbox`);
  const stuck = await outboxAtRest(cluster, report);
  await traffic.drain();

  const violations = [...check(traffic), ...tasks.violations];
  const sum = (count: (recipient) => number) => traffic.recipients.reduce((total, one) => total + count(one), 0);
  const figures = {
    accepted: traffic.accepted.length,
    tasks: tasks.count,
    kills: rounds.flat().length,
    failedRequests: traffic.retries,
    entries: sum(({ ackedAt }) => ackedAt.size),
    dueWebhooks: sum(({ webhooks }) => webhooks?.size ?? 0),
    webhookCalls: traffic.receiver.calls.length,
    repeatedCalls: traffic.receiver.calls.filter(({ repeats }) => repeats > 0).length,
    violations: violations.length,
  };
  report(JSON.stringify(figures));
  expect.soft(violations.slice(0, 20)).toEqual([]);
  expect.soft(stuck, "jobs left in the outbox").toBe(0);
  expect.soft(cluster.problems).toEqual([]);
  expect.soft(traffic.surprises, cluster.errorsLogged.slice(0, 20).join("\n")).toEqual([]);
  expect(figures.accepted).toBe(messages);
  expect(figures.tasks).toBeGreaterThan(0);
  expect(figures.dueWebhooks).toBeGreaterThan(0);
  expect(figures.failedRequests).toBeGreaterThan(0);
});

/** Each kind equally often, shuffled. About one round in four kills two processes at once. */
function planKills({ apis, workers, temporal, postgres }: Cluster): Part[][] {
  const victims = Array.from({ length: killsOfEach }, (_, turn) => [
    apis[turn % 2],
    workers[turn % 2],
    temporal,
    postgres,
  ])
    .flat()
    .map((part, index) => ({ part, place: chance(seed, "order", index) }))
    .sort((a, b) => a.place - b.place);
  const rounds: Part[][] = [];
  for (const [index, { part }] of victims.entries()) {
    const last = rounds.at(-1);
    if (last?.length === 1 && last[0] !== part && chance(seed, "together", index) < 0.25) last.push(part);
    else rounds.push([part]);
  }
  return rounds;
}

/** Waits for as long as the outbox shrinks, and returns what is left. */
async function outboxAtRest(cluster: Cluster, report: (line: string) => void): Promise<number> {
  let least = Number.POSITIVE_INFINITY;
  for (let shrankAt = Date.now(); least > 0 && Date.now() - shrankAt < STALL_MS; await delay(500)) {
    const size = await cluster.outboxSize();
    if (Math.ceil(size / 500) < Math.ceil(least / 500)) report(`${size} jobs are in the outbox`);
    if (size < least) [least, shrankAt] = [size, Date.now()];
  }
  return least;
}
