import { resolve } from "node:path";
import { CliError } from "../../cli/failures/errors.js";
import type { CommonOptions } from "../../cli/input/options.js";
import { advise, printResult } from "../../cli/output/print.js";
import { readCredentials } from "../../home/credentials.js";
import { countKnown } from "../../store/database/migrate.js";
import { loadSnapshot } from "../../store/database/snapshot.js";
import { readConfig } from "../config.js";
import { ArchiveReader } from "./archive.js";
import { restoreHomeAccess } from "./home-access.js";
import { contentsOf, type Manifest, readManifest, summarize } from "./manifest.js";
import { interruption, withOwnPostgres } from "./own-postgres.js";

/** Reads the whole file before anything is made or changed, then loads it in one transaction. */
export async function restore(typed: string, options: CommonOptions & { force?: boolean }): Promise<void> {
  const { databaseUrl } = readConfig();
  const { force = false } = options;
  const file = resolve(typed);
  const signal = interruption();
  const manifest = await verify(new ArchiveReader(file, signal));
  // Fails now, rather than with the data in and the sign-ins not, if that file is damaged.
  if (manifest.home) readCredentials();

  async function load(url: string): Promise<void> {
    const archive = new ArchiveReader(file, signal);
    const { snapshot, home } = await readManifest(archive);
    await loadSnapshot(url, snapshot, () => archive.nextSection(), force);
    if (home) await restoreHomeAccess(home, force);
  }
  await (databaseUrl ? load(databaseUrl) : withOwnPostgres(signal, load));

  const summary = summarize(file, manifest);
  await printResult(options, summary, `Restored ${contentsOf(summary)}, as of ${manifest.createdAt}.`);
  advise(options, databaseUrl ? "Next: start the server on this database." : "Next: constellation up");
}

async function verify(archive: ArchiveReader): Promise<Manifest> {
  const manifest = await readManifest(archive);
  await archive.verifyRest();
  if (manifest.snapshot.migrations <= countKnown()) return manifest;
  throw new CliError("bad_backup", "A newer Constellation made this backup. Upgrade this one, then restore.");
}
