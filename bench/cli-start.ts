// How long `constellation inbox` takes beside `node -e 0`. The target is at most twice as long.
import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Credentials } from "../cli/credentials.js";

export interface CliStartOptions {
  /** A running server, and an agent's token on it. */
  url: string;
  token: string;
  runs?: number;
  /** The built entry; this checkout's by default. */
  cli?: string;
}

/** Medians. */
export interface Comparison {
  nodeMs: number;
  inboxMs: number;
  ratio: number;
}

/** On a busy machine `cpu`, the user and system time of the process, says more than `wall`. */
export interface CliStart {
  runs: number;
  wall: Comparison;
  cpu: Comparison;
}

type Timing = Record<"wall" | "cpu", number>;

/** The two commands take turns, so that a change in load falls on both. The CLI reads stored credentials. */
export async function measureCliStart({ url, token, runs = 41, cli = builtCli() }: CliStartOptions): Promise<CliStart> {
  const home = await mkdtemp(join(tmpdir(), "constellation-bench-"));
  try {
    const agent = { id: "bench", name: "bench", token };
    const credentials: Credentials = { signIns: [{ url, workspace: agent, person: agent, agents: [agent] }] };
    await writeFile(join(home, "credentials.json"), JSON.stringify(credentials), { mode: 0o600 });
    const node: Timing[] = [];
    const inbox: Timing[] = [];
    for (let run = 0; run < runs; run++) {
      node.push(await time(["-e", "0"], home));
      inbox.push(await time([cli, "inbox"], home));
    }
    const compare = (clock: keyof Timing): Comparison => {
      const nodeMs = median(node.map((timing) => timing[clock]));
      const inboxMs = median(inbox.map((timing) => timing[clock]));
      return { nodeMs, inboxMs, ratio: inboxMs / nodeMs };
    };
    return { runs, wall: compare("wall"), cpu: compare("cpu") };
  } finally {
    await rm(home, { recursive: true });
  }
}

function builtCli(): string {
  return fileURLToPath(import.meta.resolve("#package/dist/bin/constellation.js"));
}

/** Node cannot tell a child's CPU time, and bash can. */
async function time(args: string[], home: string): Promise<Timing> {
  // Nothing else is inherited: NODE_EXTRA_CA_CERTS, for one, slows both commands and flatters the ratio.
  const env = { PATH: process.env.PATH, CONSTELLATION_HOME: home };
  const script = 'TIMEFORMAT="%3R %3U %3S"; time "$@"';
  const { stderr } = await promisify(execFile)("bash", ["-c", script, "bash", process.execPath, ...args], { env });
  const [wall = 0, user = 0, system = 0] = stderr.trim().split(/\s/).slice(-3).map(Number);
  return { wall: Math.round(wall * 1000), cpu: Math.round((user + system) * 1000) };
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}
