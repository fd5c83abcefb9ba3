import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { temporaryFolder } from "./cli.js";

export type Files = Record<string, string | Uint8Array>;

export function put(folder: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export const folderOf = (files: Files = {}) => put(temporaryFolder(), files);

export const git = (cwd: string, ...args: string[]) =>
  execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", "-c", "commit.gpgSign=false", ...args], {
    cwd,
    encoding: "utf8",
    stdio: "pipe",
  }).trim();

/** Writes `files` and commits everything. Returns the commit's id. */
export function commit(checkout: string, message: string, files: Files = {}, ...options: string[]) {
  git(put(checkout, files), "add", "-A");
  git(checkout, "commit", "--allow-empty", "-m", message, ...options);
  return git(checkout, "rev-parse", "HEAD");
}

export function checkoutOf(files: Files) {
  const folder = folderOf();
  git(folder, "init", "-b", "invoices");
  commit(folder, "Start", files);
  return folder;
}

export function cloneOf(origin: string) {
  const folder = folderOf();
  git(folder, "clone", origin, ".");
  return folder;
}
