import { inject, onTestFinished, vi } from "vitest";
import { Machine } from "../support/cli.js";

/** Leaves out the settings of whoever runs the tests. */
export const UNSET = { DATABASE_URL: "", TEMPORAL_ADDRESS: "", GATEWAY_BASE_URL: "", GATEWAY_API_KEY: "" };

/** A machine that can run `up`, with the programs that the tests found. */
export function serverMachine(env = {}) {
  const { postgresBinDir, temporalBin } = inject("stack");
  return new Machine({
    ...UNSET,
    CONSTELLATION_POSTGRES_BIN: postgresBinDir,
    CONSTELLATION_TEMPORAL_BIN: temporalBin,
    CONSTELLATION_PORT: "0",
    CONSTELLATION_WEBHOOK_ALLOW: "127.0.0.1/32",
    ...env,
  });
}

export async function up(machine: Machine) {
  const { child, output, done } = machine.start(["up", "--json"]);
  const stop = () => {
    child.kill();
    return done;
  };
  onTestFinished(async () => void (await stop()));
  await vi.waitUntil(() => output.stdout.endsWith("\n") || child.exitCode !== null, { timeout: 120_000 });
  if (child.exitCode !== null) throw new Error(output.stderr);
  return { url: JSON.parse(output.stdout).url as string, stop };
}
