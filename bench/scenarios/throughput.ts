import { besideBaseline } from "../baseline.js";
import type { Floors } from "../floors.js";
import { BURST, crowd, highestSustained, SENDERS, stepsFrom } from "../load.js";
import { figure, rateOf, report, residentMegabytes, timeOf } from "../measure.js";
import type { Rig } from "../rig.js";

const RATE = { unit: "a second", against: "the workflow floor" };

export async function burst(rig: Rig, floors: Floors): Promise<void> {
  const measured = await besideBaseline(rig, floors, "burst", async (server) => {
    const rate = await rateOf(BURST, SENDERS, await crowd(server));
    const seconds = (await timeOf(() => server.caughtUp())) / 1000;
    const entries = await server.count("select count(*) from inbox_entries");
    if (entries !== BURST * 4) throw new Error(`The inboxes hold ${entries} entries`);
    report({
      work: "Catching up after the burst",
      unit: "s",
      measured: seconds,
      floor: BURST / rate,
      against: "the burst",
      atMost: 1,
    });
    return rate;
  });
  report({ ...RATE, work: "Burst of 5,000 sends, delivered", measured, floor: floors.workflowsPerSecond, atLeast: 8 });
}

export async function sustained(rig: Rig, floors: Floors): Promise<void> {
  const measured = await besideBaseline(rig, floors, "sustained", async (server) => {
    const send = await crowd(server);
    return highestSustained(stepsFrom(await rateOf(1000, SENDERS, send)), send, server);
  });
  report({
    ...RATE,
    work: "Sustained sends, outbox not growing",
    measured,
    floor: floors.workflowsPerSecond,
    atLeast: 4,
  });
}

export function memory(rig: Rig): Promise<void> {
  return rig.withServer(async (server) => {
    const send = await crowd(server);
    async function megabytesAfter(messages: number): Promise<number> {
      await rateOf(messages, SENDERS, send);
      await server.caughtUp();
      return residentMegabytes(server.process.pid);
    }
    const floor = await megabytesAfter(5000);
    const measured = await megabytesAfter(45_000);
    const work = "Memory of API plus worker after 50,000 messages, all settled";
    report({ work, unit: "MB", measured, floor, against: "after 5,000", atMost: 1.3 });
    const bytes = await server.count("select pg_database_size(current_database()) as count");
    console.log(`Postgres holds ${figure(bytes / 50_000)} bytes a message`);
  });
}
