import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { vi } from "vitest";
import { newOperatorToken } from "../../domain/ids.js";
import { SEARCH_ATTRIBUTES } from "../../domain/outbox.js";
import { startPostgres, startTemporal } from "../../stack/index.js";
import { choosePorts } from "../../stack/ports.js";
import { CLI } from "../support/cli.js";
import { query } from "../support/database.js";
import { noteLockFaults } from "../support/lock-faults.js";
import { PROGRAMS_DIR } from "../support/programs.js";
import { startProxy } from "./proxy.js";

export const START_LIMIT_MS = 300_000;

interface Process {
  pid: number;
  exited: Promise<unknown>;
  stop(): Promise<unknown>;
}

/** One process of the cluster, through all its lives. */
export class Part {
  private current?: Process;
  private starting?: Promise<void>;
  private frozen: number[] = [];

  constructor(
    readonly kind: "postgres" | "temporal" | "api" | "worker",
    private readonly launch: () => Promise<Process>,
    private readonly complain: (problem: string) => void,
  ) {}

  /** Resolves once it is ready. Does nothing if it is running. */
  start() {
    this.starting ??= this.launchIfDown().finally(() => {
      this.starting = undefined;
    });
    return this.starting;
  }

  private async launchIfDown() {
    if (this.current) return;
    const started = await this.launch();
    this.current = started;
    void started.exited.then(() => {
      if (this.current !== started) return;
      this.current = undefined;
      this.complain(`The ${this.kind} ended by itself`);
    });
  }

  /** Resolves when it has ended; for the API and the worker, with the exit code. */
  async signal(name: NodeJS.Signals) {
    const { pid, exited } = this.current;
    this.current = undefined;
    process.kill(pid, name);
    return exited;
  }

  /** With its children, since each of Postgres's connections is one. */
  freeze() {
    const { pid } = this.current;
    process.kill(pid, "SIGSTOP");
    const all = execFileSync("ps", ["-A", "-o", "ppid=,pid="], { encoding: "utf8" }).trim().split("\n");
    const children = all.map((line) => line.trim().split(/\s+/).map(Number)).filter(([parent]) => parent === pid);
    this.frozen = [...children.map(([, child]) => child), pid];
    for (const member of this.frozen) process.kill(member, "SIGSTOP");
  }

  thaw() {
    for (const member of this.frozen.splice(0)) process.kill(member, "SIGCONT");
  }

  async stop() {
    this.thaw();
    // A test that timed out may have left a start under way.
    await this.starting?.catch(() => {});
    const stopping = this.current;
    this.current = undefined;
    await stopping?.stop();
  }
}

export type Cluster = Awaited<ReturnType<typeof createCluster>>;

/** `serve` and `worker` as real processes, on a Postgres and a Temporal that nothing else uses. */
export async function createCluster(size: { apis: number; workers: number }, settings: Record<string, string> = {}) {
  const home = await mkdtemp(join(tmpdir(), "constellation-faults-"));
  const options = { home, programsDir: PROGRAMS_DIR, report: () => {}, confirm: async () => false };
  /** Processes that ended unasked, and lines that are not JSON logs. */
  const problems: string[] = [];
  const errorsLogged: string[] = [];
  const complain = (problem: string) => void problems.push(problem);
  const env: Record<string, string> = {
    PATH: process.env.PATH,
    CONSTELLATION_HOME: home,
    CONSTELLATION_OPERATOR_TOKEN: newOperatorToken(),
    CONSTELLATION_SEND_RATE: "0",
    CONSTELLATION_WEBHOOK_ALLOW: "127.0.0.1/32",
    ...settings,
  };
  const proxies = {
    postgres: await startProxy(() => Number(new URL(env.DATABASE_URL).port)),
    temporal: await startProxy(() => Number(env.TEMPORAL_ADDRESS.split(":")[1])),
  };
  const throughProxies = () => ({
    DATABASE_URL: Object.assign(new URL(env.DATABASE_URL), { host: proxies.postgres.address }).href,
    TEMPORAL_ADDRESS: proxies.temporal.address,
  });

  function keepAddress(name: string, address: string) {
    env[name] ??= address;
    if (env[name] !== address) complain(`Another program took the port in ${name}, so this run proves nothing`);
  }

  async function launchPostgres() {
    const server = await startPostgres(options);
    keepAddress("DATABASE_URL", server.url);
    return server;
  }

  async function launchTemporal() {
    const server = await startTemporal({ ...options, searchAttributes: Object.values(SEARCH_ATTRIBUTES) });
    keepAddress("TEMPORAL_ADDRESS", server.address);
    return server;
  }

  async function launchCommand(command: string, readyLine: string, own = {}): Promise<Process> {
    const child = spawn(process.execPath, [CLI, command], {
      env: { ...env, ...throughProxies(), ...own },
      stdio: ["ignore", "ignore", "pipe"],
    });
    const exited = once(child, "close").then(([code]) => code);
    const stop = () => (child.kill("SIGKILL") ? exited : Promise.resolve());
    let ready = false;
    createInterface(child.stderr).on("line", (line) => {
      noteLockFaults(line);
      ready ||= line.includes(readyLine);
      if (!line.startsWith("{")) complain(`${command} printed: ${line}`);
      if (line.startsWith('{"level":"error"')) errorsLogged.push(line);
    });
    await vi.waitUntil(() => ready || child.exitCode !== null, { timeout: START_LIMIT_MS }).catch(stop);
    if (!ready) throw new Error(`${command} did not start:\n${problems.join("\n")}`);
    return { pid: child.pid, exited, stop };
  }

  // On its usual ports, Temporal would lose them to the next one that starts while it is down.
  await mkdir(join(home, "temporal"));
  const temporalPorts = await choosePorts([undefined, undefined]);
  await writeFile(join(home, "temporal", "server.json"), JSON.stringify({ ports: temporalPorts }));

  const ports = await choosePorts(Array.from({ length: size.apis }));
  const postgres = new Part("postgres", launchPostgres, complain);
  const temporal = new Part("temporal", launchTemporal, complain);
  const apis = ports.map(
    (port) => new Part("api", () => launchCommand("serve", "listening", { CONSTELLATION_PORT: port }), complain),
  );
  const workers = Array.from(
    { length: size.workers },
    () => new Part("worker", () => launchCommand("worker", "The worker is polling"), complain),
  );
  const sql = (text: string, values?: unknown[]) => query(env.DATABASE_URL, text, values);

  return {
    postgres,
    temporal,
    apis,
    workers,
    proxies,
    env,
    urls: ports.map((port) => `http://127.0.0.1:${port}`),
    operatorToken: env.CONSTELLATION_OPERATOR_TOKEN,
    problems,
    errorsLogged,
    sql,
    outboxSize: async () => (await sql("select count(*)::int from outbox"))[0].count as number,
    deleteTemporalData: () =>
      Promise.all(["", "-wal", "-shm"].map((end) => rm(join(home, "temporal", `temporal.db${end}`), { force: true }))),

    /** Starts whatever is not running. */
    async start() {
      for (const stage of [
        [postgres, temporal],
        [...apis, ...workers],
      ]) {
        const results = await Promise.allSettled(stage.map((part) => part.start()));
        for (const result of results) if (result.status === "rejected") throw result.reason;
      }
    },

    async remove() {
      await Promise.all([...apis, ...workers, temporal, postgres].map((part) => part.stop()));
      for (const proxy of Object.values(proxies)) proxy.close();
      await rm(home, { recursive: true, force: true });
    },
  };
}
