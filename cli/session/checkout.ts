import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

/** The top of the git checkout, else the current folder. A home folder kept in git is no checkout. */
export function currentCheckout(): string {
  for (let folder = process.cwd(); folder !== dirname(folder) && folder !== homedir(); folder = dirname(folder)) {
    if (existsSync(join(folder, ".git"))) return folder;
  }
  return process.cwd();
}
