import { spawn } from "node:child_process";
import { once } from "node:events";
import { open, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Account } from "./account.js";
import { StackError } from "./error.js";
import { folderId, ignoreMissing, readNote, readText, writePrivate } from "./files.js";
import {
  identify,
  identifySelf,
  isRunning,
  KILL,
  type ProcessIdentity,
  type StopSteps,
  stopProcess,
} from "./processes.js";

export interface Command {
  file: string;
  args: string[];
  /** Holds the child's log and the record of its process. One child at a time for each folder. */
  folder: string;
  stopSteps: StopSteps;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string;
  account?: Account;
  /** A folder that the child gets already open, as `OPEN_FOLDER`. */
  openFolder?: string;
  /** Whether what the child creates is for other users too. */
  sharesFiles?: boolean;
}

export interface Child {
  pid: number;
  /** Resolves when the process has ended, for whatever reason. Never rejects. */
  exited: Promise<void>;
  /** The exit code or signal, once it has ended. */
  outcome(): number | string | undefined;
  stop(): Promise<void>;
}

interface ChildRecord {
  child: ProcessIdentity;
  parent: ProcessIdentity;
  folderId: string;
}

/** Reaches the folder without passing through its parents, which may be closed to the child's account. */
export const OPEN_FOLDER = "/proc/self/fd/3";

/** All that a child gets of our environment, which may hold tokens and keys. */
export function baseEnvironment(): NodeJS.ProcessEnv {
  return { PATH: process.env.PATH, LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH, LC_ALL: "C", TZ: "UTC" };
}

export function logFile(folder: string): string {
  return join(folder, "output.log");
}

function recordFile(folder: string): string {
  return join(folder, "process.json");
}

/** Starts a program in a session of its own, out of reach of the terminal's Ctrl-C. */
export async function startChild(command: Command): Promise<Child> {
  const { folder, account } = command;
  await rename(logFile(folder), join(folder, "previous.log")).catch(ignoreMissing);
  const log = await open(logFile(folder), "a", 0o600);
  const opened = command.openFolder === undefined ? undefined : await open(command.openFolder, "r");
  try {
    // The shell becomes the program only once its record is on disk, so no kill leaves an unrecorded orphan.
    const gate = `umask ${command.sharesFiles ? "022" : "077"} && read -r go && exec "$0" "$@"`;
    const spawned = spawn("/bin/sh", ["-c", gate, command.file, ...command.args], {
      cwd: command.cwd ?? "/",
      env: { ...baseEnvironment(), ...command.env },
      stdio: ["pipe", log.fd, log.fd, opened?.fd ?? "ignore"],
      detached: true,
      uid: account?.uid,
      gid: account?.gid,
    });
    const exited = new Promise<void>((resolve) => spawned.once("exit", () => resolve()));
    await once(spawned, "spawn");
    // A program that ends without reading its input is reported by its outcome.
    spawned.stdin?.on("error", () => {});
    try {
      const child = await identify(Number(spawned.pid));
      if (!child) throw new StackError(`${command.file} was killed as it started. Try again.`);
      const record: ChildRecord = { child, parent: await identifySelf(), folderId: await folderId(folder) };
      await writePrivate(recordFile(folder), JSON.stringify(record));
      spawned.stdin?.write(`go\n${command.input ?? ""}`);
      let stopping: Promise<void> | undefined;
      return {
        pid: child.pid,
        exited,
        outcome: () => spawned.exitCode ?? spawned.signalCode ?? undefined,
        stop: () => (stopping ??= stopChild(child, command.stopSteps).then(() => exited)),
      };
    } finally {
      spawned.stdin?.end();
    }
  } finally {
    await log.close();
    await opened?.close();
  }
}

/** Runs a program to its end and says whether it succeeded. */
export async function runChild(command: Command, signal: AbortSignal | undefined): Promise<boolean> {
  signal?.throwIfAborted();
  const child = await startChild(command);
  const cancel = (): void => void child.stop().catch(() => {});
  signal?.addEventListener("abort", cancel);
  if (signal?.aborted) cancel();
  await child.exited;
  signal?.removeEventListener("abort", cancel);
  signal?.throwIfAborted();
  return child.outcome() === 0;
}

async function stopChild(child: ProcessIdentity, steps: StopSteps): Promise<void> {
  if (!(await isRunning(child))) return;
  await stopProcess(child, [...steps, ...KILL]);
  try {
    // What it started itself (initdb's server, an installer's scripts) is in its process group.
    process.kill(-child.pid, "SIGKILL");
  } catch {
    // Usually the group is empty by now.
  }
}

/** The pid of the child last started for this folder, or for the folder that this is a copy of. */
export async function lastChildPid(folder: string): Promise<number | undefined> {
  return (await readNote<ChildRecord>(recordFile(folder)))?.child?.pid;
}

export async function runningChild(folder: string): Promise<ChildRecord | undefined> {
  const record = await readNote<ChildRecord>(recordFile(folder));
  return record && record.folderId === (await folderId(folder)) && (await isRunning(record.child)) ? record : undefined;
}

/** Stops the folder's child if it outlived the process that started it, and says whether it had. */
export async function stopOrphan(folder: string, steps: StopSteps): Promise<boolean> {
  const record = await runningChild(folder);
  if (!record) return false;
  if (await isRunning(record.parent)) {
    throw new StackError(
      `Constellation is already running for ${dirname(folder)} (pid ${record.parent.pid}). Stop it first.`,
    );
  }
  await stopChild(record.child, steps);
  return true;
}

export async function readLog(folder: string): Promise<string> {
  return stripVTControlCharacters((await readText(logFile(folder))) ?? "");
}

/** An error that ends with the last lines that the folder's child wrote. */
export async function childFailure(folder: string, message: string): Promise<StackError> {
  // A Go program's stack trace would push the cause out of view.
  const [log = ""] = (await readLog(folder)).split(/^goroutine \d+ /m);
  const lines = log.split(/[\r\n]+/).filter((line) => line.trim() !== "");
  const tail = lines.slice(-15).map((line) => `\n  ${line.slice(0, 600)}`);
  return new StackError(`${message}\nThe end of ${logFile(folder)}:${tail.join("") || " (empty)"}`);
}
