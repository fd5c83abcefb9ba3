import { existsSync } from "node:fs";
import { realpath, rm } from "node:fs/promises";
import { join } from "node:path";
import { type Command, readLog, stopOrphan } from "./child.js";
import { explainingFileErrors, StackError } from "./error.js";
import { prepareServerFolder, syncFolder, writePrivate } from "./files.js";
import { devServerHelp } from "./find.js";
import { ensureTemporal } from "./install.js";
import type { StackOptions } from "./options.js";
import { LOOPBACK } from "./ports.js";
import type { StopSteps } from "./processes.js";
import { type RunningServer, startServer } from "./server.js";
import { NAMESPACE_REFRESH_MS, prepareNamespace } from "./temporal-namespace.js";

export interface LocalTemporal extends RunningServer {
  address: string;
  uiUrl: string;
}

interface TemporalOptions extends StackOptions {
  searchAttributes: string[];
}

const DATABASE_FILE = "temporal.db";
/** SQLite takes paths of up to 512 bytes, with the file's name and its journal's suffix. */
const LONGEST_FOLDER = 490;
/** Present from before the database file is made until the server has first been ready. */
const UNFINISHED = "unfinished";
/** Every write is on disk when it is answered, so a slow shutdown need not be waited for. */
const TEMPORAL_STOP: StopSteps = [["SIGTERM", 3000]];

const DYNAMIC_CONFIG = {
  "system.enableEagerWorkflowStart": true,
  "system.enableActivityEagerExecution": true,
  "system.namespaceCacheRefreshInterval": `${NAMESPACE_REFRESH_MS}ms`,
  "frontend.enableServerVersionCheck": false,
};

/** Starts this home's Temporal. Resolves once a workflow can be started with these Keyword search attributes. */
export function startTemporal(options: TemporalOptions): Promise<LocalTemporal> {
  return explainingFileErrors(async () => {
    const folder = await prepareServerFolder(options, "temporal");
    if (Buffer.byteLength(await realpath(folder)) > LONGEST_FOLDER) {
      throw new StackError(
        `Temporal cannot keep its database in ${folder}, whose path is over ${LONGEST_FOLDER} bytes long. ` +
          "Set CONSTELLATION_HOME to a shorter path.",
      );
    }
    if (await stopOrphan(folder, TEMPORAL_STOP)) options.report("Stopped the Temporal left by an earlier run");
    const program = await ensureTemporal(options);
    const help = await devServerHelp(program);
    const { server, ports } = await startServer(
      {
        title: "Temporal",
        folder,
        usualPorts: [7233, 8233],
        prepare: async (ports) => {
          await discardUnfinishedDatabase(folder);
          return devServerCommand(program, help, folder, ports, options);
        },
        isReady: async (ports) => {
          // Only our server's own word shows that the port is not another home's, started at the same moment.
          if (!new RegExp(`Server: +\\S+:${ports[0]}\\b`).test(await readLog(folder))) return false;
          const { address } = temporalAddresses(ports);
          await prepareNamespace(address, options.searchAttributes);
          await rm(join(folder, UNFINISHED), { force: true });
          await syncFolder(folder);
          return true;
        },
        timeoutMs: 120_000,
        advice:
          `Fix the cause below and start again. If its database is damaged or from another version of Temporal, ` +
          `move ${folder} away: messages are kept in Postgres.`,
      },
      options,
    );
    return { ...server, ...temporalAddresses(ports) };
  });
}

export function temporalAddresses([port, uiPort]: number[]): { address: string; uiUrl: string } {
  return { address: `${LOOPBACK}:${port}`, uiUrl: `http://${LOOPBACK}:${uiPort}` };
}

/** Temporal creates its tables only if the file is missing, so it never mends a file that it left half made. */
async function discardUnfinishedDatabase(folder: string): Promise<void> {
  if (existsSync(join(folder, DATABASE_FILE)) && !existsSync(join(folder, UNFINISHED))) return;
  await writePrivate(join(folder, UNFINISHED), "");
  for (const suffix of ["", "-wal", "-shm", "-journal"])
    await rm(join(folder, DATABASE_FILE + suffix), { force: true });
}

function devServerCommand(
  file: string,
  help: string,
  folder: string,
  [port, uiPort]: number[],
  { searchAttributes, disposable }: TemporalOptions,
): Command {
  const args = [
    ...["server", "start-dev", `--ip=${LOOPBACK}`, `--port=${port}`, `--ui-port=${uiPort}`],
    // Relative, because the name goes into a URI unescaped, where `?`, `#` and `%` have a meaning.
    `--db-filename=${DATABASE_FILE}`,
    ...["journal_mode=WAL", `synchronous=${disposable ? "OFF" : "FULL"}`].map((pragma) => `--sqlite-pragma=${pragma}`),
    ...Object.entries(DYNAMIC_CONFIG).map(([key, value]) => `--dynamic-config-value=${key}=${JSON.stringify(value)}`),
    ...searchAttributes.map((name) => `--search-attribute=${name}=Keyword`),
    // Only versions whose UI fetches news have this flag.
    ...["--ui-disable-news-fetch"].filter((flag) => help.includes(flag)),
  ];
  // With this HOME it reads none of the user's own Temporal settings.
  return { file, args, folder, cwd: folder, env: { HOME: folder }, stopSteps: TEMPORAL_STOP };
}
