import { ConstellationError } from "../../domain/errors.js";
import { findRun, type RunRow } from "../../store/runs/runs.js";
import type { Scope } from "../operation.js";

/** A hidden run gets the answer of a missing one. */
export async function accessRun({ tx, actor }: Scope, id: string): Promise<RunRow> {
  const run = await findRun(tx, actor, id);
  if (run) return run;
  throw new ConstellationError("not_found", "No run has this id. A task lists its runs.");
}

/** It needs no claim: a run outlives its own `done`, and what it spent counts even if its task was taken away. */
export async function accessOwnRun(scope: Scope, id: string): Promise<RunRow> {
  const run = await accessRun(scope, id);
  if (run.recorderId === scope.actor.id) return run;
  throw new ConstellationError("forbidden", "Only whoever started a run can add to its record.");
}
