import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "vite";

// Vite would take a test run's NODE_ENV to mean a development build.
process.env.NODE_ENV = "production";

await build({
  root: "web",
  configFile: false,
  logLevel: "warn",
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    // The content security policy allows no data: URL.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1200,
    reportCompressedSize: false,
    // Libraries say "use client" for servers that render React, and this one does not.
    rolldownOptions: { checks: { pluginTimings: false, moduleLevelDirective: false } },
  },
});

for (const name of readdirSync("dist/web/assets")) {
  const path = `dist/web/assets/${name}`;
  writeFileSync(`${path}.gz`, gzipSync(readFileSync(path)));
}
