import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { build } from "esbuild";
import type { Plugin } from "vitest/config";

const FOLDERS: string[] = JSON.parse(readFileSync("tsconfig.json", "utf8")).include;
const COMPILED = resolve(".compiled");

export async function compileSource() {
  const entryPoints = FOLDERS.map((folder) => `${folder}/**/*.ts`);
  // Only the JSON is bundled.
  const alone = { bundle: true, external: ["*.js"], packages: "external" } as const;
  await build({ ...alone, entryPoints, outdir: COMPILED, format: "esm", target: "node20", sourcemap: true });
}

/** Has Node load the source itself, which takes seconds less than through Vite, and runs a tenth faster. */
export const compiledSource: Plugin = {
  name: "compiled-source",
  enforce: "pre",
  resolveId(specifier, importer) {
    if (!importer || !/^\..*\.js$/.test(specifier)) return;
    const path = relative(".", resolve(dirname(importer), specifier));
    const isSource = FOLDERS.includes(path.split(sep)[0]) && existsSync(path.replace(/js$/, "ts"));
    if (isSource) return join(COMPILED, path);
  },
};
