import type { Floors } from "../floors.js";
import { BURST, crowd, highestSustained, SENDERS } from "../load.js";
import { figure, rateOf, report, residentMegabytes, timeOf } from "../measure.js";
import type { Rig } from "../rig.js";

const RATE = { unit: "a second", against: "the workflow floor" };

export function burst(rig: Rig, { workflowsPerSecond: floor, ours }: Floors): Promise<void> {
  return rig.withServer(async (server) => {
    const send = await crowd(server);
    const measured = await rateOf(BURST, SENDERS, send);
    const seconds = (await timeOf(() => server.caughtUp())) / 1000;
    const entries = await server.count("select count(*) from inbox_entries");
    if (entries !== BURST * 4) throw new Error(`The inboxes hold ${entries} entries`);
    ours.burst = measured;
    report({ ...RATE, work: "Burst of 5,000 sends, delivered", measured, floor, atLeast: 8 });
    report({
      work: "Catching up after it",
      unit: "s",
      measured: seconds,
      floor: BURST / measured,
      against: "the burst",
      atMost: 1,
    });
  });
}

export function sustained(rig: Rig, { workflowsPerSecond: floor, ours }: Floors): Promise<void> {
  return rig.withServer(async (server) => {
    const send = await crowd(server);
    await rateOf(1000, SENDERS, send);
    const rates = [2, 4.1, 5, 6, 8, 10].map((share) => share * floor);
    const measured = await highestSustained(rates, send, server);
    ours.sustained = measured;
    report({ ...RATE, work: "Sustained sends, outbox not growing", measured, floor, atLeast: 4 });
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
