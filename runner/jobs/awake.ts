import { spawn } from "node:child_process";

const INHIBITORS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ["caffeinate", "-is"],
  linux: ["systemd-inhibit", "--what=idle:sleep", "--who=Constellation", "--why=A job is running"],
};

/**
 * Holds off sleep, where the system has a command for it, until the returned function is called. The command runs `cat` on
 * a pipe from this process, so it also ends if this process is killed.
 */
export function stayAwake(env: NodeJS.ProcessEnv): () => void {
  const [program, ...args] = INHIBITORS[process.platform] ?? [];
  if (!program) return () => undefined;
  const child = spawn(program, [...args, "cat"], {
    env,
    cwd: "/",
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  child.on("error", () => undefined).unref();
  child.stdin?.on("error", () => undefined);
  return () => void child.stdin?.destroy();
}
