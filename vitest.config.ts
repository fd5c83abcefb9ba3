import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { compiledSource, compileSource } from "./test/support/compiled-source.js";
import { SlowFirst } from "./test/support/slow-first.js";

const NEED_NO_SERVERS = ["test/{domain,git,gateway,stack}/**/*.test.ts"];

// It takes minutes and needs the npm registry, so it is left to CI.
const INSTALLS = ["test/package/install.test.ts"];

await compileSource();

export default defineConfig({
  plugins: [compiledSource],
  test: {
    server: { deps: { external: [/\/\.compiled\//] } },
    // Generous on purpose: a limit only ends a hang, and no test measures speed.
    testTimeout: 300_000,
    hookTimeout: 120_000,
    env: {
      // With this set, Node reads every root certificate as it starts, which doubles the time of a short command.
      NODE_EXTRA_CA_CERTS: "",
      INSTALL_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS ?? "",
      // To start a program, Linux copies the page tables of the process. Huge pages make that three times as quick.
      GLIBC_TUNABLES: "glibc.malloc.hugetlb=1",
    },
    // A server in a test makes much short-lived garbage.
    execArgv: ["--min-semi-space-size=16", "--max-semi-space-size=64"],
    expect: { poll: { timeout: 60_000, interval: 100 } },
    // Many tests wait on timers and other processes. More than 8 files at once could use up Postgres's connections.
    maxWorkers: Math.min(2 * availableParallelism(), 8),
    sequence: { sequencer: SlowFirst },
    // Loading the server's packages takes seconds, so a process keeps its modules from one file to the next.
    isolate: false,
    projects: [
      { extends: true, test: { name: "alone", include: NEED_NO_SERVERS } },
      {
        extends: true,
        test: {
          name: "servers",
          include: ["test/**/*.test.ts"],
          exclude: [...NEED_NO_SERVERS, ...(process.env.CHECK_INSTALLS ? [] : INSTALLS)],
          globalSetup: "test/support/global-setup.ts",
          setupFiles: "test/support/file-setup.ts",
        },
      },
    ],
  },
});
