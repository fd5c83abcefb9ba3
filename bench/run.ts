// `npm run bench` runs every scenario; `npm run bench -- live burst` only those.
// With `--baseline FOLDER`, `live`, `burst` and `sustained` are also run on that built checkout, and compared.

import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { type Floors, measureFloors } from "./floors.js";
import { cliOf, Rig } from "./rig.js";
import { bundles } from "./scenarios/bundles.js";
import { cli } from "./scenarios/cli.js";
import { cost } from "./scenarios/cost.js";
import { fanOut } from "./scenarios/fan-out.js";
import { globs } from "./scenarios/globs.js";
import { history } from "./scenarios/history.js";
import { jobChecks, jobScale, jobTime } from "./scenarios/jobs.js";
import { live, streams } from "./scenarios/live.js";
import { logs } from "./scenarios/logs.js";
import { peer } from "./scenarios/peer.js";
import { pending } from "./scenarios/pending.js";
import { redaction } from "./scenarios/redaction.js";
import { start } from "./scenarios/start.js";
import { tasks } from "./scenarios/tasks.js";
import { burst, memory, sustained } from "./scenarios/throughput.js";
import { urgent, webhooks } from "./scenarios/webhooks.js";
import { dependants, waiting, workers } from "./scenarios/workers.js";

const SCENARIOS: Record<string, (rig: Rig, floors: Floors) => Promise<void>> = {
  cost,
  live,
  sustained,
  burst,
  peer,
  streams,
  webhooks,
  urgent,
  pending,
  "fan-out": fanOut,
  start,
  history,
  tasks,
  logs,
  globs,
  workers,
  waiting,
  dependants,
  "jobs-checks": jobChecks,
  "jobs-time": jobTime,
  "jobs-scale": jobScale,
  memory,
  cli,
  bundles,
  redaction,
};

const names = Object.keys(SCENARIOS);
const {
  values: { baseline },
  positionals,
} = parseArgs({ options: { baseline: { type: "string" } }, allowPositionals: true });
const named = positionals.flatMap((name) => (name === "jobs" ? names.filter((one) => one.startsWith("jobs-")) : name));
const chosen = named.length > 0 ? named : names;
const unknown = chosen.filter((name) => !(name in SCENARIOS));
if (unknown.length > 0) {
  console.error(`There is no scenario ${unknown.join(" or ")}. Choose from: ${names.join(", ")}, jobs.`);
  process.exit(2);
}
if (baseline && !existsSync(cliOf(baseline))) {
  console.error(`${baseline} is no built checkout. Run "npm run build" there.`);
  process.exit(2);
}

console.log(`${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}`);
const rig = await Rig.start();
// Postgres and Temporal do not get the terminal's Ctrl-C.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => void rig.stop().then(() => process.exit(1)));
try {
  const floors = { ...(await measureFloors(rig)), baseline };
  for (const name of chosen) await SCENARIOS[name]?.(rig, floors);
} finally {
  await rig.stop();
}
