import { spawn } from "node:child_process";
import { readText } from "../input/message-text.js";

export interface CommandRun {
  input: string;
  env: Record<string, string>;
  /** Collect standard output instead of passing it through. */
  capture: boolean;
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
    env: { ...process.env, ...run.env },
    stdio: ["pipe", run.capture ? "pipe" : "inherit", "inherit"],
  });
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
  const onAbort = (): void => end("The command was interrupted.");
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
      child.stdout && readText(child.stdout, "The command's output").catch((error: Error) => end(error.message)),
    ]);
    if (failure !== undefined) signalGroup("SIGKILL");
    if (failure !== undefined || status !== 0) throw new Error(failure ?? `The command ended with ${status}.`);
    return output ?? "";
  } finally {
    clearTimeout(timer);
    clearTimeout(grace);
    run.signal.removeEventListener("abort", onAbort);
  }
}
