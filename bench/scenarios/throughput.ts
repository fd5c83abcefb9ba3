import { setTimeout as delay } from "node:timers/promises";
import { type Floors, TEXT } from "../floors.js";
import { figure, rateOf, report, residentMegabytes, timeOf } from "../measure.js";
import { CLI, type Rig, type Server, startChild } from "../rig.js";

const CHANNELS = 8;
const SENDERS = 32;
const STEP_SECONDS = 15;

type Send = (index: number) => Promise<unknown>;

/** 32 agents over 8 channels, four in each, so every message goes to three agents and the owner. */
async function crowd(server: Server): Promise<Send> {
  const owner = await server.workspace();
  const channelOf = (index: number): string => `channel-${index % CHANNELS}`;
  for (let index = 0; index < CHANNELS; index++) await owner.createChannel({ name: channelOf(index) });
  const senders = (await server.agents(owner, SENDERS, (index) => [channelOf(index)])).map((token) =>
    server.client(token),
  );
  return async (index) => senders[index % SENDERS]?.send(channelOf(index), { text: `${index} ${TEXT}` });
}

export function burst(rig: Rig, { workflowsPerSecond: floor }: Floors): Promise<void> {
  return rig.withServer(async (server) => {
    const send = await crowd(server);
    const measured = await rateOf(5000, SENDERS, send);
    const entries = await server.count("select count(*) from inbox_entries");
    if (entries !== 5000 * 4) throw new Error(`The inboxes hold ${entries} entries`);
    report({
      work: "Burst of 5,000 sends, delivered",
      unit: "a second",
      measured,
      floor,
      against: "the workflow floor",
      atLeast: 5,
    });
    const behind = await server.outboxDepth();
    const seconds = (await timeOf(() => server.caughtUp())) / 1000;
    console.log(
      `Its ${behind} remaining workflows caught up in ${figure(seconds)} s, ${figure(behind / seconds)} a second`,
    );
  });
}

/** Raises a paced rate step by step, until the outbox ends a step with more than two seconds of sends in it. */
export function sustained(rig: Rig, { workflowsPerSecond: floor }: Floors): Promise<void> {
  return rig.withServer(async (server) => {
    const send = await crowd(server);
    await rateOf(400, 2, send);
    let measured = 0;
    for (const share of [0.4, 0.5, 0.62, 0.7, 0.8, 0.9]) {
      await server.caughtUp();
      const perSecond = share * floor;
      const start = performance.now();
      const achieved = await rateOf(Math.round(perSecond * STEP_SECONDS), SENDERS, async (index) => {
        await delay(Math.max(0, start + (index * 1000) / perSecond - performance.now()));
        await send(index);
      });
      const depth = await server.outboxDepth();
      console.log(`  at ${figure(achieved)} a second for ${STEP_SECONDS} s, the outbox ends with ${depth}`);
      if (depth > 2 * perSecond) break;
      measured = achieved;
    }
    report({
      work: "Sustained sends, outbox not growing",
      unit: "a second",
      measured,
      floor,
      against: "the workflow floor",
      atLeast: 0.6,
    });
  });
}

export function secondWorker(rig: Rig): Promise<void> {
  return rig.withServer(async (server) => {
    const send = await crowd(server);
    const catchUpRate = async (): Promise<number> => {
      await rateOf(1500, SENDERS, send);
      const behind = await server.outboxDepth();
      return behind / ((await timeOf(() => server.caughtUp())) / 1000);
    };
    const floor = await catchUpRate();
    const worker = startChild([CLI, "worker"], server.env);
    try {
      const measured = await catchUpRate();
      report({ work: "Catching up with a second worker", unit: "a second", measured, floor, against: "one worker" });
    } finally {
      await worker.stop();
    }
  });
}

export function memory(rig: Rig): Promise<void> {
  return rig.withServer(async (server) => {
    const send = await crowd(server);
    await rateOf(5000, SENDERS, send);
    const floor = residentMegabytes(server.process.pid);
    await rateOf(45_000, SENDERS, send);
    const measured = residentMegabytes(server.process.pid);
    const work = "Memory of API plus worker after 50,000 messages";
    report({ work, unit: "MB", measured, floor, against: "after 5,000", atMost: 1.3 });
    report({ work, unit: "MB", measured, floor: 600, against: "the allowance", atMost: 1 });
    const bytes = await server.count("select pg_database_size(current_database()) as count");
    console.log(
      `By then ${50_000 - (await server.outboxDepth())} of their workflows had run; Postgres holds ${figure(bytes / 50_000)} bytes a message`,
    );
  });
}
