import { z } from "zod";
import { isAdmin, type Principal, requirePerson } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { ingest } from "../../domain/ingest.js";
import { ChannelPageQuery, MessageText, pageOf, Since } from "../../domain/schemas/common.js";
import { ANSWERS_NOTHING } from "../../domain/schemas/messages.js";
import { NewTask, Task, TaskReceipt, TaskState, TracedTask } from "../../domain/schemas/tasks.js";
import type { ChannelRow } from "../../store/channels/channels.js";
import { isMember } from "../../store/channels/memberships.js";
import { announce } from "../../store/database/events.js";
import { inOrder } from "../../store/database/queries.js";
import { findUsableGrant, markGrantUsed } from "../../store/tasks/grants.js";
import { listTasks, readTask } from "../../store/tasks/read.js";
import { insertTask, markReopened } from "../../store/tasks/states.js";
import { accessChannel, accessParticipant, channelIdFilter } from "../access/lookup.js";
import { notAMember } from "../channels/refusals.js";
import { retriesOf } from "../messages/retries.js";
import { findRepeat, sendMessage } from "../messages/send.js";
import { operation, type Scope } from "../operation.js";
import { accessTask, changeOnce, type TaskRef } from "./lookup.js";
import {
  auditTask,
  cancel,
  catchUpOnLapses,
  hasEnded,
  holdTasks,
  move,
  nudgeWorkflow,
  useAttempt,
} from "./transitions.js";

export const createTask = operation({
  route: "POST /channels/:name/tasks",
  summary: "Create a task",
  description: "It depends only on tasks that exist, so there can be no cycle. An agent's grant is used by itself.",
  who: "active",
  idempotent: true,
  posts: true,
  body: NewTask,
  output: TaskReceipt,
  status: 201,
  async run(scope, { params, body: { text, urgent = false, ...terms }, idempotencyKey }) {
    const { tx, actor } = scope;
    const channel = await accessChannel(scope, params.name);
    const said = ingest(text, "text");
    const globs = [...new Set(terms.paths)].map((path) => ingest(path, "paths"));
    const paths = globs.map(({ text }) => text);
    const redactions = [said, ...globs].flatMap((ingested) => ingested.redactions);
    const outgoing = { ...said, redactions, urgent, idempotencyKey, particulars: { ...terms, paths } };
    await holdTasks(tx);
    const repeated = await findRepeat(scope, { channel }, outgoing);
    if (repeated) return { ...repeated, task: await readTask(tx, (await accessTask(scope, repeated.message.id)).id) };

    const assignee = terms.assignee === undefined ? undefined : await accessAssignee(scope, channel, terms.assignee);
    const dependencies = await accessDependencies(scope, channel, terms.dependsOn ?? []);
    const isReady = dependencies.every(({ state }) => state === "done");
    const grant = actor.kind === "agent" ? await findUsableGrant(tx, actor.id, channel.id) : undefined;
    const callsOn = assignee && isReady ? [assignee.id] : [];
    const receipt = await sendMessage(
      scope,
      { channel },
      { ...outgoing, callsOn, act: grant ? "opens_granted_task" : "opens_task" },
    );

    const task = await insertTask(tx, {
      id: receipt.message.id,
      channelId: channel.id,
      authorId: actor.id,
      state: isReady ? "open" : "blocked",
      assigneeId: assignee?.id ?? null,
      dependsOn: dependencies.map(({ id }) => id),
      paths,
      urgent,
      dueAt: terms.dueAt ?? null,
      wanted: actor.kind === "person" || grant !== undefined,
      grant,
    });
    const [view] = await inOrder(
      readTask(tx, task.id),
      grant && markGrantUsed(tx, grant.id),
      auditTask(tx, actor, "create", task, { grantId: grant?.id }),
      nudgeWorkflow(tx, task, terms.dueAt !== undefined),
    );
    if (isReady) await announce(tx, { tasksOf: tx.workspaceId });
    return { ...receipt, hopsRemaining: grant?.loopCap ? grant.loopCap - 1 : receipt.hopsRemaining, task: view };
  },
});

export const tasks = operation({
  route: "GET /tasks",
  summary: "List tasks, oldest first",
  who: "participant",
  query: ChannelPageQuery.extend({
    state: z
      .string()
      .transform((typed) => [
        ...new Set(
          typed
            .toLowerCase()
            .split(",")
            .map((state) => state.trim()),
        ),
      ])
      .pipe(z.array(TaskState))
      .optional()
      .describe("One state, or several with commas between"),
    for: z.literal("me").optional().describe("Those that you hold or are assigned"),
    since: Since.optional().describe('Those that came into their state since a time, or so long ago, such as "12h"'),
  }),
  output: pageOf(Task),
  async run(scope, { query }) {
    await catchUpOnLapses(scope.tx);
    const channelId = await channelIdFilter(scope, query.channel);
    return listTasks(scope.tx, scope.actor, { ...query, channelId, states: query.state, own: query.for === "me" });
  },
});

export const task = operation({
  route: "GET /tasks/:id",
  summary: "One task; its text and its discussion are the thread of the same id",
  who: "participant",
  output: TracedTask,
  async run(scope, { params }) {
    await catchUpOnLapses(scope.tx);
    const { id } = await accessTask(scope, params.id);
    return { ...(await readTask(scope.tx, id)), traceUrl: scope.services.workflows.taskUrl(id) };
  },
});

export const cancelTask = operation({
  route: "POST /tasks/:id/cancel",
  summary: "Cancel a task",
  description: "For its author, or a person in its channel.",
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
        if (!isAdmin(actor) && !(await isMember(tx, actor.id, task.channelId))) throw notAMember(actor, task.channel);
      }
      if (task.state === "done") throw new ConstellationError("wrong_state", `Task ${task.id} is done already.`);
      if (task.state === "failed") requirePerson(actor, "decide on a failed task");
      if (!hasEnded(task)) await cancel(tx, actor, task);
      return task.id;
    }),
});

export const reopenTask = operation({
  route: "POST /tasks/:id/reopen",
  summary: "Open an ended task again, with a reply that says why",
  description:
    "A person's gives it all its attempts back. An agent reopens only a done task, and that uses an attempt.",
  who: "active",
  idempotent: true,
  posts: true,
  body: z.strictObject({ text: MessageText }),
  output: TaskReceipt,
  status: 201,
  async run(scope, { params, body, idempotencyKey }) {
    const { tx, actor } = scope;
    await holdTasks(tx);
    const task = await accessTask(scope, params.id);
    const outgoing = {
      ...ingest(body.text, "text"),
      ...ANSWERS_NOTHING,
      idempotencyKey,
      particulars: "reopen",
      fromOutside: actor.kind === "person",
    };
    const repeated = await findRepeat(scope, task, outgoing);
    if (repeated) return { ...repeated, task: await readTask(tx, task.id) };

    if (!hasEnded(task) && task.state !== "failed") {
      throw new ConstellationError("wrong_state", `Task ${task.id} is ${task.state}, so there is nothing to reopen.`);
    }
    if (task.state !== "done") requirePerson(actor, `reopen a ${task.state} task`);
    const receipt = await sendMessage(scope, task, outgoing);
    await markReopened(tx, task.id, actor.id);
    if (actor.kind === "person") await move(tx, task, { state: "open", attempts: 0 }, actor.id);
    else await useAttempt(tx, task, actor.id);
    const [view] = await inOrder(readTask(tx, task.id), auditTask(tx, actor, "reopen", task));
    return { ...receipt, task: view };
  },
});

async function accessAssignee(scope: Scope, channel: ChannelRow, reference: string): Promise<Principal> {
  const assignee = await accessParticipant(scope, reference);
  if (await isMember(scope.tx, assignee.id, channel.id)) return assignee;
  throw new ConstellationError(
    "unknown_recipient",
    `${assignee.name} has not joined #${channel.name}, so could not take the task. Add them to the channel first.`,
  );
}

async function accessDependencies(scope: Scope, channel: ChannelRow, ids: string[]): Promise<TaskRef[]> {
  const dependencies: TaskRef[] = [];
  for (const id of new Set(ids)) {
    const dependency = await accessTask(scope, id);
    if (dependency.channelId !== channel.id && dependency.channel.kind !== "public") {
      throw new ConstellationError(
        "invalid_request",
        `Task ${id} is private, so only tasks in its own channel can depend on it.`,
      );
    }
    dependencies.push(dependency);
  }
  return dependencies;
}
