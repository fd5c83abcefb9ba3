// dist/app/ is the whole program, as ES modules. dist/bin/ is CommonJS: the entry, and the quick commands that
// bin/entry.cts explains. A process loads one or the other, and so holds one copy of each class.
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { build } from "esbuild";

const quickBundles = JSON.parse(readFileSync("bin/quick/commands.json", "utf8"));

/** Bundled into the CLI, because resolving packages is most of a short command's time. */
const INLINED_PACKAGES = [
  ...["commander", "eventsource-parser", "fastest-levenshtein"],
  ...["proper-lockfile", "graceful-fs", "retry", "signal-exit"],
  // A CommonJS bundle cannot take the default export of an ES module that it requires.
  ...["p-limit", "yocto-queue"],
];

/** @type {import("esbuild").Plugin} */
const leaveOtherPackagesOut = {
  name: "leave-other-packages-out",
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, ({ path }) =>
      INLINED_PACKAGES.includes(path) ? undefined : { path, external: true },
    );
  },
};

/**
 * Commander loads child_process at once, for subcommands that are programs of their own. Ours are not.
 * @type {import("esbuild").Plugin}
 */
const deferChildProcess = {
  name: "defer-child-process",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      importer.includes("node_modules/commander/") ? { path, namespace: "deferred" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "deferred" }, () => ({
      contents: 'exports.spawn = (...args) => require("node:child_process").spawn(...args);',
    }));
  },
};

/** @type {import("esbuild").BuildOptions} */
const FOR_NODE = { platform: "node", target: "node20", logLevel: "warning" };
const BUNDLED = { ...FOR_NODE, bundle: true, plugins: [deferChildProcess, leaveOtherPackagesOut] };

/** @returns {Promise<void>} */
export async function buildCli() {
  await Promise.all([
    build({
      ...BUNDLED,
      entryPoints: {
        constellation: "./bin/constellation.ts",
        "bundle-thread": "./api/bundles/thread.ts",
        "log-thread": "./domain/runs/log-pieces.ts",
        "process-guard": "./runner/processes/guard-main.ts",
      },
      outdir: "dist/app",
      splitting: true,
      format: "esm",
      // Commander is CommonJS, and requires Node's own modules.
      banner: { js: "const require = process.getBuiltinModule;" },
    }),
    build({
      ...BUNDLED,
      entryPoints: ["./bin/quick/*.ts"],
      outdir: "dist/bin/quick",
      format: "cjs",
      minify: true,
      // The entry calls this function. The source is ES modules, which are strict.
      banner: { js: '(function (require, resolveImport) { "use strict";' },
      footer: { js: "})" },
      // `import()` would start the loader that these bundles are there to avoid.
      supported: { "dynamic-import": false },
      define: { "import.meta.resolve": "resolveImport" },
      logOverride: { "empty-import-meta": "error" },
    }),
    build({ ...FOR_NODE, bundle: true, entryPoints: ["./bin/entry.cts"], outfile: "dist/bin/constellation.js" }),
  ]);
  for (const name of Object.keys(quickBundles)) writeCodeCache(`dist/bin/quick/${name}.js`);
  writeFileSync("dist/bin/package.json", '{ "type": "commonjs" }\n');
  chmodSync("dist/bin/constellation.js", 0o755);
}

/**
 * @param {string} path
 * @returns {void}
 */
function writeCodeCache(path) {
  // Compiles every function now. The flag is put back first, since V8 accepts a cache only under the same flags.
  setFlagsFromString("--no-lazy");
  const script = new Script(readFileSync(path, "utf8"));
  setFlagsFromString("--lazy");
  writeFileSync(`${path}.cache`, script.createCachedData());
}
