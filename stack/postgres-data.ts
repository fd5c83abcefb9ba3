import { randomBytes } from "node:crypto";
import { chown, lchown, mkdir, readdir, rename, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Account } from "./account.js";
import { type Command, childFailure, OPEN_FOLDER, runChild } from "./child.js";
import { StackError } from "./error.js";
import { namesIn, readText, removeTree, syncFolder, writePrivate } from "./files.js";
import { type Location, type StackOptions, serverFolder } from "./options.js";
import { LOOPBACK } from "./ports.js";
import type { StopSteps } from "./processes.js";

export interface Cluster {
  folder: string;
  binDir: string;
  account: Account | undefined;
}

export const SUPERUSER = "postgres";
export const DATABASE = "constellation";

/** A fast shutdown, then an immediate one. */
export const POSTGRES_STOP: StopSteps = [
  ["SIGINT", 30_000],
  ["SIGQUIT", 10_000],
];

export function dataFolder(folder: string): string {
  return join(folder, "data");
}

export function passwordFile(folder: string): string {
  return join(folder, "password");
}

export async function readPassword(folder: string): Promise<string | undefined> {
  return (await readText(passwordFile(folder)))?.trim() || undefined;
}

export function databaseUrl(password: string, port: number | undefined): string {
  return `postgres://${SUPERUSER}:${encodeURIComponent(password)}@${LOOPBACK}:${port}/${DATABASE}`;
}

/** The major version that made this home's data, or undefined if there is no data yet. */
export async function dataMajor(location: Location): Promise<number | undefined> {
  const data = dataFolder(serverFolder(location, "postgres"));
  const major = Number(await readText(join(data, "PG_VERSION")));
  if (major) return major;
  if ((await namesIn(data)).length === 0) return undefined;
  throw new StackError(
    `${data} is damaged: its PG_VERSION file is missing or unreadable. ` +
      "Put back a copy of the folder, or move it away to start with an empty database.",
  );
}

/** A Postgres program working on `data`. Under root it gets the folder already open, so the home stays closed. */
export function postgresCommand(cluster: Cluster, program: string, data: string, args: string[]): Command {
  const { folder, binDir, account } = cluster;
  return {
    file: join(binDir, program),
    args,
    env: { PGDATA: account ? OPEN_FOLDER : data },
    openFolder: account && data,
    account,
    folder,
    stopSteps: POSTGRES_STOP,
  };
}

/** Builds the data folder under another name, so that it exists complete or not at all. */
export async function createData(cluster: Cluster, options: StackOptions): Promise<void> {
  const draft = join(cluster.folder, "data.new");
  await removeTree(draft);
  await rm(passwordFile(cluster.folder), { force: true });
  await mkdir(draft, { mode: 0o700 });
  await handOver(draft, cluster.account);
  // Letters of every script have a case, while the sort order does not shift with the system's libraries.
  const characters = process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8";
  const args = ["--encoding=UTF8", "--locale=C", `--lc-ctype=${characters}`, "--data-checksums"];
  if (options.disposable) args.push("--no-sync");
  const access = [`--username=${SUPERUSER}`, "--auth-local=reject", "--auth-host=reject"];
  if (!(await runChild(postgresCommand(cluster, "initdb", draft, [...args, ...access]), options.signal))) {
    throw await childFailure(cluster.folder, "The database could not be created. Fix the cause below and start again.");
  }
  const rules = join(draft, "pg_hba.conf");
  await writePrivate(rules, `host all all ${LOOPBACK}/32 scram-sha-256\n`);
  if (cluster.account) await lchown(rules, cluster.account.uid, cluster.account.gid);
  await rename(draft, dataFolder(cluster.folder));
  await syncFolder(cluster.folder);
}

/** Gives the data to the account that Postgres runs under; root may have copied or restored it. */
export async function handOver(data: string, account: Account | undefined): Promise<void> {
  if (!account || (await stat(data)).uid === account.uid) return;
  for (const entry of await readdir(data, { withFileTypes: true })) {
    const path = join(data, entry.name);
    await (entry.isDirectory() ? handOver(path, account) : lchown(path, account.uid, account.gid));
  }
  // The folder itself comes last, so that an interrupted handover is done again.
  await chown(data, account.uid, account.gid);
}

/** The saved password. If there is none, a new one is set while the server is not listening. */
export async function ensurePassword(cluster: Cluster, options: StackOptions): Promise<string> {
  const saved = await readPassword(cluster.folder);
  if (saved) return saved;
  const password = randomBytes(24).toString("hex");
  const args = ["--single", "--exit_on_error=on", "--log_min_error_statement=panic", "template1"];
  const command = postgresCommand(cluster, "postgres", dataFolder(cluster.folder), args);
  const input = `ALTER ROLE ${SUPERUSER} PASSWORD '${password}'\n`;
  if (!(await runChild({ ...command, input }, options.signal))) {
    throw await childFailure(
      cluster.folder,
      "The database's password could not be set. Fix the cause below and start again.",
    );
  }
  await writePrivate(passwordFile(cluster.folder), `${password}\n`);
  return password;
}
