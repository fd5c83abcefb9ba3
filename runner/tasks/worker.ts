import type { Task } from "../../domain/schemas/tasks.js";
import type { Runner, RunnerOptions } from "../runner.js";

export interface WorkOptions extends RunnerOptions {
  channel?: string;
  /** In seconds. */
  lease: number;
  /** Gets each task as it is after a run. */
  onResult(task: Task): Promise<void>;
}

export type Worker = Runner<WorkOptions>;

export function say({ log }: Worker, { id }: Task, text: string): void {
  log.note(`Task ${id}: ${text}`);
}
