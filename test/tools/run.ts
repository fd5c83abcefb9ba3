// `npm run test:tools`: installs the makers' own coding tools, then tests them where they can reach only this run's servers.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findPostgres, findTemporal } from "../../stack/index.js";
import { disposableStack } from "../support/programs.js";
import { CODING_TOOLS, TOOLS_DIR } from "./coding-tools.js";

if (process.platform !== "linux") throw new Error("These tests need Linux, for its network namespaces.");
const home = mkdtempSync(join(tmpdir(), "constellation-tools-"));
process.once("exit", () => rmSync(home, { recursive: true, force: true }));

// All that needs the network comes first, and none of it runs a tool's code.
const tools = Object.values(CODING_TOOLS);
const packages = tools.map(({ npm }) => npm);
execFileSync("npm", ["install", "--prefix", TOOLS_DIR, "--ignore-scripts", "--no-audit", "--no-fund", ...packages], {
  stdio: "inherit",
});
await findPostgres(disposableStack(home));
await findTemporal(disposableStack(home));
const bin = join(home, "bin");
mkdirSync(bin);
symlinkSync(process.execPath, join(bin, "node"));
for (const { command, program } of tools) symlinkSync(join(TOOLS_DIR, "node_modules", program), join(bin, command));

// With process ids of its own too, nothing that a tool starts outlives the run.
const asUser = process.getuid() === 0 ? [] : ["--map-current-user", "--keep-caps"];
const isolated = [...asUser, "--net", "--pid", "--fork", "--kill-child", "--mount-proc"];
const vitest = ["node_modules/.bin/vitest", "run", "--config", "test/tools/vitest.config.ts", ...process.argv.slice(2)];
const { status, error } = spawnSync(
  "unshare",
  [...isolated, "sh", "-c", 'ip link set lo up && "$@"', "sh", ...vitest],
  {
    env: {
      HOME: home,
      PATH: `${bin}:/usr/bin:/bin:/usr/sbin:/sbin`,
      TMPDIR: tmpdir(),
      RECORD_STREAMS: process.env.RECORD_STREAMS,
    },
    stdio: "inherit",
  },
);
if (error) throw error;
process.exitCode = status ?? 1;
