import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import which from "which";
import { type CondaPackage, choosePostgresFolder, findConda, installWithConda } from "./conda.js";
import { messageOf, StackError } from "./error.js";
import { downloadFolder, findPostgres, findTemporal, type PostgresPrograms, postgresTitle } from "./find.js";
import { exclusively, installerEnvironment, runInstaller, scratchFolder } from "./installer.js";
import { programsFolder, type StackOptions } from "./options.js";
import { dataMajor } from "./postgres-data.js";

/** One way to install a program. Resolves to false if it is not available here or the user declines. */
type Method = () => Promise<boolean>;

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
      () => withHomebrew(formula, options),
      () => withApt(debianPackage, options),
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
  methods: Method[],
  advice: string,
  options: StackOptions,
): Promise<T> {
  let found = await find();
  const failures: string[] = [];
  for (const install of methods) {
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

async function withHomebrew(formula: string, options: StackOptions): Promise<boolean> {
  // Homebrew refuses to run as root.
  if (process.getuid?.() === 0 || !(await which("brew", { nothrow: true }))) return false;
  return runAfterAsking([["brew", "install", formula]], options);
}

async function withApt(name: string, options: StackOptions): Promise<boolean> {
  const apt = process.getuid?.() === 0 ? ["apt-get"] : ["sudo", "apt-get"];
  for (const program of apt) if (!(await which(program, { nothrow: true }))) return false;
  const commands = [["update"], ["install", "--yes", name]].map((args) => [...apt, ...args]);
  return runAfterAsking(commands, options);
}

/** These run on the user's terminal, as if typed there, because sudo and package scripts may ask questions. */
async function runAfterAsking(commands: string[][], options: StackOptions): Promise<boolean> {
  const typed = commands.map((command) => command.join(" ")).join(" && ");
  if (!(await options.confirm(`Postgres is missing. Install it on this machine with \`${typed}\`?`))) return false;
  const env = installerEnvironment();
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
  const folder = programsFolder(options);
  const target = downloadFolder(options);
  const script = `
    const [, sdk, downloadDir, target] = process.argv;
    const fs = require("node:fs");
    require(sdk).TestWorkflowEnvironment.createLocal({ server: { executable: { type: "cached-download", downloadDir } } })
      .then((environment) => environment.teardown())
      .then(() => {
        fs.mkdirSync(target);
        fs.renameSync(downloadDir + "/" + fs.readdirSync(downloadDir)[0], target + "/temporal");
      })
      .catch((error) => {
        console.error(error.message);
        process.exit(1);
      });`;
  const sdk = createRequire(import.meta.url).resolve("@temporalio/testing");
  const args = ["--eval", script, sdk, scratchFolder(folder), target];
  const source = "its makers with the Temporal SDK";
  await runInstaller({ title: "Temporal", source, folder, target, file: process.execPath, args }, options);
}
