import { existsSync } from "node:fs";
import { chmod, mkdir, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import which from "which";
import { canReach, postgresAccount } from "./account.js";
import { childFailure, runChild, stopOrphan } from "./child.js";
import { StackError } from "./error.js";
import { namesIn } from "./files.js";
import { type Location, programsFolder, type StackOptions } from "./options.js";

export interface CondaPackage {
  title: string;
  spec: string;
  /** The name of the environment's folder. */
  name: string;
}

const COMPLETE = ".complete";
const PROGRESS_MS = 5000;
// Conda writes the folder's path into programs, where there is room for 255 bytes.
const LONGEST_FOLDER = 220;
const INSTALLER_SETTINGS = /^(HOME|TMPDIR|CONDARC|MAMBARC|(CONDA|MAMBA|XDG|SSL_CERT)_\w+|\w+_PROXY|\w+_CA_BUNDLE)$/i;

export async function findConda(): Promise<string | undefined> {
  // A shell set up for conda may have only a function of that name, and the program's path in a variable.
  for (const name of ["micromamba", "mamba", "conda", process.env.MAMBA_EXE, process.env.CONDA_EXE]) {
    const found = name && (await which(name, { nothrow: true }));
    if (found) return found;
  }
  return undefined;
}

/** The bin folders of finished installs whose name begins with `name`. */
export async function condaBinDirs(folder: string, name: string): Promise<string[]> {
  return (await namesIn(folder))
    .filter((entry) => entry.startsWith(name) && existsSync(join(folder, entry, COMPLETE)))
    .map((entry) => join(folder, entry, "bin"));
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

/** Creates an install folder that the account Postgres runs under can enter, whatever our umask. */
export async function createInstallFolder(folder: string): Promise<void> {
  if (existsSync(folder)) return;
  await createInstallFolder(dirname(folder));
  if (await mkdir(folder, { recursive: true })) await chmod(folder, 0o755);
}

/** Installs from conda-forge alone, clearing away what an interrupted install left. Needs the folder's lock. */
export async function installWithConda(
  conda: string,
  folder: string,
  { title, spec, name }: CondaPackage,
  options: StackOptions,
): Promise<void> {
  const prefix = join(folder, name);
  const work = join(folder, "installer");
  // A cache of our own, because a shared one may hold half-unpacked or private files, which conda would link to.
  const cache = join(work, "cache");
  const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 3 });
  await mkdir(work, { recursive: true, mode: 0o700 });
  await stopOrphan(work, []);
  await Promise.all([remove(prefix), remove(cache)]);

  options.report(`Installing ${title} from conda-forge with ${basename(conda)} into ${prefix}`);
  const began = performance.now();
  const seconds = (): number => Math.round((performance.now() - began) / 1000);
  const progress = setInterval(() => options.report(`Still installing ${title} (${seconds()} s)`), PROGRESS_MS);
  try {
    const settings = Object.entries(process.env).filter(([key]) => INSTALLER_SETTINGS.test(key));
    const installed = await runChild(
      {
        file: conda,
        args: ["create", "--yes", "--prefix", prefix, "--override-channels", "--channel", "conda-forge", spec],
        env: { ...Object.fromEntries(settings), LC_ALL: "C.UTF-8", CONDA_PKGS_DIRS: cache },
        folder: work,
        sharesFiles: true,
        stopSteps: [],
      },
      options.signal,
    );
    if (!installed) throw await childFailure(work, `${basename(conda)} could not install ${spec} from conda-forge.`);
    await writeFile(join(prefix, COMPLETE), "");
    options.report(`Installed ${title} in ${seconds()} s`);
  } finally {
    clearInterval(progress);
    await remove(cache);
  }
}
