import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

export interface ProcessRow {
  pid: number;
  parent: number;
  /** Its session on Linux, and its process group elsewhere. Either has the id of the process that made it. */
  group: number;
  /** Tells it from a later process with the same id. */
  started: string;
  /** The number that its environment holds under the table's variable. */
  mark?: number;
}

/** Lists the living processes. Those in `doubted` may have ended a moment ago. */
export type ProcessTable = (doubted: number[]) => Promise<ProcessRow[]>;

/** Too short for the system to run through its ids and use one again. */
const TRUSTED_MS = 1000;
const MOST_PASSES = 6;

/** Reads /proc. However often it is asked, it reads a process about once a second, and its environment once. */
export function linuxTable(variable: string): ProcessTable {
  const known = new Map<number, ProcessRow & { readAt: number; isZombie: boolean; hasEnvironment: boolean }>();
  const markPattern = new RegExp(`(?:^|\0)${variable}=(\\d+)`);

  /** False if it may have just handed over to a new process, or is between two programs. */
  const read = (pid: number): boolean => {
    const before = known.get(pid);
    const stat = readProcFile(pid, "stat");
    if (!stat) return false;
    // The name before these fields may hold anything.
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const [state = "", parent, , session] = fields;
    const started = fields[19] ?? "";
    const isNew = before?.started !== started;
    const environment = isNew || !before.hasEnvironment ? readProcFile(pid, "environ") : undefined;
    const mark = environment ? markPattern.exec(environment)?.[1] : undefined;
    const isZombie = "ZX".includes(state);
    const isStarting = environment === "" && "RD".includes(state);
    known.set(pid, {
      pid,
      parent: Number(parent),
      group: Number(session),
      started,
      mark: mark ? Number(mark) : isNew ? undefined : before.mark,
      readAt: isStarting ? Number.NEGATIVE_INFINITY : performance.now(),
      isZombie,
      hasEnvironment: environment !== "",
    });
    return !isStarting && !(isNew && isZombie);
  };

  return async (doubted) => {
    const stale = new Set(doubted);
    for (let pass = 1; ; pass++) {
      const pids = new Set(readdirSync("/proc").map(Number).filter(Number.isInteger));
      const oldest = performance.now() - TRUSTED_MS;
      const unsettled = [...pids].filter(
        (pid) => (stale.delete(pid) || (known.get(pid)?.readAt ?? oldest) <= oldest) && !read(pid),
      );
      for (const pid of known.keys()) if (!pids.has(pid)) known.delete(pid);
      if (unsettled.length === 0 || pass === MOST_PASSES) return [...known.values()].filter((row) => !row.isZombie);
      await sleep(pass);
    }
  };
}

function readProcFile(pid: number, name: string): string | undefined {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "latin1");
  } catch {
    // It has ended, or is another user's.
    return undefined;
  }
}

/** Asks `ps`. On macOS that shows no environment for the system's own programs. */
export function psTable(variable: string): ProcessTable {
  const withEnvironment = process.platform === "darwin" ? "-E" : "e";
  const args = ["-A", "-ww", withEnvironment, "-o", "pid=,ppid=,pgid=,stat=,lstart=,command="];
  const markPattern = new RegExp(` ${variable}=(\\d+)`);
  return async () => {
    const { stdout } = await promisify(execFile)("/bin/ps", args, { env: { LC_ALL: "C" }, maxBuffer: 2 ** 28 });
    const rows = stdout.matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z ]\S* +(\w{3} \w{3} +\d+ [\d:]+ \d{4})(.*)$/gm);
    return Array.from(rows, ([, pid, parent, group, started = "", rest = ""]) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      started,
      mark: Number(markPattern.exec(rest)?.[1]) || undefined,
    }));
  };
}
