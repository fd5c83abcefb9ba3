import { execFile } from "node:child_process";
import { CliError } from "../failures/errors.js";

export type State = "running" | "restarting" | "stopped";

export interface Definition {
  name: string;
  argv: string[];
  folder: string;
  env: Record<string, string>;
}

/** The system's keeper of a user's own services. */
export interface Manager {
  title: string;
  isPresent(): Promise<boolean>;
  fileOf(name: string): string;
  /** The text of that file. Throws if the format cannot hold something. */
  render(definition: Definition): string;
  /** Starts what the file now says, in place of whatever ran. */
  start(name: string): Promise<void>;
  /** Stops it for good, and deletes its file. */
  remove(name: string): Promise<void>;
  state(name: string): Promise<State>;
  /** The program and arguments that print its log. */
  logCommand(name: string, lines: number, follow: boolean): string[];
  /** What the user should know about how long this service lasts here, and what it may not do. */
  caveat(definition: Definition): Promise<string | undefined>;
}

export const RESTART_SECONDS = 10;
export const STOP_SECONDS = 60;

/** A program's output. A failure quotes what it said. */
export function run([program = "", ...args]: string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, args, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      const said = stderr.trim() || error.message;
      reject(new CliError("service_failed", `\`${[program, ...args].join(" ")}\` failed: ${said}`));
    });
  });
}

/** The same, or nothing if it fails. */
export function ask(words: string[]): Promise<string | undefined> {
  return run(words).catch(() => undefined);
}
