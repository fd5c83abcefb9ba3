// How long /healthz takes while full bundles are shared with a running server, and fetched again.
// Its one argument is how many are shared at once; docs/bundles.md has the command.
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { promisify } from "node:util";
import { LIMITS } from "../domain/limits.js";

const CLI = resolve("dist/bin/constellation.js");
const url = process.env.CONSTELLATION_URL ?? "http://127.0.0.1:7420";
const atOnce = Number(process.argv[2] ?? 1);
const folder = mkdtempSync(join(tmpdir(), "constellation-bench-"));

async function constellation(...args: string[]): Promise<string> {
  return (await promisify(execFile)(process.execPath, [CLI, ...args], { cwd: folder })).stdout;
}

async function probeDuring<Result>(label: string, work: Promise<Result>): Promise<Result> {
  const started = performance.now();
  const times: number[] = [];
  const done = work.then(() => true);
  do {
    const sent = performance.now();
    await (await fetch(`${url}/healthz`)).text();
    times.push(performance.now() - sent);
  } while (!(await Promise.race([done, delay(10)])));
  times.sort((a, b) => a - b);
  const at = (share: number): string => `${times[Math.ceil(share * times.length) - 1]?.toFixed(0)} ms`;
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  console.log(`${label}: ${seconds} s; /healthz median ${at(0.5)}, p99 ${at(0.99)}, worst ${at(1)}`);
  return work;
}

try {
  const names = Array.from({ length: LIMITS.bundleBytes / LIMITS.bundleFileBytes }, (_, index) => `part${index}.ts`);
  const line = (_: unknown, index: number): string => `export const row${index} = lookUp("${randomUUID()}");\n`;
  for (const name of names) {
    writeFileSync(join(folder, name), Array.from({ length: 200_000 }, line).join("").slice(0, LIMITS.bundleFileBytes));
  }
  await (await fetch(`${url}/healthz`)).text();
  await probeDuring("Idle", delay(5000));
  const share = (): Promise<string> =>
    constellation("bundle", "share", "general", "--json", "--title", "Benchmark", "--file", ...names);
  const receipts = await probeDuring(`${atOnce} × 50 MiB shared`, Promise.all(Array.from({ length: atOnce }, share)));
  const ids: string[] = receipts.map((receipt) => JSON.parse(receipt).message.id);
  await probeDuring("Fetched", Promise.all(ids.map((id) => constellation("bundle", "get", id, "--out", id))));
  for (const id of ids) await constellation("retract", id);
} finally {
  rmSync(folder, { recursive: true });
}
