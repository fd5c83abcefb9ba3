import type { JobBounds } from "../../domain/schemas/jobs.js";
import type { ProgramOptions } from "../exec/program-options.js";
import type { CommonOptions } from "../input/options.js";

export interface BoundOptions extends CommonOptions {
  budget?: number;
  maxTokens?: number;
  maxTasks?: number;
  until?: string;
}

/** What `job start` and `job work` both take. */
export interface RunOptions extends CommonOptions, ProgramOptions {
  workers: number;
  once?: boolean;
  detach?: boolean;
  lease?: number;
}

export interface StartOptions extends RunOptions, BoundOptions {
  check: string;
  setup?: string;
  copy?: string[];
  plan?: string;
  approvePlan?: boolean;
  branch?: string;
  channel?: string;
  remote?: string;
  timeout?: number;
  review?: boolean;
  doneWhen?: string;
  protect?: string[];
  allow?: string[];
}

export function boundsOf({ budget, maxTokens, maxTasks, until }: BoundOptions): JobBounds {
  return { budgetUsd: budget, maxTokens, maxTasks, endsAt: until };
}
