import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SEARCH_ATTRIBUTES } from "../../domain/jobs.js";
import { findTemporal, startPostgres, startTemporal } from "../../stack/index.js";
import { PROGRAMS_DIR } from "./programs.js";

/** One Postgres and one Temporal for the whole run. Each test file gets a database and a task queue of its own. */
export default async function setUp({ provide }) {
  execFileSync(process.execPath, ["scripts/ensure-built.mjs"], { stdio: "inherit" });
  const home = mkdtempSync(join(tmpdir(), "constellation-test-"));
  const options = { home, programsDir: PROGRAMS_DIR, report: console.error, confirm: async () => false };
  const postgres = await startPostgres(options);
  const temporal = await startTemporal({ ...options, searchAttributes: Object.values(SEARCH_ATTRIBUTES) }).catch(
    async (error) => {
      await postgres.stop();
      throw error;
    },
  );
  // An interrupted run skips the teardown, and the servers would outlive it.
  const abandon = () => {
    for (const { pid } of [postgres, temporal]) process.kill(pid, "SIGINT");
  };
  process.once("exit", abandon);
  provide("stack", {
    postgresUrl: postgres.url,
    postgresBinDir: postgres.binDir,
    temporalAddress: temporal.address,
    temporalUiUrl: temporal.uiUrl,
    temporalBin: await findTemporal(options),
  });
  return async () => {
    process.off("exit", abandon);
    await Promise.all([postgres.stop(), temporal.stop()]);
    rmSync(home, { recursive: true, force: true });
  };
}
