import type { Job } from "../../domain/schemas/jobs.js";
import { count, table } from "./format.js";
import { safeLine } from "./safe-text.js";

const GOAL_SHOWN = 60;

export const goalLine = ({ goal }: Job): string => goal.trim().split("\n", 1)[0] ?? "";

/** Such as "3 of 5 tasks landed, 1 waiting, 1 failed". */
export function jobTally({ tasks }: Job): string {
  const { done, ...others } = tasks;
  const total = Object.values(tasks).reduce((sum, number) => sum + number, 0);
  const rest = Object.entries(others).flatMap(([state, number]) => (number > 0 ? `${number} ${state}` : []));
  return total === 0 ? "no tasks yet" : [`${done} of ${count(total, "task")} landed`, ...rest].join(", ");
}

export function jobHeading(job: Job): string {
  return safeLine(`Job ${job.id} is ${job.state}, on ${job.branch}: ${jobTally(job)}`);
}

export function formatJobState(job: Job): string {
  return `${jobHeading(job)}.${job.reason ? ` ${safeLine(job.reason)}` : ""}`;
}

export function formatJobList(jobs: Job[]): string {
  return table(
    ["ID", "STATE", "BRANCH", "TASKS", "GOAL"],
    jobs.map((job) => [job.id, job.state, job.branch, jobTally(job), [...goalLine(job)].slice(0, GOAL_SHOWN).join("")]),
  );
}
