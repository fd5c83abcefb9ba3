import { type ChildProcess, spawn } from "node:child_process";

const INHIBITORS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ["caffeinate", "-is"],
  linux: ["systemd-inhibit", "--what=idle:sleep", "--who=Constellation", "--why=A job is running"],
};

/**
 * Holds off sleep, where the system has a command for it. That runs `cat` on a pipe from this process, so it also ends if
 * this process is killed.
 */
export class SleepHold {
  private child: ChildProcess | undefined;

  constructor(private readonly env: NodeJS.ProcessEnv) {}

  hold(): void {
    const [program, ...args] = INHIBITORS[process.platform] ?? [];
    if (!program || this.child) return;
    const { env } = this;
    this.child = spawn(program, [...args, "cat"], {
      env,
      cwd: "/",
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
    });
    for (const emitter of [this.child, this.child.stdin]) emitter?.on("error", () => undefined);
    this.child.unref();
  }

  release(): void {
    this.child?.stdin?.destroy();
    this.child = undefined;
  }
}
