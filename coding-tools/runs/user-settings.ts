import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

export function homeIn(env: NodeJS.ProcessEnv): string {
  return env.HOME || homedir();
}

/** What `read` finds in one of the user's files, which need not exist. An error names the file. */
export function readSettings<Value>(path: string, read: (text: string) => Value): Value {
  try {
    return read(existsSync(path) ? new TextDecoder().decode(readFileSync(path)) : "");
  } catch (error) {
    throw new Error(`Could not read ${path}: ${(error as Error).message}.`);
  }
}

/** For a tool that takes settings only from its folder: a folder for one run, with links to the user's sign-in and the rest. */
export function linkEntries(from: string, to: string, isWanted: (name: string) => boolean): void {
  mkdirSync(to, { recursive: true, mode: 0o700 });
  for (const name of existsSync(from) ? readdirSync(from).filter(isWanted) : [])
    symlinkSync(join(from, name), join(to, name));
}
