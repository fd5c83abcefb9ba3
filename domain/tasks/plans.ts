import { ConstellationError } from "../errors.js";
import type { Plan } from "../schemas/plans.js";
import { findCycle } from "./cycles.js";

/** Refuses a plan that could never be finished, or that has more than `room` tasks. */
export function checkPlan({ tasks }: Plan, room: number = Infinity): void {
  if (tasks.length > room) {
    throw new ConstellationError(
      "too_large",
      `The plan has ${tasks.length} tasks, and the job has room for ${room}. Use fewer, or a person raises --max-tasks.`,
    );
  }
  const waitsFor = (index: number): number[] => {
    const { after = [] } = tasks[index] ?? {};
    return after === "all" ? Array.from({ length: index }, (_, earlier) => earlier) : after;
  };
  const astray = tasks.findIndex((_, index) => waitsFor(index).some((needed) => needed >= tasks.length));
  if (astray >= 0)
    throw new ConstellationError("invalid_request", `Task ${astray + 1} of the plan comes after one that it lacks.`);
  const cycle = findCycle(tasks.keys(), waitsFor);
  if (!cycle) return;
  const round = [...cycle, ...cycle.slice(0, 1)].map((index) => index + 1).join(" after ");
  throw new ConstellationError("invalid_request", `The plan has a cycle: task ${round}.`);
}

/** Each task that comes after all starts a stage, and waits for the tasks of the stages before it. */
export function stagesOf({ tasks }: Plan): number[] {
  let stage = 0;
  return tasks.map(({ after }) => (after === "all" ? ++stage : stage));
}

export interface PlanPlace {
  planId: string | null;
  stage: number;
}

/**
 * A task that a run adds is part of that run's work, so what comes after all of the plan waits for it too. It goes no
 * earlier than its own dependencies, and stays out if one is in another plan: either could close a cycle.
 */
export function placeOfAdded(adder: PlanPlace | undefined, dependencies: PlanPlace[]): PlanPlace {
  if (!adder || dependencies.some(({ planId }) => planId !== adder.planId)) return { planId: null, stage: 0 };
  return { planId: adder.planId, stage: Math.max(adder.stage, ...dependencies.map(({ stage }) => stage)) };
}
