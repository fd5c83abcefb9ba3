import { join } from "node:path";
import type { RunEnding } from "../../domain/schemas/runs.js";
import { TRY_LATER } from "../../domain/tasks/broken-tool.js";
import { OutputTail } from "../output-tail.js";
import { describeEnd } from "../processes/run.js";
import { ReportFile } from "./report-file.js";
import type { Driver, RunOrder, Show } from "./run.js";

/** Room for the largest plan. */
export const RESULT_BYTES = 4 * 2 ** 20;

/** The user's own command: its exit code says how it went, and its standard output is the result. */
export function commandDriver(command: string, order: RunOrder, scratch: string, show: Show): Driver {
  const report = new ReportFile(join(scratch, "report.json"));
  const result = new OutputTail(RESULT_BYTES);
  let resultBytes = 0;
  return {
    process: { command, input: order.input, env: { ...order.env, CONSTELLATION_REPORT: report.path } },
    read(stream, chunk) {
      if (stream === "stdout") {
        result.add(chunk);
        resultBytes += chunk.length;
      }
      return show(stream, chunk);
    },
    usage() {
      report.read();
      return { ...report.usage };
    },
    async judge(end) {
      const problem = report.read();
      if (problem) await show("stderr", Buffer.from(`\nNot counted from CONSTELLATION_REPORT: ${problem}.\n`));
      const retryAt = end.exitCode === 0 ? undefined : report.retryAt;
      return {
        outcome: outcomeOf(end.exitCode, retryAt),
        reason: end.exitCode === 0 ? "" : describeEnd(end),
        result: result.text(RESULT_BYTES),
        isCut: resultBytes > RESULT_BYTES,
        retryAt,
        refused: [],
      };
    },
  };
}

function outcomeOf(exitCode: number | null, retryAt: Date | undefined): RunEnding {
  if (exitCode === 0) return "finished";
  if (exitCode === TRY_LATER) return "try_later";
  return retryAt ? "usage_limit" : "failed";
}
