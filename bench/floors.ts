import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Client } from "@temporalio/client";
import { bundleWorkflowCode, DefaultLogger, NativeConnection, Runtime, Worker } from "@temporalio/worker";
import { ConstellationClient, nodeTransport } from "../client/index.js";
import { newId } from "../domain/ids.js";
import { figure, median, p50, rateOf, timeOf } from "./measure.js";
import { type Rig, startChild } from "./rig.js";

export interface Floors {
  insertMs: number;
  /** From the start call to the result. */
  workflowMs: number;
  workflowsPerSecond: number;
  workflowBundlePath: string;
  /** What earlier scenarios of this run measured, for the peer to be compared with. */
  ours: { liveMs?: number; burst?: number; sustained?: number };
  /** Another built checkout, on which those three are measured too. */
  baseline?: string;
}

/** About 200 characters, like a message between agents. */
export const TEXT =
  "The invoice rewrite is half done: totals and taxes pass, rounding of credit notes still fails in two cases. " +
  "See src/invoice.ts and run the billing tests before you change the parser.";

export const REST_MS = 40;

export async function measureFloors(rig: Rig): Promise<Floors> {
  const floors = { insertMs: await insertFloor(rig), ...(await workflowFloor(rig)), ours: {} };
  console.log(`Floor, insert: ${figure(floors.insertMs)} ms`);
  return floors;
}

async function insertFloor(rig: Rig): Promise<number> {
  const server = startChild(["--import", "tsx", "bench/floor-server.ts"], { DATABASE_URL: rig.postgresUrl });
  try {
    const client = new ConstellationClient({ url: (await server.ready).url ?? "", transport: nodeTransport });
    return await p50(150, REST_MS, () => timeOf(() => client.send("general", { text: TEXT })));
  } finally {
    await server.stop();
  }
}

async function workflowFloor(rig: Rig): Promise<Omit<Floors, "insertMs" | "ours">> {
  const logger = new DefaultLogger("ERROR");
  Runtime.install({ logger, shutdownSignals: [] });
  const workflowBundlePath = join(rig.folder, "floor-bundle.js");
  writeFileSync(
    workflowBundlePath,
    (await bundleWorkflowCode({ workflowsPath: resolve("bench/floor-workflow.ts"), logger })).code,
  );
  const connection = await NativeConnection.connect({ address: rig.temporalAddress });
  let activityAt = 0;
  const note = async (): Promise<void> => {
    activityAt = performance.now();
  };
  const worker = await Worker.create({
    connection,
    taskQueue: "floor",
    workflowBundle: { codePath: workflowBundlePath },
    activities: { note },
  });
  const { workflow } = new Client({ connection });
  const run = (): Promise<unknown> =>
    workflow.execute("bare", { taskQueue: "floor", workflowId: newId(), requestEagerStart: true });

  const floors = await worker.runUntil(async () => {
    const rates: number[] = [];
    for (const width of [2, 4, 8]) rates.push(await rateOf(250, width, run));
    const untilActivity: number[] = [];
    const workflowMs = await p50(150, REST_MS, async () => {
      const start = performance.now();
      await run();
      untilActivity.push(activityAt - start);
      return performance.now() - start;
    });
    const workflowsPerSecond = Math.max(...rates);
    console.log(
      `Floor, workflow: ${figure(workflowMs)} ms (${figure(median(untilActivity))} ms until its activity), ` +
        `${figure(workflowsPerSecond)} a second at best of 2, 4 and 8 at a time`,
    );
    return { workflowMs, workflowsPerSecond, workflowBundlePath };
  });
  await connection.close();
  return floors;
}
