import { chmod, rm } from "node:fs/promises";
import { join } from "node:path";
import pg from "pg";
import { postgresAccount } from "./account.js";
import { lastChildPid, stopOrphan } from "./child.js";
import { explainingFileErrors, hasCode, StackError } from "./error.js";
import { folderId, prepareServerFolder, readText } from "./files.js";
import { ensurePostgres } from "./install.js";
import type { StackOptions } from "./options.js";
import { LOOPBACK } from "./ports.js";
import {
  createData,
  DATABASE,
  databaseUrl,
  dataFolder,
  dataMajor,
  ensurePassword,
  handOver,
  POSTGRES_STOP,
  passwordFile,
  postgresCommand,
  SUPERUSER,
} from "./postgres-data.js";
import { identify, KILL, processesTitled, stopProcess } from "./processes.js";
import { type RunningServer, startServer } from "./server.js";

export interface LocalPostgres extends RunningServer {
  /** Opens the database `constellation` as the superuser. Holds the password. */
  url: string;
  binDir: string;
}

const SETTINGS = {
  listen_addresses: LOOPBACK,
  // A socket's path may be only about 100 bytes long.
  unix_socket_directories: "",
  max_connections: 200,
  // Prepared plans made for a nearly empty table last until it is next analysed.
  autovacuum_naptime: "3s",
  shared_buffers: "256MB",
  work_mem: "8MB",
  maintenance_work_mem: "128MB",
  jit: "off",
  fsync: "on",
  synchronous_commit: "on",
  full_page_writes: "on",
  // In this setting `log` ranks above `error`. Even an error's first line can quote a value, so none is logged.
  log_min_messages: "log",
  log_min_error_statement: "panic",
  log_error_verbosity: "terse",
  log_parameter_max_length: 0,
  log_parameter_max_length_on_error: 0,
  log_checkpoints: "off",
};

const DISPOSABLE_SETTINGS = { fsync: "off", full_page_writes: "off" };

/** Starts this home's Postgres, first installing it, creating its data or recovering from a crash as needed. */
export function startPostgres(options: StackOptions): Promise<LocalPostgres> {
  return explainingFileErrors(async () => {
    const folder = await prepareServerFolder(options, "postgres");
    const data = dataFolder(folder);
    const name = `constellation-${await folderId(folder)}`;
    if (await stopOrphan(folder, POSTGRES_STOP)) options.report("Stopped the Postgres left by an earlier run");
    await clearCrashRemains(folder, name);

    const { binDir, major } = await ensurePostgres(options);
    const cluster = { folder, binDir, account: await postgresAccount() };
    if ((await dataMajor(options)) === undefined) {
      options.report(`Creating the database with Postgres ${major}`);
      await createData(cluster, options);
    }
    await handOver(data, cluster.account);
    await chmod(data, 0o700);
    const password = await ensurePassword(cluster, options);

    const { server, ports } = await startServer(
      {
        title: "Postgres",
        folder,
        // Never 5432, which a Postgres of the system's may want later.
        usualPorts: [undefined],
        prepare: async ([port]) => {
          const settings = { ...SETTINGS, ...(options.disposable && DISPOSABLE_SETTINGS), port, cluster_name: name };
          const args = Object.entries(settings).map(([key, value]) => `--${key}=${value}`);
          return postgresCommand(cluster, "postgres", data, args);
        },
        isReady: async ([port], pid) => {
          const status = await readPidFile(folder);
          if (status?.pid !== pid || !status.ready) return false;
          await ensureDatabase(folder, password, port);
          return true;
        },
        // Replaying the log after a crash can take minutes on a slow disk.
        timeoutMs: 600_000,
        advice: "Fix the cause below and start again; the data has been left as it was.",
      },
      options,
    );
    const stop = async (): Promise<void> => {
      await server.stop();
      if ((await readPidFile(folder))?.pid === server.pid) await clearCrashRemains(folder, name);
    };
    return { ...server, stop, url: databaseUrl(password, ports[0]), binDir };
  });
}

function pidFile(folder: string): string {
  return join(dataFolder(folder), "postmaster.pid");
}

async function readPidFile(folder: string): Promise<{ pid: number; ready: boolean } | undefined> {
  const lines = (await readText(pidFile(folder)))?.split("\n");
  // Single-user mode writes its pid as a negative number.
  return lines && { pid: Math.abs(Number(lines[0])), ready: lines[7]?.trim() === "ready" };
}

/** Postgres takes a zombie or a reused pid for a running server, and will not start beside its old backends. */
async function clearCrashRemains(folder: string, clusterName: string): Promise<void> {
  const pid = (await readPidFile(folder))?.pid;
  if (pid === undefined) return;
  // A live process that we did not start may be a server that someone runs by hand. Postgres decides about that.
  if (pid && pid !== (await lastChildPid(folder)) && (await identify(pid))) return;
  const backends = await processesTitled(`postgres: ${clusterName}: `);
  await Promise.all(backends.map((backend) => stopProcess(backend, KILL)));
  await rm(pidFile(folder), { force: true });
}

async function ensureDatabase(folder: string, password: string, port: number | undefined): Promise<void> {
  const client = new pg.Client({
    host: LOOPBACK,
    port,
    user: SUPERUSER,
    password,
    database: "postgres",
    ssl: false,
    // Any value keeps the caller's PGOPTIONS out.
    options: "-c statement_timeout=0",
    connectionTimeoutMillis: 10_000,
  });
  // A lost connection also rejects the call in progress.
  client.on("error", () => {});
  try {
    await client.connect();
    const { rowCount } = await client.query("SELECT FROM pg_database WHERE datname = $1", [DATABASE]);
    if (rowCount === 0) await client.query(`CREATE DATABASE ${DATABASE}`);
  } catch (error) {
    if (hasCode(error, "28P01")) {
      throw new StackError(
        `Postgres refuses the password in ${passwordFile(folder)}. Delete that file and start again to get a new one.`,
      );
    }
    if (error instanceof pg.DatabaseError) {
      throw new StackError(`Postgres cannot open the database: ${error.message}. Fix that and start again.`);
    }
    throw error;
  } finally {
    await client.end();
  }
}
