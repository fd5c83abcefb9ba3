// The guard: one process beside each runner, which ends the trees of processes that the runner started. It reads lines
// "start TREE PID" and "end TREE", and prints TREE once nothing is left of it. When its input closes the runner is gone,
// however that came about, and it ends them all.
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { linuxTable, psTable } from "./table.js";
import { ProcessTrees } from "./trees.js";

const GRACE_MS = 3000;
/** What outlives SIGKILL this long is stuck in the kernel, or is another user's. */
const GIVE_UP_MS = GRACE_MS + 5000;
/** All the trees that end meanwhile share the next look. */
const LEAST_GAP_MS = 10;
/** Between these looks a process that shed all its ties would be missed. */
const IDLE_GAP_MS = 2000;

const variable = process.argv[2] ?? "";
const readTable = process.platform === "linux" ? linuxTable(variable) : psTable(variable);
const trees = new ProcessTrees();
const running = new Set<number>();
/** When each was sent SIGTERM, or null if that is still to come. */
const ending = new Map<number, number | null>();
let newest = 0;
let signalled: number[] = [];
let isRunnerGone = false;
let wake = (): void => undefined;

function end(tree: number): void {
  running.delete(tree);
  if (!ending.has(tree)) ending.set(tree, null);
  wake();
}

function send(pids: number[], signal: NodeJS.Signals): void {
  for (const pid of pids) {
    try {
      process.kill(pid, signal);
    } catch {
      // It has ended.
    }
  }
}

async function look(): Promise<void> {
  // A table says nothing certain of a tree that ended while it was being read.
  const due = new Map(ending);
  const members = trees.sort(await readTable(signalled));
  signalled = [];
  for (const [tree, pids] of members) {
    const wasMissed = !running.has(tree) && !ending.has(tree) && (tree <= newest || isRunnerGone);
    if (wasMissed) send(pids, "SIGKILL");
  }
  for (const [tree, since] of due) {
    const pids = members.get(tree) ?? [];
    const waited = since === null ? 0 : performance.now() - since;
    signalled.push(...pids);
    if (pids.length === 0 || waited > GIVE_UP_MS) {
      ending.delete(tree);
      process.stdout.write(`${tree}\n`);
    } else if (since === null) {
      send(pids, "SIGTERM");
      ending.set(tree, performance.now());
    } else if (waited > GRACE_MS) send(pids, "SIGKILL");
  }
}

// Whatever ends the runner may be sent here too, and the guard has to outlast it.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => undefined);
process.stdout.on("error", () => undefined);

createInterface({ input: process.stdin })
  .on("line", (line) => {
    const [verb, tree, pid] = line.split(" ");
    if (verb === "end") return end(Number(tree));
    newest = Number(tree);
    if (running.size === 0) wake();
    running.add(newest);
    trees.add(newest, Number(pid));
  })
  .on("close", () => {
    isRunnerGone = true;
    for (const tree of running) end(tree);
    wake();
  });

for (let isLast = false; !isLast || ending.size > 0; ) {
  if (ending.size === 0 && !isRunnerGone) {
    await new Promise<void>((resolve) => {
      const timer = running.size > 0 ? setTimeout(resolve, IDLE_GAP_MS) : undefined;
      wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
  isLast = isRunnerGone;
  await look();
  await sleep(LEAST_GAP_MS);
}
