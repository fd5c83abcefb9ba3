import type { AuditAction } from "../../domain/audit.js";
import { waitChangeOf } from "../../domain/jobs/waits.js";
import { type ClaimEnd, type Effect, step, type TaskEvent } from "../../domain/tasks/life.js";
import { GIVEN_UP, HOLDING_PATHS, isIn } from "../../domain/tasks/states.js";
import { announce } from "../../store/database/events.js";
import { lockTasks } from "../../store/database/locks.js";
import { inOrder, type Statement, type Tx } from "../../store/database/queries.js";
import { enqueue } from "../../store/delivery/outbox.js";
import { touchJobs } from "../../store/jobs/jobs.js";
import { saveWaits } from "../../store/jobs/waits.js";
import { listOpenQuestions } from "../../store/messages/questions.js";
import { anyLapsed, listLapsed } from "../../store/tasks/leases.js";
import type { TaskRow } from "../../store/tasks/rows.js";
import {
  listDependants,
  listHeldByLeavers,
  listLastPlanned,
  saveLives,
  unassignLeavers,
} from "../../store/tasks/states.js";
import { type AuditActor, recordAudit } from "../../store/workspaces/audit.js";
import { wakeAssignees } from "./assignees.js";
import { offerOpenTasks, offerTasks } from "./offers.js";
import {
  findAnswerers,
  reportCancelled,
  reportFailure,
  reportReopened,
  reportStranded,
  reportUnassigned,
} from "./telling.js";

// Applies what domain/tasks/life.ts decides. All but the first two expect the tasks' lock.

/** Takes the tasks' lock and ends the leases that have run out. So who holds a task is right without Temporal. */
export async function holdTasks(tx: Tx): Promise<void> {
  const [, lapsed] = await inOrder(lockTasks(tx), listLapsed(tx));
  await endClaims(tx, "server", lapsed, "lapse");
}

/** For a read, which takes the lock only if there is something to do. */
export async function catchUpOnLapses(tx: Tx): Promise<void> {
  if (await anyLapsed(tx)) await holdTasks(tx);
}

export async function claimEndOf(tx: Tx, { id, holderId, holder }: TaskRow): Promise<ClaimEnd> {
  return { holder: { id: holderId ?? "", name: holder ?? "" }, question: await openQuestionOf(tx, id, holderId) };
}

export async function openQuestionOf(tx: Tx, threadId: string, askerId: string | null): Promise<ClaimEnd["question"]> {
  const asked = (await listOpenQuestions(tx, threadId)).find(({ authorId }) => authorId === askerId);
  return asked && { id: asked.id, isApproval: asked.approval !== null };
}

export async function endClaims(
  tx: Tx,
  actor: AuditActor,
  tasks: TaskRow[],
  type: "done" | "fail" | "lapse" | "release" | "break" | "leave",
): Promise<TaskRow[]> {
  const changes: Change[] = [];
  for (const task of tasks) changes.push([task, { type, ...(await claimEndOf(tx, task)) }]);
  return applyAll(tx, actor, changes);
}

export async function freeTasksOfLeavers(tx: Tx, channelIds: string[]): Promise<void> {
  await reportUnassigned(tx, await unassignLeavers(tx, channelIds));
  await endClaims(tx, "server", await listHeldByLeavers(tx, channelIds), "leave");
  await findAnswerers(tx, { channelIds });
}

export type Change = [task: TaskRow, event: TaskEvent];

export async function apply(tx: Tx, actor: AuditActor, task: TaskRow, event: TaskEvent): Promise<TaskRow> {
  const [after = task] = await applyAll(tx, actor, [[task, event]]);
  return after;
}

/** Returns the tasks as they then are. Many cost few more statements than one. */
export async function applyAll(tx: Tx, actor: AuditActor, changes: Change[]): Promise<TaskRow[]> {
  if (changes.length === 0) return [];
  const steps = changes.map(([was, event]) => ({ was, event, ...step(was, event) }));
  const tasks = steps.map(({ task }) => task);
  const acts = steps.flatMap(({ task, event }) =>
    event.type === "create" || event.type === "review" || event.type === "pass_over"
      ? []
      : { task, act: ACTS[event.type] },
  );
  const jobIds = [...new Set(tasks.flatMap(({ jobId }) => jobId ?? []))];
  const waits = steps.flatMap(({ was, task }) => waitChangeOf(was, task));
  await inOrder(
    saveLives(tx, tasks),
    waits.length > 0 ? saveWaits(tx, waits) : undefined,
    jobIds.length > 0 ? touchJobs(tx, jobIds) : undefined,
    ...acts.map(({ task, act }) => auditTask(tx, actor, act, task)),
    ...acts.map(({ task }) => (task.jobId ? undefined : nudgeWorkflow(tx, task, task.state === "claimed"))),
    ...stalledJobs(tasks).map((task) => nudgeWorkflow(tx, task)),
  );

  const due = (effect: Effect): typeof steps => steps.filter(({ effects }) => effects.includes(effect));
  // Whoever has just given a task back, or reopened it, knows that it is there.
  const unaware = ({ task, event }: (typeof steps)[number]): boolean =>
    actor === "server" || event.type === "fail" || task.assigneeId !== actor.id;
  await wakeAssignees(
    tx,
    due("wake_assignee")
      .filter(unaware)
      .map(({ task }) => task),
  );
  await findAnswerers(tx, { taskIds: due("find_answerer").map(({ task }) => task.id) });
  for (const { task } of due("review_dependants")) await reviewDependants(tx, task);
  for (const { task } of due("report_reopened")) await reportReopened(tx, task);
  for (const { task } of due("report_failure")) await reportFailure(tx, task);
  for (const { task } of due("report_stranded")) await reportStranded(tx, task);
  for (const { was } of due("report_cancelled")) if (actor !== "server") await reportCancelled(tx, actor, was);
  for (const { task } of due("cancel_planned")) await cancelPlanned(tx, actor, task);

  const channelIds = new Set(tasks.map(({ channelId }) => channelId));
  await announce(tx, ...[...channelIds].map((id) => ({ channel: { id } })));
  offerTasks(
    tx,
    tasks.filter(({ state, jobId }) => state === "open" && !jobId),
  );
  // A retraction erases a task's paths before it cancels the task.
  const letGo = steps
    .filter(({ was, task }) => isIn(HOLDING_PATHS, was) && !isIn(HOLDING_PATHS, task))
    .filter(({ task }) => task.paths.length > 0 || task.state === "cancelled");
  offerOpenTasks(
    tx,
    letGo.map(({ task }) => task.channelId),
  );
  return tasks;
}

export function review(tx: Tx, actor: AuditActor, tasks: TaskRow[]): Promise<TaskRow[]> {
  return applyAll(
    tx,
    actor,
    tasks.map((task) => [task, { type: "review" }]),
  );
}

async function reviewDependants(tx: Tx, task: TaskRow): Promise<void> {
  const dependants =
    task.state === "done"
      ? listDependants(tx, task, ["blocked"], false)
      : listDependants(tx, task, ["open", "waiting"]);
  await review(tx, "server", await dependants);
}

async function cancelPlanned(tx: Tx, actor: AuditActor, planner: TaskRow): Promise<void> {
  const by = actor === "server" ? "The server" : actor.name;
  const planned = await listLastPlanned(tx, planner.id);
  await applyAll(
    tx,
    actor,
    planned.map((task) => [task, { type: "drop", by }]),
  );
}

/** One task of each job that may now wait on a person, which the job's workflow then tells. */
function stalledJobs(tasks: TaskRow[]): TaskRow[] {
  const stalled = tasks.filter((task) => task.jobId && isIn(["waiting", ...GIVEN_UP], task));
  return [...new Map(stalled.map((task) => [task.jobId, task])).values()];
}

/** Has the workflow that follows a task, its own or its job's, look again. Starts one if none runs. */
export function nudgeWorkflow(
  tx: Tx,
  { id, channelId, jobId }: Pick<TaskRow, "id" | "channelId" | "jobId">,
  hasDeadline = false,
): Statement<unknown> {
  const place = { workspaceId: tx.workspaceId, channelId, threadId: jobId ?? id };
  return enqueue(tx, jobId ? { ...place, kind: "job", jobId } : { ...place, kind: "task", taskId: id }, {
    pressing: hasDeadline,
  });
}

type TaskAct = AuditAction extends infer Action ? (Action extends `task.${infer Act}` ? Act : never) : never;

const ACTS: Record<Exclude<TaskEvent["type"], "create" | "review" | "pass_over">, TaskAct> = {
  claim: "claim",
  done: "done",
  fail: "fail",
  lapse: "lapse",
  release: "release",
  break: "release",
  leave: "release",
  submit: "submit",
  bring_plan: "submit",
  answer: "wake",
  verdict: "wake",
  correct: "return",
  send_back: "return",
  plan_again: "return",
  land: "land",
  cancel: "cancel",
  drop: "cancel",
  end_job: "cancel",
  revert: "cancel",
  reopen: "reopen",
};

export function auditTask(
  tx: Tx,
  actor: AuditActor,
  act: TaskAct,
  { id, channelId }: Pick<TaskRow, "id" | "channelId">,
  detail: object = {},
): Statement<unknown> {
  return recordAudit(tx, actor, `task.${act}`, id, { ...detail, channelId });
}
