import { expect, inject, onTestFinished } from "vitest";
import type { Machine } from "./cli.js";

/** Settings that point `up` at the programs that the tests use, so that it installs none. */
export function programSettings() {
  const { postgresBinDir, temporalBin } = inject("stack");
  return { CONSTELLATION_POSTGRES_BIN: postgresBinDir, CONSTELLATION_TEMPORAL_BIN: temporalBin };
}

/** Runs `constellation up` on a free port until the test ends, and resolves once it says that it is running. */
export async function startUp(machine: Machine, env: Record<string, string> = {}) {
  const running = machine.start(["up"], { env: { ...programSettings(), CONSTELLATION_PORT: "0", ...env } });
  onTestFinished(async () => {
    running.child.kill();
    await running.done;
  });
  const { output, child } = running;
  await expect.poll(() => output.stdout.includes("Next") || child.exitCode !== null, { timeout: 120_000 }).toBe(true);
  expect(child.exitCode, output.stderr).toBeNull();
  return { ...running, url: output.stdout.match(/http:\S+/)[0] };
}
