import { createReadStream } from "node:fs";
import { LIMITS } from "../../domain/limits.js";
import { parsePlan } from "../../domain/plans/index.js";
import { readText } from "../../domain/read-text.js";
import type { Plan } from "../../domain/schemas/plans.js";
import { CliError } from "../failures/errors.js";

/** The plan in a file, or with "-" on standard input. */
export async function readPlan(path: string): Promise<Required<Plan>> {
  const input = path === "-" ? process.stdin : createReadStream(path);
  const text = await readText(input, "The plan", { maxBytes: LIMITS.planBytes, mayBeBundle: false }).catch(
    (error: NodeJS.ErrnoException) => {
      throw error.syscall ? new CliError("not_found", `Cannot read the plan: ${error.message}.`) : error;
    },
  );
  return parsePlan(text);
}
