import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Readable } from "node:stream";
import pg from "pg";
import { ConstellationClient, nodeTransport } from "../client/index.js";
import { newId, newOperatorToken } from "../domain/ids.js";
import { SEARCH_ATTRIBUTES } from "../domain/outbox.js";
import { type StackOptions, startPostgres, startTemporal } from "../stack/index.js";
import { rateOf, waitUntil } from "./measure.js";

// Each child is ended with this process.
process.setMaxListeners(0);

export const cliOf = (checkout: string): string => resolve(checkout, "dist/bin/constellation.js");
export const CLI = cliOf(".");

export interface Child {
  process: ChildProcess;
  /** The first line that it printed, parsed. */
  ready: Promise<Record<string, string>>;
  stop(): Promise<void>;
}

export function startChild(args: string[], env: NodeJS.ProcessEnv): Child {
  const child = spawn(process.execPath, args, {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  process.once("exit", () => child.kill());
  return {
    process: child,
    ready: Promise.race([once(child.stdout, "data"), exited]).then(([line]) => (line ? JSON.parse(String(line)) : {})),
    async stop() {
      child.kill();
      await exited;
    },
  };
}

export function stackOptions(home: string): StackOptions & { searchAttributes: string[] } {
  return {
    home,
    programsDir: resolve("node_modules/.cache/constellation"),
    searchAttributes: Object.values(SEARCH_ATTRIBUTES),
    report: () => {},
    confirm: async () => false,
  };
}

/** A Postgres and a Temporal as `up` runs them, with durability on. */
export class Rig {
  private constructor(
    readonly folder: string,
    readonly postgresUrl: string,
    readonly temporalAddress: string,
    readonly pids: { Postgres: number; Temporal: number },
    readonly stop: () => Promise<void>,
  ) {}

  static async start(): Promise<Rig> {
    const folder = mkdtempSync(join(tmpdir(), "constellation-bench-"));
    const [postgres, temporal] = await Promise.all([
      startPostgres(stackOptions(folder)),
      startTemporal(stackOptions(folder)),
    ]);
    return new Rig(
      folder,
      postgres.url,
      temporal.address,
      { Postgres: postgres.pid, Temporal: temporal.pid },
      async () => {
        await Promise.all([postgres.stop(), temporal.stop()]);
        rmSync(folder, { recursive: true, force: true });
      },
    );
  }

  /** Runs `work` against `constellation up`, on a database of its own. */
  async withServer<Result>(work: (server: Server) => Promise<Result>, cli = CLI): Promise<Result> {
    const url = new URL(this.postgresUrl);
    url.pathname = `bench_${newId()}`;
    const admin = new pg.Pool({ connectionString: this.postgresUrl });
    await admin.query(`create database ${url.pathname.slice(1)}`);
    const env = {
      DATABASE_URL: url.href,
      TEMPORAL_ADDRESS: this.temporalAddress,
      CONSTELLATION_HOME: join(this.folder, newId()),
      CONSTELLATION_OPERATOR_TOKEN: newOperatorToken(),
      CONSTELLATION_LOG_LEVEL: "error",
      CONSTELLATION_PORT: "0",
      CONSTELLATION_SEND_RATE: "0",
      CONSTELLATION_WEBHOOK_ALLOW: "127.0.0.1/32",
    };
    const up = startChild(["--expose-gc", "--require", resolve("bench/heap-probe.cjs"), cli, "up", "--json"], env);
    const db = new pg.Pool({ connectionString: url.href, max: 2 });
    try {
      return await work(new Server((await up.ready).url ?? "", env, up.process, db));
    } finally {
      await Promise.all([up.stop(), db.end()]);
      await admin.query(`drop database ${url.pathname.slice(1)} with (force)`);
      await admin.end();
    }
  }
}

export class Server {
  constructor(
    readonly url: string,
    readonly env: Record<string, string>,
    readonly process: ChildProcess,
    /** As the superuser. */
    readonly db: pg.Pool,
  ) {}

  client(token: string | undefined): ConstellationClient {
    return new ConstellationClient({ url: this.url, token, transport: nodeTransport });
  }

  /** A new workspace, and its owner. */
  async workspace(): Promise<ConstellationClient> {
    const operator = this.client(this.env.CONSTELLATION_OPERATOR_TOKEN);
    return this.client((await operator.createWorkspace({ name: "bench", owner: { handle: "owner" } })).token);
  }

  /** Tokens of new agents. */
  async agents(owner: ConstellationClient, count: number, channelsOf: (index: number) => string[]): Promise<string[]> {
    const tokens: string[] = [];
    await rateOf(count, 4, async (index) => {
      const name = `agent-${newId()}`;
      tokens[index] = (await owner.registerAgent({ machine: name, name, channels: channelsOf(index) })).token ?? "";
    });
    return tokens;
  }

  /** The API's heap and buffers, after a full collection. */
  async heapKilobytes(): Promise<number> {
    this.process.kill("SIGUSR2");
    return Number(await once(this.process.stdout as Readable, "data")) / 1024;
  }

  async count(query: string): Promise<number> {
    return Number((await this.db.query(query)).rows[0].count);
  }

  outboxDepth(): Promise<number> {
    return this.count("select count(*) from outbox");
  }

  caughtUp(): Promise<void> {
    return waitUntil("the outbox to empty", 600_000, async () => (await this.outboxDepth()) === 0, 100);
  }
}
