import { LIMITS } from "../limits.js";
import type { JobState, PauseCause } from "../schemas/jobs.js";
import { NOT_ENDED, sumOf, type TaskCounts, type TaskState } from "../tasks/states.js";

/** What a job's state follows from. Only an end and a pause by a person or a runner are stored. */
export interface JobFacts {
  id: string;
  ending: { state: "done" | "cancelled"; by: string | null } | null;
  pause: { cause: PauseCause; by?: string } | null;
  /** Of the task that writes its plan. */
  planState: TaskState;
  tasks: TaskCounts;
  isPastDeadline: boolean;
  budgetUsd: number | null;
  costUsd: number | null;
  maxTokens: number | null;
  tokens: number;
  maxTasks: number;
  /** A runner's lease is running. */
  hasRunner: boolean;
}

export interface JobStatus {
  state: JobState;
  pausedFor: PauseCause | null;
  /** How many tasks may be given to workers now. */
  free: number;
  /** What there is to do for the runner that lands. */
  next: "land" | "end" | null;
}

/** With these the check proves nothing, or the branch cannot follow. */
const STOP_LANDING: PauseCause[] = ["machine", "branch"];

export function statusOf(job: JobFacts): JobStatus {
  const { ending, planState, tasks } = job;
  const ended = ending?.state ?? (planState === "cancelled" ? planState : undefined);
  if (ended) return { state: ended, pausedFor: null, free: 0, next: null };

  const isPlanned = planState === "done";
  const open = isPlanned ? tasks.open : Number(planState === "open");
  const held = tasks.claimed + Number(planState === "claimed");
  const pausedFor = job.pause?.cause ?? boundReached(job, open, held) ?? null;
  const mayLand = tasks.landing > 0 && !STOP_LANDING.some((cause) => cause === pausedFor);
  if (pausedFor) return { state: "paused", pausedFor, free: 0, next: mayLand ? "land" : null };

  const isOver = isPlanned && sumOf(tasks, NOT_ENDED) === 0;
  const isMoving = open + held + tasks.landing > 0 || isOver;
  const state = !isMoving ? "waiting" : planState === "open" || planState === "claimed" ? "planning" : "running";
  return { state, pausedFor, free: open, next: mayLand ? "land" : isOver ? "end" : null };
}

export function hasJobEnded({ state }: { state: JobState }): boolean {
  return state === "done" || state === "cancelled";
}

/** A bound matters only while it keeps a run from starting, so a job that needs no more runs still ends. */
function boundReached(job: JobFacts, open: number, held: number): PauseCause | undefined {
  if (job.isPastDeadline && open + held > 0) return "time";
  return open > 0 ? spentBound(job) : undefined;
}

export function spentBound({ budgetUsd, costUsd, maxTokens, tokens }: JobFacts): "cost" | "tokens" | undefined {
  if (budgetUsd !== null && (costUsd ?? 0) >= budgetUsd) return "cost";
  return maxTokens !== null && tokens >= maxTokens ? "tokens" : undefined;
}

/** How many more tasks it may have. */
export function roomOf({ maxTasks, tasks }: Pick<JobFacts, "maxTasks" | "tasks">): number {
  return Math.max(0, maxTasks - sumOf(tasks) + tasks.cancelled);
}

/** Why a job is in its state, and what would move it on. */
export function jobReason(job: JobFacts): string | null {
  const { state, pausedFor } = statusOf(job);
  const { id, ending, tasks } = job;
  const undone = sumOf(tasks) - tasks.done;
  const left = undone > 0 ? `${undone} of its ${sumOf(tasks)} tasks ${undone === 1 ? "is" : "are"} not done.` : "";
  if (state === "done" || state === "cancelled") {
    const early = ending?.by ? `${ending.by} ${state === "done" ? "finished it early" : "cancelled it"}.` : "";
    return `${early} ${left}`.trim() || null;
  }
  if (pausedFor) return `${wordPause(job, pausedFor)}\nOr end it with what has landed: constellation job finish ${id}`;
  if (state === "waiting")
    return `All that is left waits on a person. Decide, or end it with what has landed: constellation job finish ${id}`;
  return job.hasRunner ? null : `No runner is at work on it. Start one in a clone: constellation job work ${id}`;
}

function wordPause({ id, pause, budgetUsd, maxTokens, maxTasks }: JobFacts, cause: PauseCause): string {
  const resume = `constellation job resume ${id}`;
  return {
    person: `${pause?.by} paused it. To go on: ${resume}`,
    time: `Its time is up. To go on: ${resume} --until 12h`,
    cost: `Its budget of $${budgetUsd} is spent. To go on: ${resume} --budget USD`,
    tokens: `Its ${maxTokens} tokens are spent. To go on: ${resume} --max-tokens N`,
    tasks: `It needs more than its ${maxTasks} tasks. To go on: ${resume} --max-tasks N`,
    machine: `The check fails on a commit that passed it before, so the machine is at fault. Mend that, then: ${resume}`,
    branch: `A commit that someone made on its branch cannot be landed. Mend the branch, then: ${resume}`,
    last_check: `The last check failed in a fresh worktree. Add a task that mends it, then: ${resume}`,
    done_when: `Its --done-when command still fails after ${LIMITS.jobRounds} rounds. For more rounds: ${resume}`,
  }[cause];
}
