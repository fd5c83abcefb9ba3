import { LocalError } from "../domain/local-error.js";
import type { RunEnding } from "../domain/schemas/runs.js";
import type { RunFacts } from "../domain/tasks/broken-tool.js";
import { fingerprintOf } from "../git/fingerprint.js";
import { requireFolder } from "./processes/run.js";
import type { Runner, RunnerOptions } from "./runner.js";
import { performRun, type RunOrder, type RunResult } from "./runs/perform.js";

const TOOL_AT_FAULT: RunEnding[] = ["signed_out", "usage_limit", "try_later"];

/** One run in the runner's own folder, with what the rule for broken tools needs to know of it. Throws if that folder is gone. */
export async function runInPlace(
  { folder, env, log, options }: Runner<RunnerOptions>,
  order: Pick<RunOrder, "role" | "input" | "env" | "signal" | "echo" | "record">,
): Promise<{ run: RunResult; facts: Omit<RunFacts, "taskId"> }> {
  const fingerprint = async (): Promise<string> =>
    options.once ? "" : fingerprintOf(folder, order.signal).catch(() => "");
  const before = await fingerprint();
  const run = await performRun({
    ...order,
    env: { ...env, ...order.env },
    program: options.program,
    timeoutSeconds: options.timeout,
    folder,
    log,
  }).catch(asNotStarted);
  const { outcome, exitCode, durationMs, retryAt } = run;
  const succeeded = outcome === "finished";
  if (!succeeded) requireFolder(folder);
  return {
    run,
    facts: {
      succeeded,
      exitCode,
      durationMs,
      timedOut: outcome === "timed_out",
      changed: !succeeded && (await fingerprint()) !== before,
      toolAtFault: TOOL_AT_FAULT.includes(outcome),
      retryAt: retryAt?.getTime(),
    },
  };
}

function asNotStarted(error: unknown): RunResult {
  if (!(error instanceof LocalError) || error.code !== "cannot_start") throw error;
  const nothing = { result: "", isCut: false, tail: "", refused: [], exitCode: null, durationMs: 0, usage: {} };
  return { ...nothing, outcome: "try_later", reason: error.message };
}
