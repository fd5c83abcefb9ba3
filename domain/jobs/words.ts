import { fence, oneLine } from "../digest/text.js";
import { LIMITS } from "../limits.js";
import type { Job } from "../schemas/jobs.js";
import type { HeadReport, SendBack } from "../schemas/runners.js";
import type { Task } from "../schemas/tasks.js";
import { sumOf } from "../tasks/states.js";
import { count, duration } from "../wording.js";

// What the server writes for a job, in Markdown. Others' text stands in code spans and fences, so that it stays text.

const ROOM_BYTES = LIMITS.textBytes - 4096;
const QUOTED_CHARACTERS = 12_000;
const DELETED_NAMED = 50;

function span(text: string): string {
  const line = oneLine(text);
  const mark = "`".repeat(Math.max(0, ...Array.from(line.matchAll(/`+/g), ([run]) => run.length)) + 1);
  return mark.length > 1 ? `${mark} ${line} ${mark}` : `${mark}${line || " "}${mark}`;
}

const short = (commit: string): string => commit.slice(0, 10);
const quoted = (text: string | undefined): string =>
  text ? `\n\n${fence(text.slice(-QUOTED_CHARACTERS).toWellFormed())}` : "";

export interface ReportFacts {
  job: Job;
  /** With the one that plans it, if that is not done. */
  tasks: Task[];
  deleted: string[];
  spending: string;
}

/** It fits in one message, and in a pull request's body. */
export function wordReport({ job, tasks, deleted, spending }: ReportFacts): string {
  const ms = (job.endedAt ? Date.parse(job.endedAt) : Date.now()) - Date.parse(job.createdAt);
  const flaky = job.flakyChecks > 0 ? ` (${job.flakyChecks} flaky)` : "";
  const title = (task: Task): string => (task.id === job.id ? "The plan" : span(task.title));
  const undone = tasks.filter(({ state }) => state !== "done");
  const more = deleted.length > DELETED_NAMED ? [`- and ${deleted.length - DELETED_NAMED} more`] : [];
  const lines = [
    `Job ${job.id} is ${job.state}: ${job.tasks.done} of ${count(sumOf(job.tasks), "task")} done.`,
    ...(job.reason ? ["", job.reason] : []),
    "",
    `- Goal: ${span(job.goal.trim().split("\n", 1)[0]?.slice(0, 200).toWellFormed() ?? "")}`,
    `- Branch: ${span(job.branch)} at ${short(job.head)}, from ${short(job.base)}`,
    `- Check: ${span(job.check.slice(0, 1000).toWellFormed())}, run ${count(job.checks, "time")}${flaky}`,
    `- Time: ${duration(ms)}; ${spending}`,
    ...section(
      "Not done",
      undone.map((task) => `- ${title(task)} (${task.id}) is ${task.state}. ${task.reason ?? ""}`.trim()),
    ),
    ...section("Deleted files", [...deleted.slice(0, DELETED_NAMED).map((path) => `- ${span(path)}`), ...more]),
    ...section(
      "Done",
      tasks.flatMap((task) =>
        task.state === "done" ? `- ${task.commit ? short(task.commit) : "No change:"} ${title(task)}` : [],
      ),
    ),
  ];
  let bytes = 0;
  const fitting = lines.filter((line) => {
    bytes += new TextEncoder().encode(line).length + 1;
    return bytes <= ROOM_BYTES;
  });
  if (fitting.length < lines.length) fitting.push("", `For the rest: constellation task list --job ${job.id}`);
  return fitting.join("\n");
}

function section(heading: string, items: string[]): string[] {
  return items.length > 0 ? ["", `**${heading}**`, "", ...items] : [];
}

// The title comes first, since a digest or a phone shows only the start of a question.

export function wordAskFirst(author: string, title: string, commit: string, concerns: string[]): string {
  const listed = fence(concerns.map(oneLine).join("\n").slice(0, QUOTED_CHARACTERS).toWellFormed());
  return `@${author} may ${span(title)} land? Its commit ${short(commit)} has not been checked or pushed.\n\n${listed}`;
}

export function wordUnchanged(author: string, title: string, output: string | undefined): string {
  return `@${author} ${span(title)} is not done, since its run changed nothing. Reply to have it run again, or cancel it.${quoted(output)}`;
}

export function wordPlanApproval(author: string, jobId: string, titles: string[]): string {
  const listed = titles.map((title, index) => `${index + 1}. ${oneLine(title)}`).join("\n");
  const start = listed.slice(0, QUOTED_CHARACTERS).toWellFormed();
  return (
    `@${author} may the job go ahead with this plan of ${count(titles.length, "task")}? A denial has it planned again.\n\n` +
    `${fence(start)}\n\nTo read it in full: constellation task list --job ${jobId}`
  );
}

export function wordSendBack({ cause, text }: Pick<SendBack, "cause" | "text">): string {
  const lead = {
    conflict: "Sent back: this change conflicts with what has landed since.",
    check: "Sent back: the check fails with this change.",
    lost: "Sent back: no machine at work on the job has this change, so it must be made again.",
  }[cause];
  return lead + quoted(text);
}

export function wordHeadReport({ outcome, head, text }: Pick<HeadReport, "outcome" | "head" | "text">): string {
  const lead = {
    passed: `The last check passed on ${short(head)}.`,
    last_check: `The last check failed on ${short(head)}, in a fresh worktree.`,
    done_when: `Every task is done, but the command that says when the job is done fails on ${short(head)}.`,
    machine: `The check fails on ${short(head)}, which passed it before.`,
    branch: "A commit that someone made on the job's branch cannot be landed.",
  }[outcome];
  return lead + quoted(text);
}

export function wordRefusedTasks(by: string, texts: string[]): string {
  return `${by} could not add ${count(texts.length, "task")}, since the job is at its bound.${quoted(texts.join("\n\n"))}`;
}

export function wordBuiltOn(author: string, ids: string[]): string {
  const named = `${ids.slice(0, LIMITS.taskDependencies).join(", ")}${ids.length > LIMITS.taskDependencies ? " and more" : ""}`;
  return `@${author} this task runs again on the newest commit. These have landed and built on it, and stay as they are: ${named}.`;
}

export function wordRevert({ id, title }: Pick<Task, "id" | "title">, commit: string): string {
  return `Revert "${title}"\n\nUndo commit ${commit}, of task ${id}, and keep everything that has landed since.`;
}
