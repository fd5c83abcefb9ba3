import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { findPostgres, findTemporal, startPostgres, startTemporal } from "../../stack/index.js";
import type { Floors } from "../floors.js";
import { p50, report, timeOf } from "../measure.js";
import { CLI, type Rig, stackOptions, startChild } from "../rig.js";

/** Both are warm: each has a home folder that a first, unmeasured start has set up. */
export async function start(rig: Rig, { workflowBundlePath }: Floors): Promise<void> {
  const floor = await p50(3, 0, () => startBare(join(rig.folder, "bare"), workflowBundlePath));
  const measured = await p50(3, 0, () => startUp(join(rig.folder, "up")));
  report({
    work: "Warm `up` until healthy",
    unit: "ms",
    measured,
    floor,
    against: "bare Postgres, Temporal and a worker",
    atMost: 3,
  });
}

async function startBare(home: string, codePath: string): Promise<number> {
  const began = performance.now();
  const worker = spawn(process.execPath, ["bench/floor-worker.mjs"], { stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(worker, "exit");
  const [postgres, temporal] = await Promise.all([
    startPostgres(stackOptions(home)),
    startTemporal(stackOptions(home)),
  ]);
  worker.stdin.end(JSON.stringify({ address: temporal.address, codePath }));
  await once(worker.stdout, "data");
  const ms = performance.now() - began;
  await exited;
  await Promise.all([postgres.stop(), temporal.stop()]);
  return ms;
}

async function startUp(home: string): Promise<number> {
  const up = startChild([CLI, "up", "--json"], {
    CONSTELLATION_HOME: home,
    CONSTELLATION_PORT: "0",
    CONSTELLATION_POSTGRES_BIN: (await findPostgres(stackOptions(home)))?.binDir,
    CONSTELLATION_TEMPORAL_BIN: await findTemporal(stackOptions(home)),
  });
  try {
    return await timeOf(async () => {
      if (!(await fetch(`${(await up.ready).url}/healthz`)).ok) throw new Error("The server is not healthy");
    });
  } finally {
    await up.stop();
  }
}
