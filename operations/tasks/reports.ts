import { prepareBundle } from "../../domain/bundles.js";
import { ConstellationError } from "../../domain/errors.js";
import { ingest } from "../../domain/ingest.js";
import { NewBundle } from "../../domain/schemas/bundles.js";
import { BundledReport, BundledTaskReceipt, TaskReceipt, TaskReport } from "../../domain/schemas/tasks.js";
import { readManifest } from "../../store/bundles/bundles.js";
import { inOrder } from "../../store/database/queries.js";
import { readTask } from "../../store/tasks/read.js";
import { share } from "../bundles/share.js";
import { findRepeat, type Outgoing, sendMessage } from "../messages/send.js";
import { type Input, operation, type Scope } from "../operation.js";
import { clearCalls } from "./assignees.js";
import { accessTask, requireHolder } from "./lookup.js";
import { auditTask, holdTasks, move, useAttempt } from "./transitions.js";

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
  description: "It is accepted once for each claim, even at the cap.",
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
  const { outcome, bundleId } = ending;
  const outgoing = { ...said, particulars: [outcome, bundleId], act: "ends_claim" } as const;
  await holdTasks(tx);
  const task = await accessTask(scope, id);
  const repeated = await findRepeat(scope, task, outgoing);
  if (repeated) return { ...repeated, task: await readTask(tx, task.id) };

  requireHolder(scope, task, ending);
  if (bundleId && (await readManifest(tx, bundleId))?.threadId !== task.id) {
    throw new ConstellationError("not_found", "No bundle in this task's thread has this id. Share it there first.");
  }
  const receipt = await sendMessage(scope, task, outgoing);
  // A hosted agent's entries are its turn's to acknowledge.
  if (!actor.hosted) clearCalls(tx, actor.id, task.id);
  const result = { id: receipt.message.id, bundleId: bundleId ?? said.bundle?.id };
  await (outcome === "done"
    ? move(tx, task, { state: "done", result }, actor.id)
    : useAttempt(tx, task, undefined, result));
  const [view] = await inOrder(readTask(tx, task.id), auditTask(tx, actor, outcome, task));
  return { ...receipt, task: view };
}
