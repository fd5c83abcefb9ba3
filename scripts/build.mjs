import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { buildCli } from "./build-cli.mjs";
import { fingerprintOf } from "./fingerprint.mjs";

/** The slow parts of dist/, each with the folders whose code is in it. A part is kept while those are unchanged. */
const SLOW_PARTS = { web: ["web", "client", "domain"], "workflow-bundle.js": ["workflows", "domain"] };
const STAMPS = "dist/.parts-built-from";

const before = existsSync(STAMPS) ? JSON.parse(readFileSync(STAMPS, "utf8")) : {};
const stamps = Object.fromEntries(Object.entries(SLOW_PARTS).map(([part, folders]) => [part, fingerprintOf(folders)]));
mkdirSync("dist", { recursive: true });
for (const name of readdirSync("dist")) {
  if (!(name in stamps) || stamps[name] !== before[name]) rmSync(`dist/${name}`, { recursive: true });
}

// The web page, beside the other steps.
const pageBuilt = existsSync("dist/web")
  ? [0]
  : once(spawn(process.execPath, ["scripts/build-web.mjs"], { stdio: "inherit" }), "exit");

// The two library exports, with their types.
execFileSync("node_modules/.bin/tsc", ["--noCheck", "--project", "tsconfig.build.json"], { stdio: "inherit" });

// The client is checked against the operations, and loads none of them.
for (const folder of ["operations", "store"]) rmSync(`dist/${folder}`, { recursive: true });

await buildCli();

// Done here so that a worker does not spend seconds on it at every start.
if (!existsSync("dist/workflow-bundle.js")) {
  const { bundleWorkflowCode, DefaultLogger } = await import("@temporalio/worker");
  const { code } = await bundleWorkflowCode({
    workflowsPath: `${process.cwd()}/workflows/index.ts`,
    logger: new DefaultLogger("ERROR"),
  });
  writeFileSync("dist/workflow-bundle.js", code);
}

const [pageStatus] = await pageBuilt;
if (pageStatus !== 0) process.exit(1);
writeFileSync(STAMPS, JSON.stringify(stamps));
