import { mkdtempSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { REST_MS, TEXT } from "../floors.js";
import { figure, p50, report, timeOf } from "../measure.js";
import { type Rig, startChild } from "../rig.js";

const RUNS = 100;
const SAMPLES = 150;

/** A send while 100 runs of its own channel each log about 1 KiB a second, against one while none does. */
export function logs(rig: Rig): Promise<void> {
  return rig.withServer(async (server) => {
    const owner = await server.workspace();
    const [token] = await server.agents(owner, 1, () => ["general"]);
    const taskIds: string[] = [];
    while (taskIds.length < RUNS) {
      const { task } = await owner.createTask("general", { text: TEXT });
      taskIds.push((await server.client(token).claimTask(task.id)).id);
    }
    await server.caughtUp();
    const send = (): Promise<number> =>
      p50(SAMPLES, REST_MS, () => timeOf(() => owner.send("general", { text: TEXT })));
    const floor = await send();

    const runner = startChild(["--import", "tsx", resolve("bench/logging-runs.ts"), ...taskIds], {
      CONSTELLATION_URL: server.url,
      CONSTELLATION_TOKEN: token,
      CONSTELLATION_HOME: mkdtempSync(join(rig.folder, "runner-")),
    });
    try {
      await runner.ready;
      // By then each log is as long as what the server reads of it for every piece.
      await delay(10_000);
      const stored = (): Promise<number> => server.count("select sum(log_bytes) as count from runs");
      const [before, start] = [await stored(), performance.now()];
      const measured = await send();
      const rate = ((await stored()) - before) / 1024 / ((performance.now() - start) / 1000);
      const work = `A send while ${RUNS} runs log ${figure(rate)} KiB a second, p50`;
      report({ work, unit: "ms", measured, floor, against: "a send without them", atMost: 2 });
    } finally {
      await runner.stop();
    }
  });
}
