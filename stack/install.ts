import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, mkdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import which from "which";
import { type CondaPackage, choosePostgresFolder, createInstallFolder, findConda, installWithConda } from "./conda.js";
import { messageOf, StackError } from "./error.js";
import { namesIn } from "./files.js";
import { downloadFolder, findPostgres, findTemporal, type PostgresPrograms, postgresTitle } from "./find.js";
import { tryLock } from "./lock.js";
import { programsFolder, type StackOptions } from "./options.js";
import { dataMajor } from "./postgres-data.js";

/** One way to install a program. Resolves to false if it is not available here or the user declines. */
type Installer = () => Promise<boolean>;

const NEW_POSTGRES = 18;

export async function ensurePostgres(options: StackOptions): Promise<PostgresPrograms> {
  const needed = await dataMajor(options);
  const major = needed ?? NEW_POSTGRES;
  const formula = `postgresql@${major}`;
  const debianPackage = needed === undefined ? "postgresql" : `postgresql-${needed}`;
  const condaPackage = { title: `Postgres ${major}`, spec: `postgresql=${major}`, name: `postgres-${major}` };
  const find = (): Promise<PostgresPrograms | undefined> => findPostgres(options);
  return findOrInstall(
    find,
    [
      () => withConda(() => choosePostgresFolder(options), condaPackage, find, options),
      () => withHomebrew("Postgres", formula, options),
      () => withApt("Postgres", debianPackage, options),
    ],
    `${postgresTitle(needed)} was not found${needed ? ", and this home's data opens with no other version" : ""}. ` +
      `Install it (\`sudo apt-get install ${debianPackage}\` or \`brew install ${formula}\`), ` +
      "or set CONSTELLATION_POSTGRES_BIN to its bin folder, or install micromamba so that Constellation can fetch it; " +
      "then start again. Or use Docker Compose: `docker compose up`.",
    options,
  );
}

export function ensureTemporal(options: StackOptions): Promise<string> {
  const condaPackage = { title: "Temporal", spec: "temporalio-cli", name: "temporal" };
  const find = (): Promise<string | undefined> => findTemporal(options);
  return findOrInstall(
    find,
    [
      () => withConda(async () => programsFolder(options), condaPackage, find, options),
      () => withHomebrew("Temporal", "temporal", options),
      () => exclusively(programsFolder(options), find, () => downloadTemporal(options), options),
    ],
    "The `temporal` program was not found. Install the Temporal CLI (`brew install temporal`, or from " +
      "https://docs.temporal.io/cli), or set CONSTELLATION_TEMPORAL_BIN to its path, or install micromamba so that " +
      "Constellation can fetch it; then start again. Or use Docker Compose: `docker compose up`.",
    options,
  );
}

async function findOrInstall<T>(
  find: () => Promise<T | undefined>,
  installers: Installer[],
  advice: string,
  options: StackOptions,
): Promise<T> {
  let found = await find();
  const failures: string[] = [];
  for (const install of installers) {
    if (found) break;
    try {
      if (!(await install())) continue;
      found = await find();
      if (!found) failures.push("An install finished, but gave no program that can be used.");
    } catch (error) {
      options.signal?.throwIfAborted();
      failures.push(messageOf(error));
    }
  }
  if (!found) throw new StackError([advice, ...failures].join("\n\n"));
  return found;
}

/** Installs under the folder's lock, unless whoever held it before has done so. */
async function exclusively(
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

async function withConda(
  chooseFolder: () => Promise<string>,
  condaPackage: CondaPackage,
  find: () => Promise<unknown>,
  options: StackOptions,
): Promise<boolean> {
  const conda = await findConda();
  if (!conda) return false;
  const folder = await chooseFolder();
  return exclusively(folder, find, () => installWithConda(conda, folder, condaPackage, options), options);
}

async function withHomebrew(title: string, formula: string, options: StackOptions): Promise<boolean> {
  // Homebrew refuses to run as root.
  if (process.getuid?.() === 0 || !(await which("brew", { nothrow: true }))) return false;
  return runAfterAsking(title, [["brew", "install", formula]], options);
}

async function withApt(title: string, name: string, options: StackOptions): Promise<boolean> {
  const apt = process.getuid?.() === 0 ? ["apt-get"] : ["sudo", "apt-get"];
  for (const program of apt) if (!(await which(program, { nothrow: true }))) return false;
  const commands = [["update"], ["install", "--yes", name]].map((args) => [...apt, ...args]);
  return runAfterAsking(title, commands, options);
}

/** These run on the user's terminal, as if typed there, because sudo and package scripts may ask questions. */
async function runAfterAsking(title: string, commands: string[][], options: StackOptions): Promise<boolean> {
  const typed = commands.map((command) => command.join(" ")).join(" && ");
  if (!(await options.confirm(`${title} is missing. Install it on this machine with \`${typed}\`?`))) return false;
  const settings = /^(PATH|HOME|USER|LOGNAME|SHELL|TERM|TMPDIR|LANG|(LC|HOMEBREW|DEBIAN)_\w+|\w+_PROXY)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([key]) => settings.test(key)));
  for (const command of commands) {
    const [file = "", ...args] = command;
    options.report(`Running ${command.join(" ")}`);
    const [code] = await once(spawn(file, args, { env, stdio: ["inherit", 2, 2], signal: options.signal }), "exit");
    if (code !== 0) throw new StackError(`\`${command.join(" ")}\` failed.`);
  }
  return true;
}

/** The SDK offers its download only as a step of starting a server, so one is started and stopped. */
async function downloadTemporal(options: StackOptions): Promise<void> {
  const draft = join(downloadFolder(options), "draft");
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { recursive: true });
  options.report("Downloading Temporal with its SDK");
  try {
    const { TestWorkflowEnvironment } = await import("@temporalio/testing");
    const environment = await TestWorkflowEnvironment.createLocal({
      server: { executable: { type: "cached-download", downloadDir: draft } },
    });
    await environment.teardown();
    const [name = "temporal"] = await namesIn(draft);
    await chmod(join(draft, name), 0o755);
    await rename(join(draft, name), join(downloadFolder(options), "temporal"));
  } catch (error) {
    throw new StackError(`The Temporal SDK's download failed: ${messageOf(error)}`, { cause: error });
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
