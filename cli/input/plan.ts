import { createReadStream } from "node:fs";
import { LIMITS } from "../../domain/limits.js";
import { parsePlan } from "../../domain/plans/index.js";
import type { Plan } from "../../domain/schemas/plans.js";
import { UsageError } from "../failures/errors.js";

/** The plan in a file, or with "-" on standard input. */
export async function readPlan(path: string): Promise<Required<Plan>> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
      chunks.push(chunk);
      bytes += chunk.length;
      // The parser refuses it.
      if (bytes > LIMITS.planBytes) break;
    }
  } catch (error) {
    throw new UsageError(`Cannot read the plan: ${(error as Error).message}.`);
  }
  return parsePlan(Buffer.concat(chunks).toString());
}
