import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { CHECKOUT } from "./support.js";

/** Dependencies that no import names, and why they are there. */
const NOT_IMPORTED = {
  "@temporalio/testing": "fetches Temporal, in a process of its own",
  "light-my-request": "holds Fastify's own dependency at a version that supports Node 20",
};

async function bundle(entryPoints: string[]) {
  const { metafile } = await build({
    absWorkingDir: CHECKOUT,
    entryPoints,
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    metafile: true,
    write: false,
    outdir: "unused",
  });
  return metafile;
}

async function packagesImportedAtRunTime() {
  const libraries = ["client/index.ts", "gateway/index.ts"];
  const metafile = await bundle(["bin/constellation.ts", "api/bundles/thread.ts", "workflows/index.ts", ...libraries]);
  const paths = Object.values(metafile.outputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  return new Set(paths.filter((path) => !isBuiltin(path)).map((path) => path.match(/^(@[^/]+\/)?[^/]+/)?.[0]));
}

test("the dependencies are exactly what runtime code imports", async () => {
  const needed = Object.keys(manifest.dependencies).filter((name) => !(name in NOT_IMPORTED));
  expect([...(await packagesImportedAtRunTime())].sort()).toEqual(needed.sort());
});

test("the quick bundles hold no code of the server's", async () => {
  const { inputs } = await bundle(["bin/quick/*.ts"]);
  expect(new Set(Object.keys(inputs).map((path) => path.split("/")[0]))).toEqual(
    new Set(["bin", "cli", "client", "coding-tools", "domain", "git", "home", "network", "package.json", "runner"]),
  );
});

test("the lockfile names no registry", () => {
  expect(readFileSync(join(CHECKOUT, "package-lock.json"), "utf8")).not.toContain('"resolved"');
});
