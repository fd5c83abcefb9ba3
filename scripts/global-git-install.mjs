// `npm install -g GIT_URL` prepares its temporary clone with a second `npm install`, which inherits `-g`. That one
// replaces the folder being installed with a link to the clone, and the clone is then deleted. Two things repair it:
// - `bundleDependencies` in package.json makes npm unpack this package before its dependencies instead of beside
//   them, so nothing is in the folder yet when it is replaced;
// - `restoreGlobalFolder` puts the folder back.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";

/** @returns {void} */
export function restoreGlobalFolder() {
  const prefix = process.env.npm_config_global_prefix;
  // A link to any other folder is one that `npm link` was asked for.
  if (!prefix || !basename(process.cwd()).startsWith("git-clone")) return;
  const folder = join(prefix, "lib", "node_modules", "constellation");
  if (!existsSync(folder) || realpathSync(folder) !== process.cwd()) return;
  unlinkSync(folder);
  mkdirSync(folder);
}
