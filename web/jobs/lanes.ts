import { dollars } from "../../domain/runs/spending.js";
import type { Task } from "../../domain/schemas/tasks.js";
import type { Check, Timeline, TimelineRun, Wait } from "../../domain/schemas/timeline.js";
import { outcomeOf, workerName } from "../tasks/runs.js";
import { clock, counted, lasting } from "../ui/format.js";
import { merged, type Stretch } from "./scale.js";
import { taskTitle } from "./words.js";

/** Something on a lane. One without a length is a mark. */
export interface Bar {
  id: string;
  look: "run" | "aside" | "failed" | "stopped" | "passed" | "waiting" | "landed" | "conflict";
  time: Stretch;
  isLive?: boolean;
  text: string;
  /** All of it in words. */
  describe(): string;
  opens: { taskId: string; runId?: string } | { checkId: string };
}

export interface Lane {
  id: string;
  name: string;
  note?: string;
  bars: Bar[];
  marks?: Bar[];
  /** The times in which something stood in line. */
  queued?: Stretch[];
}

type Known = ReadonlyMap<string, Task>;
type Span = Pick<Wait, "startedAt" | "endedAt">;

const LOOK_OF_COLOR: Record<string, Bar["look"]> = { red: "failed", yellow: "stopped", gray: "stopped" };
const MOST_WAITING_LANES = 3;
const BY_NUMBER = new Intl.Collator("en", { numeric: true });

export function timeOf({ startedAt, endedAt }: Span, now: string): Stretch {
  return [Date.parse(startedAt), Date.parse(endedAt ?? now)];
}

function when({ startedAt, endedAt }: Span): string {
  return endedAt ? `at ${clock(startedAt)}, for ${lasting(startedAt, endedAt)}` : `since ${clock(startedAt)}`;
}

export function workerLanes({ workers, runs, now }: Timeline, known: Known): Lane[] {
  const named = workers.map(({ id, name, machine }) => ({
    id,
    name: workerName(name),
    machine: machine.replace(` (${name})`, ""),
  }));
  const onSeveral = new Set(named.map(({ machine }) => machine)).size > 1;
  const lanes = new Map(
    named
      .sort((a, b) => BY_NUMBER.compare(a.name, b.name))
      .map(({ id, name, machine }): [string, Lane] => [
        id,
        { id, name, note: onSeveral ? machine : undefined, bars: [] },
      ]),
  );
  for (const run of runs) lanes.get(run.agentId)?.bars.push(barOfRun(run, known, now));
  for (const { bars } of lanes.values()) bars.sort((a, b) => a.time[0] - b.time[0]);
  return [...lanes.values()];
}

function barOfRun(run: TimelineRun, known: Known, now: string): Bar {
  const { id, taskId, role, costUsd, outcome } = run;
  const [ending, color] = outcomeOf(run);
  const text = `${role === "review" ? "Review: " : ""}${taskTitle(known.get(taskId))}`;
  return {
    id,
    look: LOOK_OF_COLOR[color] ?? (role === "work" ? "run" : "aside"),
    time: timeOf(run, now),
    isLive: outcome === null,
    text,
    describe: () => `${text}. ${ending}, ${when(run)}${costUsd === null ? "" : `, ${dollars(costUsd)}`}`,
    opens: { taskId, runId: id },
  };
}

export function checkedIn({ kind, taskIds }: Check, known: Known): string {
  return {
    tasks:
      taskIds.length === 1
        ? `“${taskTitle(known.get(taskIds[0] ?? ""))}”`
        : `${counted(taskIds.length, "task")} together`,
    head: "the branch alone",
    branch: "a person's commits",
    last: "the last commit, in a fresh worktree",
    done_when: "whether the goal is reached",
  }[kind];
}

export function queueLane({ checks, waits, now }: Timeline, known: Known): Lane {
  const queued = waits.filter(({ kind }) => kind === "landing");
  const bars = checks.map(
    (check): Bar => ({
      id: check.id,
      look: check.outcome === "lost" ? "stopped" : (check.outcome ?? "run"),
      time: timeOf(check, now),
      isLive: check.outcome === null,
      text: "",
      describe: () => `Check of ${checkedIn(check, known)}: ${check.outcome ?? "running"}, ${when(check)}`,
      opens: { checkId: check.id },
    }),
  );
  const marks = queued.flatMap(({ id, taskId, outcome, endedAt }): Bar[] => {
    if (!endedAt || (outcome !== "done" && outcome !== "conflict")) return [];
    const [look, verb] =
      outcome === "done" ? (["landed", "Landed"] as const) : (["conflict", "Sent back for a conflict"] as const);
    const describe = (): string => `${verb} at ${clock(endedAt)}: ${taskTitle(known.get(taskId))}`;
    return [{ id, look, time: [Date.parse(endedAt), Date.parse(endedAt)], text: "", describe, opens: { taskId } }];
  });
  return { id: "queue", name: "Landing queue", bars, marks, queued: merged(queued.map((wait) => timeOf(wait, now))) };
}

/** Waits at the same time get lanes of their own, up to a few. */
export function waitingLanes({ waits, now }: Timeline, known: Known): Lane[] {
  const lanes: Lane[] = [];
  const waiting = waits.filter(({ kind }) => kind === "waiting").sort((a, b) => a.startedAt.localeCompare(b.startedAt));
  for (const [index, wait] of waiting.entries()) {
    const { id, taskId } = wait;
    const [time, text] = [timeOf(wait, now), taskTitle(known.get(taskId))];
    const free = lanes.find(({ bars }) => (bars.at(-1)?.time[1] ?? 0) <= time[0]);
    if (!free && lanes.length < MOST_WAITING_LANES)
      lanes.push({ id: `waits ${lanes.length}`, name: "Waiting", bars: [] });
    const lane = free ?? lanes.find(({ bars }) => bars.length === 0) ?? lanes[index % lanes.length];
    const describe = (): string => `${text}. Waiting on a person ${when(wait)}`;
    lane?.bars.push({ id, look: "waiting", time, text, describe, opens: { taskId } });
  }
  return lanes;
}
