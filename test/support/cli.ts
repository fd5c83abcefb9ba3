import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { noteLockFaults } from "./lock-faults.js";

export const CLI = fileURLToPath(new URL("../../dist/bin/constellation.js", import.meta.url));

export interface RunOptions {
  /** Written to standard input, which is then closed. */
  input?: string | Uint8Array;
  env?: Record<string, string | undefined>;
  cwd?: string;
  /** Runs on a pseudo-terminal, as a person would. Both output streams then arrive in `stdout`. */
  terminal?: boolean;
}

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Running {
  child: ChildProcessWithoutNullStreams;
  /** What it has printed so far. */
  output: Omit<Outcome, "code">;
  done: Promise<Outcome>;
}

/** An empty folder that is removed when the test ends. */
export function temporaryFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "constellation-cli-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A machine with the built CLI and a home folder of its own. Make it inside a test: it cleans up after that test. */
export class Machine {
  /** Where commands run, unless `cwd` says otherwise. */
  readonly folder = temporaryFolder();
  readonly home = join(this.folder, "constellation home");

  constructor(readonly env: Record<string, string> = {}) {}

  /** Starts a command and leaves its standard input open. It is ended with the test. */
  start(args: string[], options: RunOptions = {}): Running {
    const inherited = Object.entries(process.env).filter(([name]) => !/^CONSTELLATION_|^SLACK_|DISPLAY$/.test(name));
    const env = { ...Object.fromEntries(inherited), CONSTELLATION_HOME: this.home, ...this.env, ...options.env };
    const words = [process.execPath, CLI, ...args];
    const [program = "", ...rest] = options.terminal ? onTerminal(words) : words;
    const child = spawn(program, rest, { env, cwd: options.cwd ?? this.folder });
    onTestFinished(() => void child.kill());
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (text) => {
        output[stream] += text;
      });
    }
    createInterface(child.stderr).on("line", noteLockFaults);
    // A command may end without reading its input.
    child.stdin.on("error", () => undefined);
    const done = new Promise<Outcome>((resolve, reject) => {
      child.on("error", reject).on("close", (code) => resolve({ code, ...output }));
    });
    return { child, output, done };
  }

  run(args: string[], options: RunOptions = {}): Promise<Outcome> {
    const { child, done } = this.start(args, options);
    if (!options.terminal || options.input !== undefined) child.stdin.end(options.input);
    return done;
  }

  /** Standard output of a command that has to succeed. */
  async ok(args: string[], options?: RunOptions): Promise<string> {
    const { code, stdout, stderr } = await this.run(args, options);
    if (code !== 0) throw new Error(`constellation ${args.join(" ")} ended with ${code}:\n${stderr}${stdout}`);
    return stdout;
  }

  /** The same with `--json`, parsed. */
  async json(args: string[], options?: RunOptions): Promise<ReturnType<typeof JSON.parse>> {
    return JSON.parse(await this.ok(["--json", ...args], options));
  }
}

/** The command that runs these words on a pseudo-terminal. */
export function onTerminal(words: string[]): string[] {
  if (process.platform === "darwin") return ["script", "-q", "/dev/null", ...words];
  return ["script", "-qec", words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" "), "/dev/null"];
}
