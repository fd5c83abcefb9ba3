import { z } from "zod";
import { isAdmin, requirePerson } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { ingest } from "../../domain/ingest.js";
import { MessageText } from "../../domain/schemas/common.js";
import { ANSWERS_NOTHING } from "../../domain/schemas/messages.js";
import { ReopenReceipt, Task, TaskChange } from "../../domain/schemas/tasks.js";
import { hasEnded, isIn, UNFINISHED } from "../../domain/tasks/states.js";
import { isMember } from "../../store/channels/memberships.js";
import { findMessage } from "../../store/messages/read.js";
import { readTask } from "../../store/tasks/read.js";
import { anyComesAfter, changeTask, findTasks, listDependants, markReopened } from "../../store/tasks/states.js";
import { notAMember } from "../channels/refusals.js";
import { accessJob, requireCrew, requireCrewOrAdmin } from "../jobs/lookup.js";
import { addRevert, reportBuiltOn, revive } from "../jobs/tasks.js";
import { retriesOf } from "../messages/retries.js";
import { findRepeat, sendMessage } from "../messages/send.js";
import { operation, type Scope } from "../operation.js";
import { ingestTask } from "./insert.js";
import { accessDependencies, accessTask, changeOnce, type TaskRef } from "./lookup.js";
import { apply, auditTask, holdTasks, review } from "./transitions.js";

export const cancelTask = operation({
  route: "POST /tasks/:id/cancel",
  summary: "Cancel a task",
  description: "For its author, or a person in its channel. In a job, for those who work on the job.",
  who: "active",
  idempotent: true,
  output: Task,
  run: (scope, { params, idempotencyKey }) =>
    changeOnce(scope, retriesOf(scope, idempotencyKey, ["cancel", params.id]), async () => {
      const { tx, actor } = scope;
      const task = await accessTask(scope, params.id);
      if (task.authorId !== actor.id) {
        if (actor.kind === "agent")
          throw new ConstellationError("forbidden", "Only its author or a person can cancel a task.");
        if (task.jobId) requireCrewOrAdmin(scope, await accessJob(scope, task.jobId), "cancel a job's task");
        else if (!isAdmin(actor) && !(await isMember(tx, actor.id, task.channelId)))
          throw notAMember(actor, task.channel);
      }
      if (task.state === "done") throw new ConstellationError("wrong_state", `Task ${task.id} is done already.`);
      if (task.state === "failed") requirePerson(actor, "decide on a failed task");
      if (!hasEnded(task)) await apply(tx, actor, task, { type: "cancel", by: actor.name });
      return task.id;
    }),
});

export const reopenTask = operation({
  route: "POST /tasks/:id/reopen",
  summary: "Open an ended task again, with a reply that says why",
  description:
    "A person's gives it all its attempts back. An agent reopens only a done task outside a job, and that uses an " +
    "attempt. A task that has landed runs again on its job's newest commit.",
  who: "active",
  idempotent: true,
  posts: true,
  body: z.strictObject({ text: MessageText }),
  output: ReopenReceipt,
  status: 201,
  async run(scope, { params, body, idempotencyKey }) {
    const { tx, actor } = scope;
    await holdTasks(tx);
    const task = await accessTask(scope, params.id);
    const byPerson = actor.kind === "person";
    const outgoing = {
      ...ingest(body.text, "text"),
      ...ANSWERS_NOTHING,
      idempotencyKey,
      particulars: "reopen",
      fromOutside: byPerson,
    };
    const builtOn = task.commit ? (await listDependants(tx, task, ["done"])).map(({ id }) => id) : [];
    const repeated = await findRepeat(scope, task, outgoing);
    if (repeated) return { ...repeated, builtOn, task: await readTask(tx, actor, task.id) };

    if (isIn(UNFINISHED, task))
      throw new ConstellationError("wrong_state", `Task ${task.id} is ${task.state}, so there is nothing to reopen.`);
    if (task.state !== "done") requirePerson(actor, `reopen a ${task.state} task`);
    const job = task.jobId ? await accessJob(scope, task.jobId) : undefined;
    if (job) requireCrew(scope, job, "reopen a job's task");
    const receipt = await sendMessage(scope, task, outgoing);
    if (job) {
      await revive(tx, job, task.role === "plan");
      await reportBuiltOn(tx, job, task, builtOn);
    }
    await markReopened(tx, task.id, actor.id);
    await apply(tx, actor, task, { type: "reopen", by: actor.name, byPerson });
    return { ...receipt, builtOn, task: await readTask(tx, actor, task.id) };
  },
});

export const editTask = operation({
  route: "PATCH /tasks/:id",
  summary: "Change a task that nobody is working on",
  description: "For the person behind its author, or those who work on its job. A new text is posted in its thread.",
  who: "person",
  idempotent: true,
  posts: true,
  body: TaskChange,
  output: Task,
  run(scope, { params, body, idempotencyKey }) {
    const { tx, actor } = scope;
    const { paths, ...said } = ingestTask(body.text ?? "", body.paths);
    return changeOnce(
      scope,
      retriesOf(scope, idempotencyKey, ["edit", params.id, said.text, paths, body.dependsOn]),
      async () => {
        const task = await accessTask(scope, params.id);
        await requireEditable(scope, task);
        const dependsOn = body.dependsOn && (await accessDependencies(scope, task, body.dependsOn)).map(({ id }) => id);
        if (dependsOn && (await anyComesAfter(tx, dependsOn, task.id)))
          throw new ConstellationError(
            "invalid_request",
            `That would be a cycle: task ${task.id} would come after itself.`,
          );
        const edit =
          body.text === undefined
            ? undefined
            : await sendMessage(scope, task, { ...said, ...ANSWERS_NOTHING, fromOutside: true });
        await changeTask(tx, task.id, { textId: edit?.message.id, dependsOn, paths: body.paths && paths });
        await auditTask(tx, actor, "edit", task);
        await review(tx, actor, await findTasks(tx, [task.id]));
        return task.id;
      },
    );
  },
});

export const revertTask = operation({
  route: "POST /tasks/:id/revert",
  summary: "Take a landed task's change off its job's branch",
  description: "Answers with a new task, whose commit undoes it and lands like any other. The first is then cancelled.",
  who: "person",
  idempotent: true,
  output: Task,
  status: 201,
  run: (scope, { params, idempotencyKey }) =>
    changeOnce(scope, retriesOf(scope, idempotencyKey, ["revert", params.id]), async () => {
      const task = await accessTask(scope, params.id);
      if (!task.jobId || !task.commit || task.state !== "done")
        throw new ConstellationError(
          "wrong_state",
          `Task ${task.id} is not done with a commit on a job's branch, so there is nothing to revert.`,
        );
      const job = await accessJob(scope, task.jobId);
      requireCrew(scope, job, "revert a job's task");
      return addRevert(scope, job, task, task.commit);
    }),
});

async function requireEditable(scope: Scope, task: TaskRef): Promise<void> {
  const { tx, actor } = scope;
  if (task.jobId) requireCrew(scope, await accessJob(scope, task.jobId), "edit a job's task");
  else if (actor.id !== task.authorId && actor.id !== (await findMessage(tx, actor, task.id))?.authorOwnerId)
    throw new ConstellationError(
      "forbidden",
      "Only its author, or the author's owner, can edit a task. Reply in its thread instead.",
    );
  if (task.role === "work" && isIn(["blocked", "open", "waiting", "failed"], task)) return;
  const [what, instead] =
    task.role === "plan"
      ? ["a job", "Reply in its thread"]
      : [task.state, hasEnded(task) ? "Reopen it" : "Reply in its thread"];
  throw new ConstellationError(
    "wrong_state",
    `Task ${task.id} is ${what}, so it cannot be edited. ${instead} instead.`,
  );
}
