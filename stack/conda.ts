import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import which from "which";
import { canReach, postgresAccount } from "./account.js";
import { StackError } from "./error.js";
import { folderId, namesIn, readText, writePrivate } from "./files.js";
import { runInstaller, scratchFolder } from "./installer.js";
import { type Location, programsFolder, type StackOptions } from "./options.js";

export interface CondaPackage {
  title: string;
  spec: string;
  /** The name of the environment's folder. */
  name: string;
}

const COMPLETE = ".complete";
// Conda writes the folder's path into programs, where there is room for 255 bytes.
const LONGEST_FOLDER = 220;

export async function findConda(): Promise<string | undefined> {
  // A shell set up for conda may have only a function of that name, and the program's path in a variable.
  for (const name of ["micromamba", "mamba", "conda", process.env.MAMBA_EXE, process.env.CONDA_EXE]) {
    const found = name && (await which(name, { nothrow: true }));
    if (found) return found;
  }
  return undefined;
}

/** The bin folders of finished installs of Postgres. One that was moved has lost its time zones, and does not count. */
export async function condaPostgresDirs(folder: string): Promise<string[]> {
  const dirs: string[] = [];
  for (const name of (await namesIn(folder)).filter((entry) => entry.startsWith("postgres-"))) {
    const prefix = join(folder, name);
    const installedAt = await readText(join(prefix, COMPLETE));
    if (installedAt && (await folderId(installedAt).catch(() => "")) === (await folderId(prefix))) {
      dirs.push(join(prefix, "bin"));
    }
  }
  return dirs;
}

export function condaTemporalDirs(folder: string): string[] {
  return existsSync(join(folder, "temporal", COMPLETE)) ? [join(folder, "temporal", "bin")] : [];
}

/** Where Postgres may be installed, best first. The second is for when it could not run from the first. */
export function postgresInstallFolders(location: Location): string[] {
  const data = process.env.XDG_DATA_HOME || join(homedir(), ".local", "share");
  return [programsFolder(location), join(process.getuid?.() === 0 ? "/var/lib" : data, "constellation-programs")];
}

export async function choosePostgresFolder(location: Location): Promise<string> {
  const account = await postgresAccount();
  const folders = postgresInstallFolders(location);
  for (const folder of folders) {
    // initdb passes its own path through a shell, in double quotes.
    if (Buffer.byteLength(folder) > LONGEST_FOLDER || /["$`\\\n]/.test(folder)) continue;
    if (!account || (await canReach(account, folder))) return folder;
  }
  throw new StackError(`Postgres could not run from ${folders.join(" or ")}.`);
}

/** Installs from conda-forge alone, clearing away what an interrupted install left. Needs the folder's lock. */
export async function installWithConda(
  conda: string,
  folder: string,
  { title, spec, name }: CondaPackage,
  options: StackOptions,
): Promise<void> {
  const prefix = join(folder, name);
  await runInstaller(
    {
      title,
      source: `conda-forge with ${basename(conda)}`,
      folder,
      target: prefix,
      file: conda,
      args: ["create", "--yes", "--prefix", prefix, "--override-channels", "--channel", "conda-forge", spec],
      // A cache of our own, because a shared one may hold half-unpacked or private files, which conda would link to.
      env: { CONDA_PKGS_DIRS: scratchFolder(folder) },
    },
    options,
  );
  await writePrivate(join(prefix, COMPLETE), prefix);
}
