import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Job } from "../../domain/schemas/jobs.js";
import { shellWord } from "../../domain/wording.js";
import { gitAt, type JobSite, newSite, type Runner, setIdentity, startRunner } from "../jobs.js";
import { figure, report, waitUntil } from "../measure.js";
import { processorMs } from "../processes.js";
import type { Rig, Server } from "../rig.js";

// A task's title is the path of the file that it changes.
const EDIT = 'echo changed >> "$CONSTELLATION_TASK_TITLE"; echo Changed';
const WAITING = 32;
const MOST_CHECKS = new Map([
  [0, 1],
  [1, 10],
  [2, 18],
  [4, 30],
]);

const pathsOf = (count: number): string[] =>
  Array.from({ length: count }, (_, index) => `part-${Math.floor(index / 100)}/file-${index}`);

/** How often the queue starts the check for 32 waiting tasks, of which some are bad. */
export function jobChecks(rig: Rig, _floors?: unknown, seeds = [1, 2, 3, 4, 5]): Promise<void> {
  return rig.withServer(async (server) => {
    for (const [bad, most] of MOST_CHECKS) {
      const counts: number[] = [];
      for (const seed of bad > 0 ? seeds : [0])
        counts.push(await countChecks(await newProject(rig, server, WAITING), drawn(pathsOf(WAITING), bad, seed)));
      const verdict = Math.max(...counts) <= most ? "met" : "MISSED";
      console.log(`Checks for ${WAITING} waiting tasks, ${bad} bad: ${counts.join(", ")}; at most ${most}: ${verdict}`);
    }
  });
}

function drawn(items: string[], count: number, seed: number): string[] {
  const rank = (item: string): string => createHash("sha256").update(`${seed} ${count} ${item}`).digest("hex");
  return items.toSorted((a, b) => rank(a).localeCompare(rank(b))).slice(0, count);
}

async function countChecks(site: JobSite, bad: string[]): Promise<number> {
  const { owner, folder } = site;
  const starts = join(folder, "starts");
  writeFileSync(starts, "");
  await gitAt(site, "branch", "job");
  const { id } = await owner.createJob({
    goal: "Count the checks",
    branch: "job",
    base: await gitAt(site, "rev-parse", "HEAD"),
    check: `printf . >> ${shellWord(starts)}; ! grep -q changed ${bad.join(" ")} /dev/null`,
    plan: { tasks: pathsOf(WAITING).map((text) => ({ text })) },
  });
  // While this holds the landing lease, the queue only fills. One worker fills it in the plan's order.
  await owner.heartbeat(id, { runner: "gate", claims: [], leaseSeconds: 3600 });
  const { ended } = startRunner(site, ["work", id, "--exec", EDIT, "--workers", "1", "--lease", "20"]);
  const openGate = async (): Promise<void> => {
    await waitUntil("the queue to fill", 600_000, async () => (await owner.job(id)).tasks.landing === WAITING, 200);
    // So a task that is sent back stays out of the queue.
    await owner.pauseJob(id);
    await owner.leaveJob(id, { runner: "gate", agentIds: [] });
  };
  const [job] = await Promise.all([ended, openGate()]);
  const good = pathsOf(WAITING).filter((path) => !bad.includes(path));
  await requireLanded(site, job, good);
  return readFileSync(starts).length;
}

/** The whole command, against its rounds of runs, one check of the last of them, and the last check. */
export function jobTime(rig: Rig, _floors?: unknown, { tasks = 40, workers = 8, seconds = 5 } = {}): Promise<void> {
  return rig.withServer(async (server) => {
    const site = await newProject(rig, server, tasks);
    const start = performance.now();
    const job = await startJob(site, tasks, workers, { exec: `sleep ${seconds}; ${EDIT}`, check: "sleep 1" }).ended;
    const measured = (performance.now() - start) / 1000;
    await requireLanded(site, job, pathsOf(tasks));
    const work = `${tasks} tasks of ${seconds} s on ${workers} workers, with a check of 1 s`;
    const floor = Math.ceil(tasks / workers) * seconds + 2;
    report({ work, unit: "s", measured, floor, against: "the ideal", atMost: 1.3 });
  });
}

/** Processor time for each task of a job, against that of one with a tenth of its tasks and workers. */
export function jobScale(rig: Rig, _floors?: unknown, { tasks = 1000, workers = 100 } = {}): Promise<void> {
  return rig.withServer(async (server) => {
    async function msForEach(share: number, label: string): Promise<number> {
      const count = tasks / share;
      const site = await newProject(rig, server, tasks);
      const pids = [server.process.pid ?? 0, rig.pids.Postgres, rig.pids.Temporal];
      const before = pids.map(processorMs);
      const start = performance.now();
      const { pid, ended } = startJob(site, count, workers / share, { exec: EDIT, check: "true" });
      // Nobody waits for the runner's guard, so its time can be read only while it lives.
      let runnerMs = 0;
      const sampling = setInterval(() => {
        runnerMs = Math.max(runnerMs, processorMs(pid));
      }, 50);
      const job = await ended.finally(() => clearInterval(sampling));
      const seconds = (performance.now() - start) / 1000;
      await server.caughtUp();
      const [api = 0, postgres = 0, temporal = 0] = pids.map((one, index) => processorMs(one) - (before[index] ?? 0));
      await requireLanded(site, job, pathsOf(count));
      const parts = Object.entries({ server: api, Postgres: postgres, runner: runnerMs, Temporal: temporal });
      const each = parts.map(([name, ms]) => `${name} ${figure(ms / count)}`).join(", ");
      console.log(`${label}: ${count} tasks in ${figure(seconds)} s and ${job.checks} checks. Ms for each: ${each}`);
      return (api + postgres + runnerMs) / count;
    }
    await msForEach(10, "To warm up");
    const floor = await msForEach(10, "The small job");
    const measured = await msForEach(1, "The large job");
    const work = `Processor time for each of ${tasks} tasks on ${workers} workers`;
    report({ work, unit: "ms", measured, floor, against: `${tasks / 10} on ${workers / 10}`, atMost: 2 });
  });
}

/** A new workspace, and a repository of so many files. */
async function newProject(rig: Rig, server: Server, files: number): Promise<JobSite> {
  const site = await newSite(await server.workspace(), rig.folder);
  for (const path of pathsOf(files)) {
    const file = join(site.folder, "checkout", path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `${path}\n`);
  }
  await gitAt(site, "init");
  await setIdentity(site);
  await gitAt(site, "add", "--all");
  await gitAt(site, "commit", "--message=Start");
  return site;
}

function startJob(site: JobSite, tasks: number, workers: number, commands: { exec: string; check: string }): Runner {
  const options = Object.entries({ ...commands, workers, "max-tasks": tasks, plan: "-" });
  const plan = pathsOf(tasks).map((path) => `- ${path}\n`);
  return startRunner(site, ["start", "Bench", ...options.map(([name, value]) => `--${name}=${value}`)], plan.join(""));
}

/** A figure counts only if the branch has one commit for each of these files, and changes no other. */
async function requireLanded(site: JobSite, { id, base, branch }: Job, paths: string[]): Promise<void> {
  const changed = await gitAt(site, "log", "--format=", "--name-only", `${base}..${branch}`);
  if (changed.split("\n").filter(Boolean).sort().join() === paths.toSorted().join()) return;
  throw new Error(`The branch is not what it should be.\n${(await site.owner.jobReport(id)).text}`);
}
