import { spawn } from "node:child_process";
import { closeSync, fstatSync, mkdirSync, openSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { ownCommand } from "../connect/launch.js";

export interface Background {
  pid: number | undefined;
  hasEnded(): boolean;
  /** What it has added to its log. */
  output(): string;
  /** The end of that, for when it has failed. */
  failure(): string;
}

const FAILURE_LINES = 20;

/** Runs this CLI in a session of its own, so that it outlives this process and its terminal. */
export function startInBackground(
  args: string[],
  { folder, env, log }: { folder: string; env: NodeJS.ProcessEnv; log: string },
): Background {
  mkdirSync(dirname(log), { recursive: true, mode: 0o700 });
  const file = openSync(log, "a", 0o600);
  const start = fstatSync(file).size;
  const [node, script] = ownCommand();
  const child = spawn(node, [script, ...args], { cwd: folder, env, detached: true, stdio: ["ignore", file, file] });
  closeSync(file);
  child.on("error", () => undefined).unref();
  const output = (): string => readFileSync(log).subarray(start).toString();
  return {
    pid: child.pid,
    hasEnded: () => child.pid === undefined || child.exitCode !== null || child.signalCode !== null,
    output,
    failure() {
      const lines = output().trim().split("\n").slice(-FAILURE_LINES);
      return lines.map((line) => (line.startsWith('{"code":') ? JSON.parse(line).detail : line)).join("\n");
    },
  };
}
