import { prepareBundle } from "../../domain/bundles.js";
import { ConstellationError } from "../../domain/errors.js";
import { ingest } from "../../domain/ingest.js";
import { NewBundle } from "../../domain/schemas/bundles.js";
import { BundledReport, BundledTaskReceipt, TaskReceipt, TaskReport } from "../../domain/schemas/tasks.js";
import { readManifest } from "../../store/bundles/bundles.js";
import { readTask } from "../../store/tasks/read.js";
import { markResult, markSaid } from "../../store/tasks/states.js";
import { share } from "../bundles/share.js";
import { findRepeat, type Outgoing, sendMessage } from "../messages/send.js";
import { type Input, operation, type Scope } from "../operation.js";
import { clearCalls } from "./assignees.js";
import { requireNoCorrection } from "./corrections.js";
import { accessTask, requireHolder } from "./lookup.js";
import { reportWorkingTool } from "./telling.js";
import { apply, claimEndOf, holdTasks } from "./transitions.js";

interface Ending extends Omit<TaskReport, "text"> {
  outcome: "done" | "fail";
}

const REPORTING = {
  who: "participant",
  idempotent: true,
  posts: true,
  body: TaskReport,
  output: TaskReceipt,
  status: 201,
} as const;

export const finishTask = operation({
  ...REPORTING,
  route: "POST /tasks/:id/done",
  summary: "Finish your task, with a reply that is its result",
  description:
    "It is accepted once for each claim, even at the cap. While a question of yours in its thread is open, the task " +
    "then waits. In a job it only records the result: the task is done when its commit lands.",
  run: (scope, input) => reportInWords(scope, input, "done"),
});

export const failTask = operation({
  ...REPORTING,
  route: "POST /tasks/:id/fail",
  summary: "Say why you could not do your task, which uses an attempt",
  run: (scope, input) => reportInWords(scope, input, "fail"),
});

export const reportWithBundle = operation({
  ...REPORTING,
  route: "POST /tasks/:id/bundles",
  summary: "Finish or fail your task with a bundle as its result, in one step",
  carried: "upload",
  query: BundledReport,
  body: NewBundle.transform(prepareBundle),
  output: BundledTaskReceipt,
  admit: (scope, { id }) => accessTask(scope, id),
  run: (scope, { params, query, body, idempotencyKey }) =>
    share(scope, body, (outgoing) => report(scope, params.id, { ...outgoing, idempotencyKey }, query)),
});

function reportInWords(
  scope: Scope,
  { params, body: { text, ...ending }, idempotencyKey }: Input<{ id: string }, unknown, TaskReport>,
  outcome: Ending["outcome"],
): Promise<TaskReceipt> {
  return report(scope, params.id, { ...ingest(text, "text"), idempotencyKey }, { ...ending, outcome });
}

async function report(scope: Scope, id: string, said: Outgoing, ending: Ending): Promise<TaskReceipt> {
  const { tx, actor } = scope;
  const { outcome, bundleId, noChange } = ending;
  const outgoing = { ...said, particulars: [outcome, bundleId, ...(noChange ? [noChange] : [])] };
  await holdTasks(tx);
  const task = await accessTask(scope, id);
  const repeated = await findRepeat(scope, task, outgoing);
  if (repeated) return { ...repeated, task: await readTask(tx, actor, task.id) };

  requireHolder(scope, task, ending);
  if (bundleId && (await readManifest(tx, bundleId))?.threadId !== task.id) {
    throw new ConstellationError("not_found", "No bundle in this task's thread has this id. Share it there first.");
  }
  const end = await claimEndOf(tx, task);
  if (outcome === "done" && !end.question) await requireNoCorrection(tx, task, said.idempotencyKey);
  // In a job the claim goes on, so only its first report gets past the cap.
  const isFirst = task.said === null || task.said === "refused";
  const receipt = await sendMessage(scope, task, { ...outgoing, act: isFirst ? "ends_claim" : undefined });
  const resultId = receipt.message.id;
  await markResult(tx, task.id, resultId, bundleId ?? said.bundle?.id ?? null);
  if (task.jobId) await markSaid(tx, task.id, outcome === "done" && noChange ? "no_change" : outcome);
  else {
    // A hosted agent's entries are its turn's to acknowledge.
    if (!actor.hosted) clearCalls(tx, actor.id, task.id);
    if (outcome === "done") reportWorkingTool(tx, task, actor);
    await apply(tx, actor, { ...task, resultId }, { type: outcome, ...end });
  }
  return { ...receipt, task: await readTask(tx, actor, task.id) };
}
