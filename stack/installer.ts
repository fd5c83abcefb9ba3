import { existsSync } from "node:fs";
import { chmod, mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { childFailure, runChild, stopOrphan } from "./child.js";
import { removeTree } from "./files.js";
import { tryLock } from "./lock.js";
import type { StackOptions } from "./options.js";

interface Installer {
  title: string;
  source: string;
  /** The programs folder. */
  folder: string;
  /** What the installer creates. */
  target: string;
  file: string;
  args: string[];
  env?: NodeJS.ProcessEnv;
}

const PROGRESS_MS = 5000;
const USER_SETTINGS = /^(PATH|HOME|USER|LOGNAME|SHELL|TERM|TMPDIR|LANG|(LC|XDG)_\w+)$/;
const NETWORK_SETTINGS = /^((HTTPS?|ALL|NO)_PROXY|SSL_CERT_\w+|\w+_CA_BUNDLE)$/i;
const INSTALLER_SETTINGS = /^(CONDARC|MAMBARC|(CONDA|MAMBA|HOMEBREW|DEBIAN)_\w+)$/;

/** The part of our environment that an installer needs, without our tokens and keys. */
export function installerEnvironment(): NodeJS.ProcessEnv {
  const kinds = [USER_SETTINGS, NETWORK_SETTINGS, INSTALLER_SETTINGS];
  return Object.fromEntries(Object.entries(process.env).filter(([key]) => kinds.some((kind) => kind.test(key))));
}

/** Installs under the folder's lock, unless whoever held it before has done so. */
export async function exclusively(
  folder: string,
  find: () => Promise<unknown>,
  install: () => Promise<void>,
  options: StackOptions,
): Promise<true> {
  await createInstallFolder(folder);
  for (let waited = false; ; waited = true) {
    options.signal?.throwIfAborted();
    const lock = await tryLock(join(folder, "install.lock"));
    if ("release" in lock) {
      try {
        if (!(await find())) await install();
        return true;
      } finally {
        await lock.release();
      }
    }
    if (!waited) options.report(`Waiting for another install into ${folder} (pid ${lock.heldBy})`);
    await sleep(200);
  }
}

/** Creates a folder that the account Postgres runs under can enter, whatever our umask. */
async function createInstallFolder(folder: string): Promise<void> {
  if (existsSync(folder)) return;
  await createInstallFolder(dirname(folder));
  if (await mkdir(folder, { recursive: true })) await chmod(folder, 0o755);
}

/** For an installer's downloads: empty when it starts, and removed when it ends. */
export function scratchFolder(folder: string): string {
  return join(folder, "installer", "scratch");
}

/** Runs an installer with progress, after clearing away what an interrupted one left. Needs the folder's lock. */
export async function runInstaller(installer: Installer, options: StackOptions): Promise<void> {
  const { title, source, target, file, args } = installer;
  const scratch = scratchFolder(installer.folder);
  const folder = dirname(scratch);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await stopOrphan(folder, []);
  await Promise.all([removeTree(target), removeTree(scratch)]);
  await mkdir(scratch);

  options.report(`Installing ${title} from ${source} into ${target}`);
  const began = performance.now();
  const seconds = (): number => Math.round((performance.now() - began) / 1000);
  const progress = setInterval(() => options.report(`Still installing ${title} (${seconds()} s)`), PROGRESS_MS);
  try {
    const env = { ...installerEnvironment(), LC_ALL: "C.UTF-8", ...installer.env };
    if (!(await runChild({ file, args, env, folder, sharesFiles: true, stopSteps: [] }, options.signal))) {
      throw await childFailure(folder, `Installing ${title} from ${source} failed.`);
    }
    options.report(`Installed ${title} in ${seconds()} s`);
  } finally {
    clearInterval(progress);
    await removeTree(scratch);
  }
}
