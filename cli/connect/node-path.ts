import { existsSync, realpathSync } from "node:fs";
import { isAbsolute } from "node:path";
import which from "which";

// Folders that a package runner or a version manager puts on the PATH for one command or one shell.
const SHORT_LIVED = /node_modules|fnm_multishells|\/yarn--|\/xfs-/;

/**
 * A path to this Node that outlives an upgrade, if it has one. `process.execPath` has its links resolved, and so ends
 * up in a folder that a package manager names after the version and deletes with it.
 */
export function lastingNodePath(running = process.execPath, path = process.env.PATH ?? ""): string {
  const candidates = [
    running.replace(/\/Cellar\/([^/]+)\/[^/]+\//, "/opt/$1/"),
    running.replace(/^(\/snap\/[^/]+)\/[^/]+\//, "$1/current/"),
    ...(which.sync("node", { path, all: true, nothrow: true }) ?? []),
  ];
  const isLink = (other: string): boolean =>
    other !== running && isAbsolute(other) && existsSync(other) && realpathSync(other) === running;
  return candidates.find((other) => !SHORT_LIVED.test(other) && isLink(other)) ?? running;
}
