import { hasJobEnded } from "../../domain/jobs/state.js";
import { dollars } from "../../domain/runs/spending.js";
import type { Job, JobState } from "../../domain/schemas/jobs.js";
import type { Task } from "../../domain/schemas/tasks.js";
import { sumOf } from "../../domain/tasks/states.js";
import type { SignedIn } from "../session/context.js";
import { counted, revealed } from "../ui/format.js";

export const JOB_STATES: Record<JobState, { label: string; color: string; tone?: string }> = {
  planning: { label: "Planning", color: "indigo", tone: "accent" },
  running: { label: "Running", color: "indigo", tone: "accent" },
  waiting: { label: "Waiting", color: "yellow", tone: "warning" },
  paused: { label: "Paused", color: "yellow", tone: "warning" },
  done: { label: "Done", color: "teal", tone: "good" },
  cancelled: { label: "Cancelled", color: "gray" },
};

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export const tokens = (count: number): string => `${COMPACT.format(count)} tokens`;
export const short = (commit: string): string => commit.slice(0, 7);

export function titleOf({ goal }: Job): string {
  return revealed(goal.trim().split("\n", 1)[0]?.slice(0, 200).toWellFormed() ?? "") || "A retracted job";
}

export function taskTitle(task: Pick<Task, "title"> | undefined): string {
  return task ? revealed(task.title) || "A retracted task" : "The plan";
}

/** Whether the person may decide for the job. An admin may also pause and end it. */
export function isOfCrew({ me }: SignedIn, { author, allowed }: Job): boolean {
  return author.id === me.id || allowed.includes(me.name);
}

/** The server gives a reason for a job that could go on only if no runner is at work on it. */
export function lacksRunner({ state, reason }: Job): boolean {
  return (state === "planning" || state === "running") && reason !== null;
}

/** Where it stands, without the commands that the server's reason names. */
export function standing(job: Job): string {
  const { state, reason, tasks } = job;
  if (hasJobEnded(job)) return reason ?? (state === "done" ? "The last check passed." : "It was cancelled.");
  if (state === "waiting") return "All that is left waits on a person.";
  if (lacksRunner(job)) return "No machine is at work on it.";
  if (reason)
    return reason.replace(/(?:, then| To go on| For more rounds): constellation .*/s, "").replace(/\.?$/, ".");
  if (state === "planning") return "Its plan is being written.";
  const doing = [
    [tasks.claimed, "being worked on"],
    [tasks.landing, "landing"],
    [tasks.waiting + tasks.failed, "waiting on a person"],
    [tasks.open + tasks.blocked, "to come"],
  ].flatMap(([count, words]) => (count ? `${count.toLocaleString()} ${words}` : []));
  return doing.length > 0 ? `${doing.join(", ")}.` : "It is being checked for the last time.";
}

export function progressOf({ tasks }: Job): string {
  return `${tasks.done.toLocaleString()} of ${counted(sumOf(tasks), "task")} done`;
}

/** No cost at all never reads as 0. */
export function costOf({ costUsd, runsWithoutCost, tokens: spent }: Job): string {
  if (costUsd !== null) return dollars(costUsd);
  return spent > 0 ? tokens(spent) : runsWithoutCost > 0 ? "Not reported" : "Nothing yet";
}

/** A task's reason, with titles in place of ids. */
export function reasonWithTitles({ reason }: Task, known: ReadonlyMap<string, Task>): string {
  return revealed(reason ?? "")
    .replace(/ (?:on approval|to question) \w{12}(?:, which \S+ asked(?: for)?)?/, "")
    .replace(/\b[0-9a-z]{12}\b/g, (id) => (known.has(id) ? `“${taskTitle(known.get(id))}”` : id));
}
