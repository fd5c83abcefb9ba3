import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { promisify } from "node:util";
import { LIMITS } from "../../domain/limits.js";
import { figure, median, timeOf } from "../measure.js";
import { CLI, type Rig } from "../rig.js";

/** How long other requests take while a full bundle is shared and fetched. */
export function bundles(rig: Rig): Promise<void> {
  return rig.withServer(async ({ url, env }) => {
    const cwd = mkdtempSync(join(rig.folder, "bundle-"));
    const constellation = async (...args: string[]): Promise<string> =>
      (await promisify(execFile)(process.execPath, [CLI, ...args], { cwd, env })).stdout;
    const names = Array.from({ length: LIMITS.bundleBytes / LIMITS.bundleFileBytes }, (_, index) => `part${index}.ts`);
    const line = (_: unknown, index: number): string => `export const row${index} = lookUp("${randomUUID()}");\n`;
    for (const name of names) {
      writeFileSync(join(cwd, name), Array.from({ length: 200_000 }, line).join("").slice(0, LIMITS.bundleFileBytes));
    }

    await fetch(`${url}/healthz`);
    await probeDuring(url, "Idle", delay(2000));
    const sharing = constellation("bundle", "share", "general", "--json", "--title", "Benchmark", "--file", ...names);
    const { message } = JSON.parse(await probeDuring(url, "Sharing 50 MiB", sharing));
    await probeDuring(url, "Fetching it", constellation("bundle", "get", message.id, "--out", "fetched"));
  });
}

async function probeDuring<Result>(url: string, label: string, work: Promise<Result>): Promise<Result> {
  const times: number[] = [];
  const done = work.then(() => true);
  const ms = await timeOf(async () => {
    do times.push(await timeOf(async () => (await fetch(`${url}/healthz`)).text()));
    while (!(await Promise.race([done, delay(10)])));
  });
  console.log(
    `${label}: ${figure(ms / 1000)} s; /healthz p50 ${figure(median(times))} ms, worst ${figure(Math.max(...times))} ms`,
  );
  return work;
}
