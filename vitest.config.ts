import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // Generous on purpose: a limit only ends a hang, and no test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
