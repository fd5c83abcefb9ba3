import { execFile } from "node:child_process";
import { readFile, readlink } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { hasCode, StackError } from "./error.js";
import { namesIn } from "./files.js";

/** Names one process for good: a pid alone may be given to another. */
export interface ProcessIdentity {
  pid: number;
  startedAt: string;
  /** The boot and container within which `pid` has a meaning. */
  scope: string;
}

/** Signals to send in turn, each with the time that the process gets to obey it. */
export type StopSteps = [signal: NodeJS.Signals, graceMs: number][];

export const KILL: StopSteps = [["SIGKILL", 10_000]];
export const POLL_MS = 15;

// Linux is read through /proc because small container images have no `ps`.
const hasProc = process.platform === "linux";

function readProc(path: string): Promise<string> {
  return readFile(`/proc/${path}`, "utf8").catch((error: unknown) => {
    if (hasCode(error, "ENOENT", "ESRCH", "EACCES", "EPERM")) return "";
    throw error;
  });
}

async function ps(...args: string[]): Promise<string> {
  const options = { env: { LC_ALL: "C", TZ: "UTC" }, maxBuffer: 2 ** 26 };
  const { stdout } = await promisify(execFile)("/bin/ps", args, options).catch((error: unknown) => {
    if (hasCode(error, "1")) return { stdout: "" };
    throw error;
  });
  return stdout.trim();
}

export async function currentScope(): Promise<string> {
  if (!hasProc) return process.platform;
  const boot = (await readProc("sys/kernel/random/boot_id")).trim();
  return `${boot} ${await readlink("/proc/self/ns/pid").catch(() => "")}`;
}

/** Undefined for a process that has ended. That includes a zombie, which a container may never clear away. */
async function startTime(pid: number): Promise<string | undefined> {
  if (!hasProc) {
    const [state, ...time] = (await ps("-o", "state=", "-o", "lstart=", "-p", String(pid))).split(/\s+/);
    return state && !state.startsWith("Z") ? time.join(" ") : undefined;
  }
  const line = await readProc(`${pid}/stat`);
  const fields = line.slice(line.lastIndexOf(")") + 2).split(" ");
  const [state, threads, ticks] = [fields[0], fields[17], fields[19]];
  // A killed process shows as a zombie while its other threads still hold its ports and files.
  return (state === "Z" || state === "X") && Number(threads) <= 1 ? undefined : ticks;
}

export async function identify(pid: number): Promise<ProcessIdentity | undefined> {
  const startedAt = await startTime(pid);
  return startedAt === undefined ? undefined : { pid, startedAt, scope: await currentScope() };
}

export async function identifySelf(): Promise<ProcessIdentity> {
  const self = await identify(process.pid);
  if (self) return self;
  throw new StackError("This system does not list its processes. Mount /proc, or use Docker Compose.");
}

export async function isRunning(identity: ProcessIdentity | undefined): Promise<boolean> {
  const now = identity && (await identify(identity.pid));
  return now !== undefined && now.startedAt === identity?.startedAt && now.scope === identity.scope;
}

export async function processesTitled(prefix: string): Promise<ProcessIdentity[]> {
  const pids: number[] = [];
  if (hasProc) {
    for (const name of await namesIn("/proc")) {
      if (/^\d+$/.test(name) && (await readProc(`${name}/cmdline`)).startsWith(prefix)) pids.push(Number(name));
    }
  } else {
    for (const [, pid, title] of (await ps("-axww", "-o", "pid=", "-o", "command=")).matchAll(/^ *(\d+) +(.*)$/gm)) {
      if (title?.startsWith(prefix)) pids.push(Number(pid));
    }
  }
  return (await Promise.all(pids.map(identify))).filter((identity) => identity !== undefined);
}

/** Resolves once the process has ended. Never signals another process that has since taken its pid. */
export async function stopProcess(identity: ProcessIdentity, steps: StopSteps): Promise<void> {
  for (const [signal, graceMs] of steps) {
    if (!(await isRunning(identity))) return;
    try {
      process.kill(identity.pid, signal);
    } catch (error) {
      if (hasCode(error, "ESRCH")) return;
      break;
    }
    const deadline = performance.now() + graceMs;
    while (performance.now() < deadline && (await isRunning(identity))) await sleep(POLL_MS);
  }
  if (await isRunning(identity)) {
    throw new StackError(`Process ${identity.pid} could not be stopped. End it yourself, then try again.`);
  }
}
