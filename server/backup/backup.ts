import { randomUUID } from "node:crypto";
import { constants, existsSync, statSync } from "node:fs";
import { access, rename, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { CliError } from "../../cli/failures/errors.js";
import type { CommonOptions } from "../../cli/input/options.js";
import { advise, printResult } from "../../cli/output/print.js";
import { homeFolder } from "../../home/folder.js";
import { syncFolder } from "../../stack/files.js";
import { readLocalStack } from "../../stack/index.js";
import { dataMajor } from "../../stack/postgres-data.js";
import { type RowsOf, readSnapshot } from "../../store/database/snapshot.js";
import { readConfig } from "../config.js";
import { type Section, writeArchive } from "./archive.js";
import { readHomeAccess } from "./home-access.js";
import { contentsOf, type Manifest, summarize } from "./manifest.js";
import { interruption, withOwnPostgres } from "./own-postgres.js";

/** The file appears whole or not at all, and never takes another's place. */
export async function backup(typed: string | undefined, options: CommonOptions): Promise<void> {
  const { databaseUrl } = readConfig();
  const file = await chooseFile(typed);
  const draft = `${file}.${randomUUID().slice(0, 8)}.partial`;
  const signal = interruption();

  const save = (url: string): Promise<Manifest> =>
    readSnapshot(url, async (snapshot, rowsOf) => {
      const home = readHomeAccess(snapshot.workspaceIds, databaseUrl === undefined);
      const manifest = { createdAt: new Date().toISOString(), snapshot, home };
      await writeArchive(draft, sectionsOf(manifest, rowsOf), signal).catch((error: NodeJS.ErrnoException) => {
        // Passed on as it is, a full disk would be taken for trouble with Postgres.
        throw /^(open|write|fsync)$/.test(error.syscall ?? "") ? cannotWrite(file, error) : error;
      });
      return manifest;
    });

  try {
    const summary = summarize(file, await (databaseUrl ? save(databaseUrl) : withHomeDatabase(signal, save)));
    refuseToReplace(file);
    await rename(draft, file);
    await syncFolder(dirname(file));
    await printResult(options, summary, `Saved ${contentsOf(summary)} in ${file}`);
    advise(options, "It holds every message, and secrets. Keep it private, and keep a copy on another machine.");
  } finally {
    await rm(draft, { force: true });
  }
}

function* sectionsOf(manifest: Manifest, rowsOf: RowsOf): Generator<Section> {
  yield [Buffer.from(JSON.stringify(manifest))];
  for (const table of manifest.snapshot.tables) yield rowsOf(table);
}

async function withHomeDatabase(signal: AbortSignal, save: (url: string) => Promise<Manifest>): Promise<Manifest> {
  const home = homeFolder();
  const { databaseUrl } = await readLocalStack(home);
  if (databaseUrl) return save(databaseUrl);
  if ((await dataMajor({ home })) !== undefined) return withOwnPostgres(signal, save);
  throw new CliError(
    "no_data",
    `${home} holds no server's data. Run this where the server runs, with its CONSTELLATION_HOME or DATABASE_URL.`,
  );
}

async function chooseFile(typed = "."): Promise<string> {
  const path = resolve(typed);
  const isFolder = typed.endsWith("/") || statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const time = new Date().toISOString().replace(/:|\.\d+/g, "");
  const file = isFolder ? join(path, `constellation-${time}.backup`) : path;
  refuseToReplace(file);
  await access(dirname(file), constants.W_OK).catch((error) => Promise.reject(cannotWrite(file, error)));
  return file;
}

function refuseToReplace(file: string): void {
  if (existsSync(file)) throw new CliError("file_exists", `${file} exists already. Choose another name.`);
}

function cannotWrite(file: string, { code }: NodeJS.ErrnoException): CliError {
  return new CliError("cannot_write", `${file} cannot be written (${code}). Choose a folder that exists and has room.`);
}
