import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { bundleWorkflowCode, DefaultLogger } from "@temporalio/worker";
import { build } from "esbuild";

/** Bundled into the CLI, because resolving packages is most of a short command's time. */
const INLINED_PACKAGES = /^(commander|eventsource-parser|fastest-levenshtein)$/;

/** @type {import("esbuild").Plugin} */
const leaveOtherPackagesOut = {
  name: "leave-other-packages-out",
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, ({ path }) =>
      INLINED_PACKAGES.test(path) ? undefined : { path, external: true },
    );
  },
};

rmSync("dist", { recursive: true, force: true });

// The web page, beside the other steps.
const pageBuilt = once(spawn(process.execPath, ["scripts/build-web.mjs"], { stdio: "inherit" }), "exit");

// The two library exports, with their types.
execFileSync("node_modules/.bin/tsc", ["--noCheck", "--project", "tsconfig.build.json"], { stdio: "inherit" });

await build({
  entryPoints: { constellation: "./bin/constellation.ts", "bundle-thread": "./api/bundles/thread.ts" },
  outdir: "dist/bin",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  plugins: [leaveOtherPackagesOut],
  // Commander is CommonJS, and requires Node's own modules.
  banner: { js: "const require = process.getBuiltinModule;" },
  logLevel: "warning",
});

// Done here so that a worker does not spend seconds on it at every start.
const { code } = await bundleWorkflowCode({
  workflowsPath: `${process.cwd()}/workflows/index.ts`,
  logger: new DefaultLogger("ERROR"),
});
writeFileSync("dist/workflow-bundle.js", code);

const [pageStatus] = await pageBuilt;
if (pageStatus !== 0) process.exit(1);
