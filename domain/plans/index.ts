import { ConstellationError } from "../errors.js";
import { faultOf } from "../invalid-input.js";
import { LIMITS } from "../limits.js";
import { type Plan, PlannedTask } from "../schemas/plans.js";
import { findCycle } from "../tasks/cycles.js";
import { type Draft, planError, quote } from "./draft.js";
import { isJson, readIssues } from "./issues.js";
import { readMarkdown } from "./markdown.js";

export { PLAN_FORMAT } from "./format.js";

const CYCLE_SHOWN = 10;
const TEXT_LIMIT = `${LIMITS.textBytes / 1024} KiB`;

/** Reads a plan in Markdown, or GitHub issues as JSON. An error names the line at fault. */
export function parsePlan(written: string): Required<Plan> {
  if (Buffer.byteLength(written) > LIMITS.planBytes) {
    throw new ConstellationError("too_large", `The plan is over ${LIMITS.planBytes / 1024 ** 2} MiB. Split it.`);
  }
  const lines = written.replace(/^\ufeff/, "").split(/\r\n|\r|\n/);
  if (lines.length > LIMITS.planLines) throw planError(LIMITS.planLines + 1, "a plan cannot be this long. Split it.");
  const binary = lines.findIndex((line) => line.includes("\0"));
  if (binary >= 0) throw planError(binary + 1, "this is not text. Save the plan as UTF-8.");

  const text = lines.join("\n");
  const { preamble, drafts } = isJson(text) ? readIssues(text) : readMarkdown(lines);
  const open = drafts.filter(({ done }) => !done);
  if (!drafts[0]) throw planError(1, 'it has no task. Write each as a list item, such as "1. Add the client".');
  if (open.length === 0) throw planError(drafts[0].line, "every task is ticked, so there is nothing to do.");
  const extra = open[LIMITS.planTasks];
  if (extra) throw planError(extra.line, `a plan holds at most ${LIMITS.planTasks} tasks. Split it.`);
  if (Buffer.byteLength(preamble) > LIMITS.textBytes) {
    throw planError(1, `the text that is no task's is longer than ${TEXT_LIMIT}. Shorten it.`);
  }

  const indexes = new Map(open.map((draft, index) => [draft, index]));
  const waits = new Map(open.map((draft) => [draft, dependenciesOf(draft, drafts)]));
  const cycle = findCycle(open, (draft) => waits.get(draft) ?? []);
  if (cycle) throw cycleError(cycle, drafts);
  const tasks = open.map((draft) =>
    taskOf(
      draft,
      (waits.get(draft) ?? []).flatMap((other) => indexes.get(other) ?? []),
    ),
  );
  return { preamble, tasks };
}

const waitsForAll = ({ after }: Draft): boolean => after.some(({ position }) => position === "all");

/** Those that are not ticked, in the plan's order. */
function dependenciesOf(draft: Draft, drafts: Draft[]): Draft[] {
  const own = drafts.indexOf(draft) + 1;
  const all = waitsForAll(draft);
  const positions = new Set<number>();
  for (const { line, position } of draft.after) {
    if (position === "all") continue;
    const meant = position === "previous" ? own - 1 : position;
    if (position !== "previous") requireNumbering(meant, drafts, line);
    const other = drafts[meant - 1];
    if (!other) throw planError(line, `there is no task ${meant}. The plan's tasks count from 1 to ${drafts.length}.`);
    if (other === draft) throw planError(line, `task ${own} cannot wait for itself.`);
    if (all && meant > own) throw planError(line, `"all" cannot be joined with task ${meant}, which stands below.`);
    if (!other.done) positions.add(meant);
    if (!all && positions.size > LIMITS.taskDependencies) {
      throw planError(line, `a task waits for at most ${LIMITS.taskDependencies} others. Write "after: all".`);
    }
  }
  return drafts.filter(({ done }, index) => !done && (all ? index + 1 < own : positions.has(index + 1)));
}

/** Where the written numbers restart or skip, a number could mean either of two tasks. */
function requireNumbering(position: number, drafts: Draft[], line: number): void {
  const placed = drafts[position - 1];
  // Markdown lets every item be "1.".
  if (drafts.length > 1 && drafts.every(({ number }) => number === drafts[0]?.number)) return;
  const namesake = drafts.find((draft) => draft.number === position && draft !== placed);
  const odd = namesake ?? ((placed?.number ?? 0) > position ? placed : undefined);
  if (!odd) return;
  throw planError(
    line,
    `it is unclear which task ${position} means, since task ${drafts.indexOf(odd) + 1} of the plan, on line ${odd.line}, is numbered ${odd.number}. Number the tasks from 1 straight through the plan.`,
  );
}

function cycleError(cycle: Draft[], drafts: Draft[]): ConstellationError {
  const positions = cycle.map((draft) => drafts.indexOf(draft) + 1);
  const shown = positions.length > CYCLE_SHOWN ? [...positions.slice(0, CYCLE_SHOWN), "…"] : positions;
  const { after = [], line = 1 } = cycle[0] ?? {};
  return planError(
    (after.find(({ position }) => position === positions[1]) ?? after[0])?.line ?? line,
    `tasks wait for each other in a cycle: ${[...shown, positions[0]].join(" after ")}.`,
  );
}

function taskOf(draft: Draft, after: number[]): PlannedTask {
  if (Buffer.byteLength(draft.text) > LIMITS.textBytes) {
    throw planError(draft.line, `the task ${quote(draft.text)} is longer than ${TEXT_LIMIT}. Shorten it.`);
  }
  const paths = new Map(draft.paths.map(({ glob, line }) => [glob, line]));
  const globs = [...paths.keys()];
  const lines = [...paths.values()];
  const extra = lines[LIMITS.taskPaths];
  if (extra) throw planError(extra, `a task has at most ${LIMITS.taskPaths} paths. Use globs, such as "src/**".`);
  const { data, error } = PlannedTask.safeParse({
    text: draft.text,
    ...(after.length > 0 && { after: waitsForAll(draft) ? "all" : after }),
    ...(globs.length > 0 && { paths: globs }),
    ...(draft.needsApproval && { needsApproval: true }),
  });
  if (data) return data;
  const [field, index] = error.issues[0]?.path ?? [];
  const [fault] = error.issues.map(faultOf);
  if (field !== "paths") throw planError(draft.line, `the task's text ${fault}.`);
  const at = typeof index === "number" ? index : 0;
  throw planError(
    lines[at] ?? draft.line,
    `${index === undefined ? "its paths" : `the path ${quote(globs[at] ?? "")}`} ${fault}.`,
  );
}
