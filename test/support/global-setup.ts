import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { findTemporal, startPostgres, startTemporal } from "../../stack/index.js";
import { disposableStack } from "./programs.js";

const migrate = (DATABASE_URL: string) =>
  promisify(execFile)(process.execPath, ["dist/bin/constellation.js", "migrate"], { env: { DATABASE_URL } });

/** One Postgres and one Temporal for the whole run. Each test file gets a database and a task queue of its own. */
export default async function setUp({ provide }) {
  execFileSync(process.execPath, ["scripts/ensure-built.mjs"], { stdio: "inherit" });
  const home = mkdtempSync(join(tmpdir(), "constellation-test-"));
  const options = { ...disposableStack(home), report: console.error };
  const postgres = await startPostgres(options);
  const temporal = await migrate(postgres.url)
    .then(() => startTemporal(options))
    .catch(async (error) => {
      await postgres.stop();
      throw error;
    });
  // An interrupted run skips the teardown, and the servers would outlive it.
  const abandon = () => {
    for (const { pid } of [postgres, temporal]) process.kill(pid, "SIGINT");
  };
  process.once("exit", abandon);
  provide("stack", {
    postgresUrl: Object.assign(new URL(postgres.url), { pathname: "postgres" }).href,
    /** A migrated database to copy. Postgres copies none that has a connection. */
    template: new URL(postgres.url).pathname.slice(1),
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
