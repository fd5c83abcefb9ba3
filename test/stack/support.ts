import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import pg from "pg";
import { onTestFinished, vi } from "vitest";
import { startPostgres, startTemporal } from "../../stack/index.js";
import { identify } from "../../stack/processes.js";

const nodeModules = fileURLToPath(new URL("../../node_modules", import.meta.url));
export const programsDir = join(nodeModules, ".cache", "constellation");
export const onLinux = process.platform === "linux";
export const asRoot = process.getuid?.() === 0;

/** A folder that is removed after the test. Mode 0700 closes it to Postgres's account, as /root is. */
export async function scratch(mode = 0o700) {
  const folder = await mkdtemp(join(tmpdir(), "constellation-stack-"));
  await chmod(folder, mode);
  onTestFinished(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export async function newHome(name = "home") {
  return join(await scratch(), name);
}

export function optionsFor(home, extra = {}) {
  const lines: string[] = [];
  return { home, programsDir, lines, report: (line) => void lines.push(line), confirm: async () => false, ...extra };
}

export async function postgresIn(home, extra = {}) {
  const server = await startPostgres(optionsFor(home, extra));
  onTestFinished(server.stop);
  return server;
}

export async function temporalIn(home, searchAttributes = ["Workspace"]) {
  const server = await startTemporal({ ...optionsFor(home), searchAttributes });
  onTestFinished(server.stop);
  return server;
}

export async function connect(url) {
  const client = new pg.Client(url).on("error", () => {});
  await client.connect();
  return client;
}

export async function query(url, text, values?) {
  const client = await connect(url);
  return (await client.query(text, values).finally(() => client.end())).rows;
}

export function setEnv(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

export async function writeScript(file, body) {
  await mkdir(dirname(file), { recursive: true });
  await chmod(dirname(file), 0o755);
  await writeFile(file, `#!/bin/sh\nPATH=/usr/bin:/bin\n${body}\n`);
  await chmod(file, 0o755);
}

export async function occupy(port) {
  const server = createServer((socket) => socket.destroy());
  await once(server.listen(Number(port), "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
}

export async function isAlive(pid) {
  return (await identify(pid)) !== undefined;
}

export function eventually(condition) {
  return vi.waitUntil(condition, { timeout: 60_000, interval: 5 });
}

export async function kill9(pid) {
  process.kill(pid, "SIGKILL");
  await eventually(async () => !(await isAlive(pid)));
}

/** Runs one of the stack's functions in a process that the test can kill, leading a process group as in a terminal. */
export async function supervisor(action, home, { env = {}, programs = programsDir } = {}) {
  const folder = await scratch();
  const outfile = join(folder, "supervisor.mjs");
  const entry = fileURLToPath(new URL("supervisor.ts", import.meta.url));
  await symlink(nodeModules, join(folder, "node_modules"));
  await build({ entryPoints: [entry], outfile, bundle: true, packages: "external", platform: "node", format: "esm" });
  const child = spawn(process.execPath, [outfile, action, home, programs], {
    env: { ...process.env, ...env },
    stdio: ["pipe", "pipe", "inherit"],
    detached: true,
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return { pid: Number(child.pid), result: async () => JSON.parse((await lines.next()).value) };
}
