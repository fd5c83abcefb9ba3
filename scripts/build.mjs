import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { bundleWorkflowCode, DefaultLogger } from "@temporalio/worker";
import { buildCli } from "./build-cli.mjs";

rmSync("dist", { recursive: true, force: true });

// The web page, beside the other steps.
const pageBuilt = once(spawn(process.execPath, ["scripts/build-web.mjs"], { stdio: "inherit" }), "exit");

// The two library exports, with their types.
execFileSync("node_modules/.bin/tsc", ["--noCheck", "--project", "tsconfig.build.json"], { stdio: "inherit" });

await buildCli();

// Done here so that a worker does not spend seconds on it at every start.
const { code } = await bundleWorkflowCode({
  workflowsPath: `${process.cwd()}/workflows/index.ts`,
  logger: new DefaultLogger("ERROR"),
});
writeFileSync("dist/workflow-bundle.js", code);

const [pageStatus] = await pageBuilt;
if (pageStatus !== 0) process.exit(1);
