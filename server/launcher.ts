import { constants } from "node:fs";
import { access, mkdir, realpath, rename, symlink, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import which from "which";
import { lastingNodePath } from "../cli/connect/node-path.js";
import { shellWord } from "../cli/output/format.js";
import { note } from "../cli/output/print.js";
import { confirm } from "./terminal.js";

const CLI = fileURLToPath(import.meta.resolve("#package/dist/bin/constellation.js"));

export interface Launcher {
  path: string;
  /** What to type in any shell to reach this home's server. */
  command: string;
  /** Some `constellation` is on the PATH, ours or another's. */
  nameTaken: boolean;
}

/** Writes a script that runs this CLI with this Node and, unless the shell names another, this home folder. */
export async function installLauncher(home: string): Promise<Launcher> {
  const path = join(home, "bin", "constellation");
  const script = [
    "#!/bin/sh",
    `[ -n "$CONSTELLATION_HOME" ] || export CONSTELLATION_HOME=${shellWord(home)}`,
    `exec ${shellWord(lastingNodePath())} ${shellWord(CLI)} "$@"`,
  ];
  await mkdir(join(home, "bin"), { recursive: true });
  await writeFile(`${path}.new`, `${script.join("\n")}\n`, { mode: 0o700 });
  await rename(`${path}.new`, path);

  const found = await which("constellation", { path: ownPath().join(delimiter), nothrow: true });
  const target = found && (await realpath(found));
  const isOurs = target === (await realpath(path)) || (target === CLI && home === join(homedir(), ".constellation"));
  return { path, command: isOurs ? "constellation" : shellWord(path), nameTaken: found !== null };
}

/** Offers to link the launcher into a folder on the PATH. */
export async function offerPath({ path, nameTaken }: Launcher, signal: AbortSignal): Promise<void> {
  const folder = nameTaken ? undefined : await writableFolderOnPath();
  if (!folder || !(await confirm(`Put "constellation" on your PATH, as a link in ${folder}?`, signal))) return;
  await symlink(path, join(folder, "constellation")).then(
    () => note('Done: "constellation" now works in place of the long path.'),
    (error: Error) => note(`The link could not be made (${error.message}). The long path still works.`),
  );
}

async function writableFolderOnPath(): Promise<string | undefined> {
  const usual = [join(homedir(), ".local", "bin"), join(homedir(), "bin"), "/opt/homebrew/bin", "/usr/local/bin"];
  for (const folder of usual.filter((candidate) => ownPath().includes(candidate))) {
    if (
      await access(folder, constants.W_OK).then(
        () => true,
        () => false,
      )
    )
      return folder;
  }
  return undefined;
}

/** The PATH without what npm adds for its scripts, which the user's next shell will not have. */
function ownPath(): string[] {
  return (process.env.PATH ?? "").split(delimiter).filter((folder) => !folder.includes("node_modules"));
}
