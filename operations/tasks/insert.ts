import { type Principal, personBehind } from "../../domain/actor.js";
import { requireFewGlobs, splitGlobs } from "../../domain/globs.js";
import { type Ingested, ingest, type Redacted } from "../../domain/ingest.js";
import type { Plan } from "../../domain/schemas/plans.js";
import { stagesOf } from "../../domain/tasks/plans.js";
import { inOrder, type Tx } from "../../store/database/queries.js";
import type { TaskRow } from "../../store/tasks/rows.js";
import { findTasks, insertTasks, type TaskFields } from "../../store/tasks/states.js";
import { makeApprovals } from "../../store/tasks/threads.js";
import { handOver } from "../inbox/hand-over.js";
import { applyAll, auditTask, nudgeWorkflow } from "./transitions.js";

/** Makes tasks of messages that were just posted. `approverId` is asked for those that need an approval. */
export async function makeTasks(
  tx: Tx,
  author: Principal,
  tasks: TaskFields[],
  approverId = personBehind(author),
): Promise<TaskRow[]> {
  const asking = tasks.filter(({ needsApproval }) => needsApproval);
  const [, made] = await inOrder(
    insertTasks(tx, tasks),
    findTasks(
      tx,
      tasks.map(({ id }) => id),
    ),
    asking.length > 0
      ? makeApprovals(
          tx,
          asking.map(({ id }) => id),
          approverId,
        )
      : undefined,
    ...tasks.map((task) => auditTask(tx, author, "create", task, { grantId: task.grantId })),
    ...tasks.map(({ id, channelId, jobId, dueAt }) =>
      jobId ? undefined : nudgeWorkflow(tx, { id, channelId, jobId: null }, dueAt !== undefined),
    ),
  );
  if (approverId !== author.id)
    for (const { id, channelId } of asking)
      handOver(tx, { recipientId: approverId, messageId: id, channelId, pending: true });
  return applyAll(
    tx,
    "server",
    made.map((task) => [task, { type: "create" }]),
  );
}

/** A task's text and globs, fit to store. */
export function ingestTask(text: string, globs: string[] = []): Ingested & { paths: Redacted[] } {
  requireFewGlobs(globs);
  const said = ingest(text, "text");
  const paths = [...new Set(globs.flatMap(splitGlobs))].map((path) => ingest(path, "paths"));
  return {
    text: said.text,
    paths: paths.map(({ text }) => text),
    redactions: [said, ...paths].flatMap((one) => one.redactions),
  };
}

/** What a plan says of each task's order, once their messages have these ids. */
export function orderOf(
  plan: Plan,
  ids: string[],
): Pick<TaskFields, "dependsOn" | "afterAll" | "planId" | "stage" | "needsApproval">[] {
  const stages = stagesOf(plan);
  return plan.tasks.map(({ after = [], needsApproval }, index) => ({
    planId: ids[0],
    stage: stages[index],
    afterAll: after === "all",
    dependsOn: after === "all" ? [] : [...new Set(after)].flatMap((needed) => ids[needed] ?? []),
    needsApproval,
  }));
}
