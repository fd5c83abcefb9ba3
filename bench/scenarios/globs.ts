import type { ConstellationClient } from "../../client/index.js";
import { LIMITS } from "../../domain/limits.js";
import { REST_MS, TEXT } from "../floors.js";
import { figure, p50, rateOf, report, timeOf } from "../measure.js";
import type { Rig, Server } from "../rig.js";

const OPEN = 1000;
const HELD = 20;
const SENDS = 60;

/** One glob of one task. No two overlap, and each kind makes that harder to tell. */
const KINDS: Record<string, (tag: string) => string> = {
  "in folders of their own": (tag) => `packages/${tag}/src/**/*.ts`,
  "at any depth": (tag) => `**/${tag}.*.ts`,
  "of the longest names": (tag) => `*${tag}${"a?".repeat(110)}.ts`,
  "of the most folders": (tag) => `*/${"a/".repeat(110)}${tag}.ts`,
};

/** A workspace's send, while another's workers look through tasks that all wait for paths. */
export function globs(rig: Rig): Promise<void> {
  return rig.withServer(async (server) => {
    const [bystander, owner] = [await server.workspace(), await server.workspace()];
    const workers = (await server.agents(owner, HELD, () => ["general"])).map((token) => server.client(token));
    const ids: string[] = [];
    await rateOf(HELD + OPEN, 4, async () => ids.push((await owner.createTask("general", { text: TEXT })).task.id));
    for (const worker of workers) await worker.nextTask();
    await server.caughtUp();

    const times: number[] = [];
    const sendMs = (): Promise<number> =>
      p50(SENDS, REST_MS, async () => {
        const ms = await timeOf(() => bystander.send("general", { text: TEXT }));
        times.push(ms);
        return ms;
      });
    for (const [kind, globOf] of Object.entries(KINDS)) {
      await setPaths(server, ids, globOf);
      const floor = await sendMs();
      times.length = 0;
      const measured = await whileLooking(server, workers, sendMs);
      const work = `Another workspace's send, with ${OPEN} open tasks of ${LIMITS.taskPaths} globs ${kind}, p50`;
      report({ work, unit: "ms", measured, floor, against: "idle", atMost: 5 });
      console.log(`  The slowest: ${figure(Math.max(...times))} ms`);
    }
  });
}

/** Only a task's last glob is in another's way. */
async function setPaths({ db }: Server, ids: string[], globOf: (tag: string) => string): Promise<void> {
  await rateOf(ids.length, 2, (task) => {
    const own = Array.from({ length: LIMITS.taskPaths - 1 }, (_, index) => globOf(`t${task}g${index}x`));
    return db.query("update tasks set paths = $1 where id = $2", [[...own, globOf("shared")], ids[task]]);
  });
  await db.query("vacuum analyze tasks");
}

/** The server remembers what a task waits for. Here it is made to forget, so that it never stops comparing. */
async function whileLooking(
  server: Server,
  workers: ConstellationClient[],
  work: () => Promise<number>,
): Promise<number> {
  let going = true;
  const looking = (async () => {
    while (going) {
      await server.db.query("update tasks set glob_in_way = null where glob_in_way is not null");
      const found = await Promise.all(workers.map((worker) => worker.nextTask()));
      if (found.some(({ task }) => task)) throw new Error("A task was taken whose paths were held");
    }
  })();
  const measuring = work().finally(() => {
    going = false;
  });
  return (await Promise.all([measuring, looking]))[0];
}
