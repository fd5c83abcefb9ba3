import { execFile } from "node:child_process";
import { realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import which from "which";
import { type Account, canReach, postgresAccount } from "./account.js";
import { baseEnvironment } from "./child.js";
import { condaPostgresDirs, condaTemporalDirs, postgresInstallFolders } from "./conda.js";
import { StackError } from "./error.js";
import { namesIn } from "./files.js";
import { type Location, programsFolder } from "./options.js";
import { dataMajor } from "./postgres-data.js";

export interface PostgresPrograms {
  /** Holds `postgres`, `initdb` and the client programs of the same version, such as `pg_dump`. */
  binDir: string;
  major: number;
}

export const OLDEST_POSTGRES = 15;

const HOMEBREW_PREFIXES = ["/opt/homebrew", "/usr/local", "/home/linuxbrew/.linuxbrew"];

/**
 * The Postgres that this home would use: of its data's major version, if it has data. Installs nothing.
 * Throws if CONSTELLATION_POSTGRES_BIN names one that cannot be used.
 */
export async function findPostgres(location: Location): Promise<PostgresPrograms | undefined> {
  const needed = await dataMajor(location);
  const account = await postgresAccount();
  const setting = process.env.CONSTELLATION_POSTGRES_BIN?.trim();
  if (setting) {
    const found = await inspectPostgres(resolve(setting), needed, account);
    if (typeof found !== "string") return found;
    throw new StackError(
      `CONSTELLATION_POSTGRES_BIN is ${setting}, which ${found}. ` +
        `Set it to the bin folder of ${postgresTitle(needed)}, or unset it.`,
    );
  }
  for await (const folder of postgresCandidates(location)) {
    const found = await inspectPostgres(folder, needed, account);
    if (typeof found !== "string") return found;
  }
  return undefined;
}

/**
 * The path of the `temporal` program that this home would use. Installs nothing.
 * Throws if CONSTELLATION_TEMPORAL_BIN names one that cannot be used.
 */
export async function findTemporal(location: Location): Promise<string | undefined> {
  const setting = process.env.CONSTELLATION_TEMPORAL_BIN?.trim();
  if (setting) {
    if (await isTemporal(resolve(setting))) return resolve(setting);
    throw new StackError(
      `CONSTELLATION_TEMPORAL_BIN is ${setting}, which does not run as the Temporal CLI. ` +
        "Set it to the path of the `temporal` program itself, or unset it.",
    );
  }
  const folders = [
    ...condaTemporalDirs(programsFolder(location)),
    downloadFolder(location),
    ...homebrewPrefixes().map((prefix) => join(prefix, "bin")),
    join(homedir(), ".temporalio", "bin"),
  ];
  for (const file of [...(await onPath("temporal")), ...folders.map((folder) => join(folder, "temporal"))]) {
    if (await isTemporal(file)) return file;
  }
  return undefined;
}

export function downloadFolder(location: Location): string {
  return join(programsFolder(location), "download");
}

export function postgresTitle(major: number | undefined): string {
  return major === undefined ? `Postgres ${OLDEST_POSTGRES} or later` : `Postgres ${major}`;
}

/** The programs, or why they will not do. */
async function inspectPostgres(
  folder: string,
  needed: number | undefined,
  account: Account | undefined,
): Promise<PostgresPrograms | string> {
  // A folder on the PATH may link to only some of the programs; the rest lie beside the real file.
  const server = await realpath(join(folder, "postgres")).catch(() => undefined);
  if (server === undefined) return "holds no `postgres` program";
  const binDir = dirname(server);
  if (!(await which(join(binDir, "initdb"), { nothrow: true }))) return "holds no `initdb` program";
  if (account && !(await canReach(account, binDir))) {
    return `is closed to the user ${account.name}, under which root runs Postgres`;
  }
  const major = Number((await outputOf(server, ["--version"], account)).match(/\(PostgreSQL\) (\d+)/)?.[1]);
  if (!major) return "holds a `postgres` program that does not run";
  if (needed !== undefined && major !== needed) {
    return `holds Postgres ${major}, while this home's data was made by Postgres ${needed}`;
  }
  return major < OLDEST_POSTGRES ? `holds Postgres ${major}` : { binDir, major };
}

async function* postgresCandidates(location: Location): AsyncGenerator<string> {
  yield* (await onPath("postgres")).map(dirname);
  for (const folder of postgresInstallFolders(location)) yield* await condaPostgresDirs(folder);
  yield* await binDirsIn("/usr/lib/postgresql", "");
  for (const prefix of homebrewPrefixes()) yield* await binDirsIn(join(prefix, "opt"), "postgresql");
  yield* await binDirsIn("/usr", "pgsql-");
  yield* await binDirsIn("/Applications/Postgres.app/Contents/Versions", "");
}

async function binDirsIn(parent: string, prefix: string): Promise<string[]> {
  return (await namesIn(parent)).filter((name) => name.startsWith(prefix)).map((name) => join(parent, name, "bin"));
}

function homebrewPrefixes(): string[] {
  return process.env.HOMEBREW_PREFIX ? [process.env.HOMEBREW_PREFIX, ...HOMEBREW_PREFIXES] : HOMEBREW_PREFIXES;
}

async function onPath(name: string): Promise<string[]> {
  return ((await which(name, { all: true, nothrow: true })) ?? []).map((file) => resolve(file));
}

async function isTemporal(file: string): Promise<boolean> {
  return (await devServerHelp(file)).includes("--db-filename");
}

export function devServerHelp(temporal: string): Promise<string> {
  return outputOf(temporal, ["server", "start-dev", "--help"]);
}

/** Empty if the program is missing or fails. */
async function outputOf(file: string, args: string[], account?: Account): Promise<string> {
  try {
    const options = { cwd: "/", env: baseEnvironment(), timeout: 60_000, uid: account?.uid, gid: account?.gid };
    return (await promisify(execFile)(file, args, options)).stdout;
  } catch {
    return "";
  }
}
