import { type ChildProcess, spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { readText } from "../domain/read-text.js";

export interface CommandRun {
  input: string;
  folder: string;
  env: NodeJS.ProcessEnv;
  /** Collect standard output, as a message's text, instead of passing it through. */
  capture?: boolean;
  /** Gets all that it prints, of any size and in any encoding. */
  log?: (stream: "stdout" | "stderr", chunk: Buffer) => void;
  timeoutSeconds: number;
  signal: AbortSignal;
}

const GRACE_MS = 3000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Runs the user's command line as it was typed. Resolves with the output on exit code 0, and rejects otherwise. */
export async function runCommand(command: string, run: CommandRun): Promise<string> {
  run.signal.throwIfAborted();
  // In a process group of its own, so that ending it also ends what it started.
  const child = spawn(command, {
    shell: true,
    detached: true,
    cwd: run.folder,
    env: run.env,
    stdio: ["pipe", run.capture || run.log ? "pipe" : "inherit", run.log ? "pipe" : "inherit"],
  });
  const guard = endGroupWithUs(child);
  const closed = new Promise((resolve) => child.on("close", resolve));
  for (const stream of run.log ? (["stdout", "stderr"] as const) : [])
    child[stream]?.on("data", (chunk) => run.log?.(stream, chunk));
  const signalGroup = (signal: NodeJS.Signals): void => {
    try {
      if (child.pid) process.kill(-child.pid, signal);
    } catch {
      // It has ended.
    }
  };
  let failure: string | undefined;
  let grace: NodeJS.Timeout | undefined;
  const end = (reason: string): void => {
    failure ??= reason;
    signalGroup("SIGTERM");
    grace ??= setTimeout(() => signalGroup("SIGKILL"), GRACE_MS);
    child.stdout?.destroy();
  };
  const onAbort = (): void => {
    const { reason } = run.signal;
    end(`The command was interrupted.${reason instanceof Error ? ` ${reason.message}` : ""}`);
  };
  run.signal.addEventListener("abort", onAbort);
  const timer = setTimeout(
    () => end(`The command ran for over ${run.timeoutSeconds} s.`),
    Math.min(run.timeoutSeconds * 1000, LONGEST_TIMER_MS),
  );

  // A command need not read its input.
  child.stdin?.on("error", () => undefined).end(run.input);
  try {
    const [status, output] = await Promise.all([
      new Promise<number | string | null>((resolve, reject) => {
        child.on("error", reject).on("exit", (code, signal) => resolve(code ?? signal));
      }),
      run.capture && child.stdout
        ? readText(child.stdout, "The command's output").catch((error: Error) => end(error.message))
        : undefined,
    ]);
    // Something that it left running may hold its output open.
    await Promise.race([closed, sleep(GRACE_MS, undefined, { ref: false })]);
    if (failure !== undefined) signalGroup("SIGKILL");
    if (failure !== undefined || status !== 0) throw new Error(failure ?? `The command ended with ${status}.`);
    return output ?? "";
  } finally {
    clearTimeout(timer);
    clearTimeout(grace);
    run.signal.removeEventListener("abort", onAbort);
    for (const stream of [child.stdout, child.stderr]) stream?.destroy();
    guard?.kill();
  }
}

/**
 * If this process is killed, the work goes to another, so the command must not go on. A shell waits on a pipe that only
 * this process holds open.
 */
function endGroupWithUs({ pid }: ChildProcess): ChildProcess | undefined {
  if (!pid) return undefined;
  const script = `read _; kill -s TERM -- -${pid} && sleep ${GRACE_MS / 1000} && kill -s KILL -- -${pid}`;
  return spawn(script, { shell: true, detached: true, stdio: ["pipe", "ignore", "ignore"] }).on(
    "error",
    () => undefined,
  );
}
