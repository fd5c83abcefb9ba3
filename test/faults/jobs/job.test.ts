import { setTimeout as delay } from "node:timers/promises";
import { expect, onTestFailed, onTestFinished, test, vi } from "vitest";
import { ConstellationClient } from "../../../client/index.js";
import { createCluster } from "../cluster.js";
import { chance } from "../random.js";
import { checkJob, describeCheckout } from "./checker.js";
import { damages } from "./damage.js";
import { JobMachine, startRemote, Tickets, type Way } from "./machines.js";
import { Traps } from "./traps.js";

const MINUTE = 60_000;
const LEASE_SECONDS = 3;
const STALL = { timeout: 4 * MINUTE, interval: 50 };
const full = process.env.FAULT_RUN === "full";
const seed = Number(process.env.FAULT_SEED ?? 1);

const HARMS = ["runner killed", "runner frozen", "server killed", "server frozen"] as const;
type Fault = [step: string, harm: (typeof HARMS)[number]];

/** In the order of a task's way. From `before land` to `after move-branch` its check has passed. */
const STEPS = [
  ...["after workers", "after heartbeat", "after work", "after fetch", "after checkout", "in run", "after commit"],
  ...["before push", "after push", "before submit", "after submit", "after stack", "in check"],
  ...["before send-back", "after send-back", "before land", "after land"],
  ...["before move-branch", "after move-branch", "before push-branch"],
];

const FEW: Fault[] = [
  ["in run", "runner killed"],
  ["before land", "runner frozen"],
  ["after land", "server killed"],
  ["before move-branch", "runner killed"],
];

/** A job passes these only once. */
const AT_THE_END: Fault[] = [
  ["before head", "runner killed"],
  ["after head", "runner killed"],
  ["before tidy", "runner killed"],
];

const tasks = full ? 200 : 14;
const faults = (full ? STEPS.flatMap((step) => HARMS.map((harm): Fault => [step, harm])) : FEW)
  .map((fault) => ({ fault, place: chance(seed, "order", ...fault) }))
  .sort((a, b) => a.place - b.place)
  .map(({ fault }) => fault);

const WAYS: Way[] = ["breaks", "clashes", "clashes", "commits", ...Array(6).fill("behaves")];
const anyWay = (ticket: number) => WAYS[Math.floor(chance(seed, "way", ticket) * WAYS.length)];

test(`a job of ${tasks} tasks on two machines outlives ${faults.length + AT_THE_END.length} faults (seed ${seed})`, {
  timeout: (full ? 120 : 12) * MINUTE,
}, async () => {
  const began = Date.now();
  const report = (line: string) => full && console.log(`${Math.round((Date.now() - began) / 1000)} s: ${line}`);
  const cluster = await createCluster({ apis: 1, workers: 1 });
  onTestFinished(cluster.remove);
  await cluster.start();
  const [[url], [api]] = [cluster.urls, cluster.apis];
  const operator = new ConstellationClient({ url, token: cluster.operatorToken });
  const { token } = await operator.createWorkspace({ name: "Faults", owner: { handle: "ada" } });
  const person = new ConstellationClient({ url, token });
  const traps = new Traps();
  const tickets = new Tickets(traps);
  const remote = await startRemote();
  const machines: JobMachine[] = [];
  for (const name of ["one", "two"]) {
    const way = { remote: remote.url, url: await traps.proxy(name, url), token, leaseSeconds: LEASE_SECONDS };
    machines.push(new JobMachine(name, traps, way));
  }
  onTestFailed(() => console.log(machines.map(({ name, output }) => `${name}:\n${output.slice(-6000)}`).join("\n")));
  const places = machines.map(({ checkout, home }) => ({ checkout, home, before: describeCheckout(checkout) }));

  machines[0].startJob(tasks);
  await vi.waitUntil(() => machines[0].output.includes("Working with") || machines[0].exitCode !== undefined, STALL);
  const [{ id }] = (await person.jobs()).items;
  machines[1].work(id);

  /** Waits until a machine is held at a step. If the job is at rest before that, it may do one more run. */
  async function caughtAt(step: string, way = anyWay) {
    const deadline = Date.now() + STALL.timeout;
    for (let restsSince = Date.now(); !traps.heldAt(step); await delay(100)) {
      if (Date.now() - restsSince < 2000) continue;
      restsSince = Date.now();
      const { state, reason, tasks: counts } = await person.job(id);
      const hasQuit = state !== "done" && machines.some(({ exitCode }) => exitCode !== undefined);
      if (hasQuit || !["running", "done"].includes(state) || Date.now() > deadline)
        throw new Error(`Nothing reached "${step}". The job is ${state}: ${reason} ${JSON.stringify(counts)}`);
      if (tickets.unused === 0 && counts.landing === 0) tickets.issue(1, way);
    }
    return machines.find(({ name }) => name === traps.heldAt(step));
  }

  /** Until the other machine has taken over and landed something, so that what was held is out of date. */
  async function letOthersGoOn() {
    const { head } = await person.job(id);
    tickets.issue(1, () => "behaves");
    const until = Date.now() + 3 * LEASE_SECONDS * 1000;
    await delay(LEASE_SECONDS * 1000);
    while (Date.now() < until && (await person.job(id)).head === head) await delay(250);
  }

  async function strike([step, harm]: Fault, machine: JobMachine, { isLast = false } = {}) {
    const luck = chance(seed, "downtime", step, harm);
    if (harm === "runner killed") {
      await machine.kill();
      traps.release(step);
      if (luck < 0.3 && !isLast) await letOthersGoOn();
      machine.work(id);
    } else if (harm === "runner frozen") {
      machine.signal("SIGSTOP");
      await letOthersGoOn();
      traps.release(step);
      machine.signal("SIGCONT");
    } else if (harm === "server killed") {
      for (const part of full && luck < 0.3 ? [api, cluster.postgres] : [api]) await part.signal("SIGKILL");
      traps.losesAnswers = true;
      traps.release(step);
      await cluster.start();
      traps.losesAnswers = false;
    } else {
      api.freeze();
      traps.release(step);
      await delay((0.5 + 1.5 * luck) * LEASE_SECONDS * 1000);
      api.thaw();
    }
  }

  for (const [index, [step, harm]] of faults.entries()) {
    const { done } = (await person.job(id)).tasks;
    const way = step.endsWith("send-back") ? (): Way => "breaks" : anyWay;
    traps.arm(step);
    if (step === "after workers") {
      await machines[index % 2].kill();
      machines[index % 2].work(id);
    }
    // The tasks are spread over the faults.
    tickets.issue(Math.floor(((index + 0.5) / faults.length) * 0.8 * tasks) - done - tickets.unused, way);
    const machine = await caughtAt(step, way);
    report(`${harm} ${step} on ${machine.name}, with ${done} tasks done`);
    await strike([step, harm], machine);
  }
  for (const [step] of AT_THE_END) traps.arm(step);
  tickets.issue(3 * tasks, anyWay);
  for (const fault of AT_THE_END) await strike(fault, await caughtAt(fault[0]), { isLast: true });
  await vi.waitUntil(() => machines.every(({ exitCode }) => exitCode !== undefined), STALL);

  const scene = { person, jobId: id, tasks, remote: remote.folder, machines: places, traps: traps.folder };
  const { state, checks } = await person.job(id);
  const count = (words: RegExp) => machines.flatMap(({ output }) => output.match(words) ?? []).length;
  report(JSON.stringify({ state, checks, claims: count(/ goes to worker /g) }));
  expect({ state, exitCodes: machines.map(({ exitCode }) => exitCode) }).toEqual({ state: "done", exitCodes: [0, 0] });
  expect.soft(cluster.problems).toEqual([]);
  expect(await checkJob(scene)).toEqual([]);

  if (full) return;
  // The checker notices each kind of damage.
  let kinds: string[] = [];
  for (const [kind, damage] of damages(scene, cluster.sql)) {
    expect(kinds).not.toContain(kind);
    await damage();
    kinds = (await checkJob(scene)).map((violation) => violation.kind);
    expect(kinds).toContain(kind);
  }
});
