import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/tools/*.check.ts"],
    fileParallelism: false,
    globalSetup: "test/support/global-setup.ts",
    setupFiles: "test/support/file-setup.ts",
    testTimeout: 240_000,
    hookTimeout: 120_000,
    reporters: "verbose",
  },
});
