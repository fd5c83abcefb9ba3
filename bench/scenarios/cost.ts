import { execFileSync } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";
import { crowd, SENDERS } from "../load.js";
import { figure, rateOf } from "../measure.js";
import { megabytes, processorMs } from "../processes.js";
import type { Rig } from "../rig.js";

const IDLE_SECONDS = 20;

/** Memory and processor time of each part: idle, for a message with its own workflow, and for one in a burst. */
export function cost(rig: Rig): Promise<void> {
  return rig.withServer(async (server) => {
    const parts = Object.entries({ "API and worker": server.process.pid ?? 0, ...rig.pids });
    const print = (what: string, amountOf: (pid: number, index: number) => number): void =>
      console.log(
        `${what}: ${parts.map(([name, pid], index) => `${name} ${figure(amountOf(pid, index))}`).join(", ")}`,
      );
    async function printProcessorMs(what: string, units: number, work: () => Promise<unknown>): Promise<void> {
      const before = parts.map(([, pid]) => processorMs(pid));
      await work();
      await server.caughtUp();
      print(`Processor ms for ${what}`, (pid, index) => (processorMs(pid) - (before[index] ?? 0)) / units);
    }

    const send = await crowd(server);
    await delay(10_000);
    await printProcessorMs("an idle second", IDLE_SECONDS, () => delay(IDLE_SECONDS * 1000));
    print("MB of memory when idle", megabytes);
    await rateOf(1000, SENDERS, send);
    await server.caughtUp();
    await printProcessorMs("a message in a burst", 3000, () => rateOf(3000, SENDERS, send));
    await delay(1000);
    await printProcessorMs("a message with its own workflow", 150, () =>
      rateOf(150, 1, (index) => send(index).then(() => delay(60))),
    );

    const packages = execFileSync("npm", ["ls", "--omit=dev", "--all", "--parseable"], { encoding: "utf8" });
    const total = execFileSync("du", ["-smc", "dist", ...packages.trim().split("\n").slice(1)], { encoding: "utf8" });
    console.log(`Installed size without Postgres and Temporal: ${/(\d+)\s+total/.exec(total)?.[1]} MB`);
  });
}
