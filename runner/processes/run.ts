import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync } from "node:fs";
import { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { LocalError } from "../../domain/local-error.js";
import { newTree } from "./guard.js";
import { type OnOutput, OutputReader, type Outputs } from "./output.js";
import { type Pipe, takePipe } from "./pipes.js";

export interface ProcessRequest {
  /** A line for the shell, or a program and its arguments. */
  command: string | readonly string[];
  folder: string;
  /** The whole environment: nothing of this process's own is added. */
  env: NodeJS.ProcessEnv;
  input?: string | Uint8Array;
  timeoutMs: number;
  signal?: AbortSignal;
  /** The command is held up until this resolves. If it throws, the command is ended and the error passed on. */
  onOutput?: OnOutput;
}

export interface ProcessEnd {
  exitCode: number | null;
  signal: string | null;
  /** With this or `aborted`, an exit code of 0 is no success: a program may answer SIGTERM with it. */
  timedOut: boolean;
  aborted: boolean;
  durationMs: number;
}

const EXIT_NEWS_MS = 1000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export function succeeded({ exitCode, timedOut, aborted }: ProcessEnd): boolean {
  return exitCode === 0 && !timedOut && !aborted;
}

/** A sentence about `subject`. */
export function describeEnd(end: ProcessEnd, subject = "The command"): string {
  if (end.aborted) return `${subject} was interrupted.`;
  if (end.timedOut) return `${subject} ran for over ${Math.round(end.durationMs / 100) / 10} s.`;
  return `${subject} ended with ${end.exitCode ?? end.signal}.`;
}

export function requireFolder(folder: string): void {
  if (!existsSync(folder))
    throw new LocalError("folder_gone", `The folder ${folder} is gone, so nothing can run in it.`);
}

/**
 * Runs a command to its end. By then all that it started has ended too, as it would if this process were killed. Rejects
 * only with `folder_gone` or `cannot_start`, or with what `onOutput` threw.
 */
export async function runProcess(request: ProcessRequest): Promise<ProcessEnd> {
  const { signal, timeoutMs } = request;
  if (signal?.aborted) return { exitCode: null, signal: null, timedOut: false, aborted: true, durationMs: 0 };
  const startedAt = performance.now();
  const tree = newTree();
  const pipes = [takePipe(), takePipe()];
  const [stdout, stderr] = pipes.map((pipe) => pipe && new Socket({ fd: pipe.read, writable: false }));
  let child: ChildProcess;
  try {
    child = start(request, tree.mark, pipes);
    if (child.pid === undefined) throw (await once(child, "error"))[0];
  } catch (error) {
    for (const stream of [stdout, stderr]) stream?.destroy();
    requireFolder(request.folder);
    throw new LocalError("cannot_start", `The command cannot be started: ${(error as Error).message}.`);
  } finally {
    for (const pipe of pipes) if (pipe) closeSync(pipe.write);
  }
  tree.started(child.pid);

  const cut = new AbortController();
  const onAbort = (): void => cut.abort("aborted");
  const timer = setTimeout(() => cut.abort("timedOut"), Math.min(timeoutMs, LONGEST_TIMER_MS));
  signal?.addEventListener("abort", onAbort);
  // The exit is heard of a moment after the guard has seen it, or never if the process cannot be ended.
  const wasCut = once(cut.signal, "abort")
    .then(tree.end)
    .then(() => sleep(EXIT_NEWS_MS, undefined, { ref: false }));

  // A command need not read its input.
  child.stdin?.on("error", () => undefined).end(request.input);
  const outputs: Outputs = { stdout: stdout ?? child.stdout, stderr: stderr ?? child.stderr };
  const output = new OutputReader(outputs, request.onOutput);
  const exited = once(child, "exit");
  try {
    await Promise.race([exited, wasCut, output.closed.then(() => exited)]);
    const ranMs = performance.now() - startedAt;
    const endedBy: unknown = cut.signal.reason;
    // First, so that a filter such as `tee` can pass on the last of it.
    await output.drain(cut.signal);
    await tree.end();
    await output.drain(cut.signal);
    const cause = endedBy ?? (output.isBehind ? cut.signal.reason : undefined);
    const [timedOut, aborted] = [cause === "timedOut", cause === "aborted"];
    const killedBy = child.signalCode ?? (child.exitCode === null ? "SIGKILL" : null);
    return { exitCode: child.exitCode, signal: killedBy, timedOut, aborted, durationMs: timedOut ? timeoutMs : ranMs };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", onAbort);
    await tree.end();
    for (const stream of [child.stdin, outputs.stdout, outputs.stderr]) stream?.destroy();
  }
}

function start(
  { command, folder, env }: ProcessRequest,
  mark: NodeJS.ProcessEnv,
  pipes: (Pipe | undefined)[],
): ChildProcess {
  const [program = "", ...args] = typeof command === "string" ? ["/bin/sh", "-c", command] : command;
  return spawn(program, args, {
    cwd: folder,
    env: { ...env, PWD: folder, ...mark },
    // In a session of its own, so that Ctrl-C reaches the runner alone.
    detached: true,
    stdio: ["pipe", ...pipes.map((pipe) => pipe?.write ?? "pipe")],
  });
}
