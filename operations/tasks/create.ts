import { z } from "zod";
import type { Principal } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { channelLabel } from "../../domain/names.js";
import type { Receipt } from "../../domain/schemas/messages.js";
import type { Plan } from "../../domain/schemas/plans.js";
import { NewTask, NewTasks, Task, TaskReceipt } from "../../domain/schemas/tasks.js";
import { requireNotPast } from "../../domain/tasks/due.js";
import { checkPlan, placeOfAdded } from "../../domain/tasks/plans.js";
import type { ChannelRow } from "../../store/channels/channels.js";
import { isMember } from "../../store/channels/memberships.js";
import { findUsableGrant, markGrantUsed } from "../../store/tasks/grants.js";
import { readPlan, readTask } from "../../store/tasks/read.js";
import { listHeldBy, type TaskFields } from "../../store/tasks/states.js";
import { accessChannel, accessParticipant } from "../access/lookup.js";
import { notAMember } from "../channels/refusals.js";
import { accessJobToAddTo, storePlan } from "../jobs/tasks.js";
import { retriesOf } from "../messages/retries.js";
import { findRepeat, type Outgoing, sendMessage } from "../messages/send.js";
import { operation, RecordedRefusal, type Scope } from "../operation.js";
import { ingestTask, makeTasks, orderOf } from "./insert.js";
import { accessDependencies, accessTask } from "./lookup.js";
import { holdTasks } from "./transitions.js";

const CREATING = { who: "active", idempotent: true, posts: true, status: 201 } as const;

export const createTask = operation({
  ...CREATING,
  route: "POST /channels/:name/tasks",
  summary: "Create a task",
  description: "It depends only on tasks that exist, so there can be no cycle. An agent's grant is used by itself.",
  body: NewTask,
  output: TaskReceipt,
  async run(scope, { params, body: { text, urgent = false, ...terms }, idempotencyKey }) {
    const { tx, actor } = scope;
    const channel = await accessChannel(scope, params.name);
    const { paths, ...said } = ingestTask(text, terms.paths);
    const outgoing = { ...said, urgent, idempotencyKey, particulars: { ...terms, paths } };
    await holdTasks(tx);
    const repeated = await findRepeat(scope, { channel }, outgoing);
    if (repeated)
      return { ...repeated, task: await readTask(tx, actor, (await accessTask(scope, repeated.message.id)).id) };

    requireNotPast(terms.dueAt);
    const job = await accessJobToAddTo(scope, channel, terms.jobId, [said.text]);
    if (job && terms.assignee !== undefined)
      throw new ConstellationError(
        "invalid_request",
        "A job's task goes to the next free worker. Leave out the assignee.",
      );
    const assignee = terms.assignee === undefined ? undefined : await accessAssignee(scope, channel, terms.assignee);
    const dependencies = await accessDependencies(scope, { channel, jobId: job?.id }, terms.dependsOn ?? []);
    const isReady = !terms.needsApproval && dependencies.every(({ state }) => state === "done");
    const callsOn = job ? [job.authorId] : assignee && isReady ? [assignee.id] : [];
    const [adder] = actor.jobId ? await listHeldBy(tx, [actor.id]) : [];
    const { receipt, fields } = await open(scope, channel, { ...outgoing, callsOn }, job !== undefined);
    const task = {
      ...fields,
      ...placeOfAdded(adder, dependencies),
      jobId: job?.id,
      preambleId: adder?.preambleId,
      assigneeId: assignee?.id,
      dependsOn: dependencies.map(({ id }) => id),
      paths,
      urgent,
      dueAt: terms.dueAt,
      needsApproval: terms.needsApproval,
    };
    await makeTasks(tx, actor, [task], job?.authorId);
    return { ...receipt, task: await readTask(tx, actor, task.id) };
  },
});

export const createTasks = operation({
  ...CREATING,
  route: "POST /channels/:name/plans",
  summary: "Create the tasks of a plan, all of them or none",
  body: NewTasks,
  output: z.object({ tasks: z.array(Task) }),
  async run(scope, { params, body: { plan, jobId }, idempotencyKey }) {
    const { tx, actor } = scope;
    const channel = await accessChannel(scope, params.name);
    checkPlan(plan);
    const texts = plan.tasks.map(({ text }) => ingestTask(text).text);
    const retries = retriesOf(scope, idempotencyKey, ["plan", channel.id, jobId, texts]);
    await holdTasks(tx);
    let planId = (await retries?.findEarlier())?.messageId;
    if (planId === undefined) {
      if (!(await isMember(tx, actor.id, channel.id))) throw notAMember(actor, channel);
      const job = await accessJobToAddTo(scope, channel, jobId, texts);
      planId = job ? await storePlan(tx, job, actor, plan) : await sendPlan(scope, channel, plan);
      await retries?.remember(planId, null);
    }
    return { tasks: await readPlan(tx, actor, (await accessTask(scope, planId)).id) };
  },
});

/** Posts a task's message, under the agent's grant if it has one. A job is the grant for its tasks. */
async function open(
  scope: Scope,
  channel: ChannelRow,
  outgoing: Outgoing,
  inJob = false,
): Promise<{ receipt: Receipt; fields: TaskFields }> {
  const { tx, actor } = scope;
  const grant = actor.kind === "agent" && !inJob ? await findUsableGrant(tx, actor.id, channel.id) : undefined;
  const isGranted = inJob || grant !== undefined;
  const sent = await sendMessage(
    scope,
    { channel },
    { ...outgoing, act: isGranted ? "opens_granted_task" : "opens_task" },
  );
  if (grant) await markGrantUsed(tx, grant.id);
  return {
    receipt: { ...sent, hopsRemaining: grant?.loopCap ? grant.loopCap - 1 : sent.hopsRemaining },
    fields: {
      id: sent.message.id,
      channelId: channel.id,
      authorId: actor.id,
      wanted: actor.kind === "person" || isGranted,
      grantId: grant?.id,
      loopCap: grant?.loopCap,
    },
  };
}

/** Outside a job nothing hands a preamble to a holder, so each task ends with it. Returns the first task's id. */
async function sendPlan(scope: Scope, channel: ChannelRow, plan: Plan): Promise<string> {
  const tasks: TaskFields[] = [];
  for (const { text, paths: globs } of plan.tasks) {
    const { paths, ...said } = ingestTask([text, plan.preamble].filter(Boolean).join("\n\n"), globs);
    // An agent's tasks each count against the send rate. A person's plan is one act.
    const unmetered = scope.actor.kind === "person" && tasks.length > 0;
    const { fields } = await open(scope, channel, { ...said, unmetered }).catch((error: unknown) => {
      // A recorded refusal would commit the tasks before it.
      if (!(error instanceof RecordedRefusal)) throw error;
      const why = error.code === "loop_cap" ? "An agent needs a grant for so many tasks." : error.message;
      throw new ConstellationError(error.code, `None of the plan was stored. ${why}`, error.facts);
    });
    tasks.push({ ...fields, paths });
  }
  const ids = tasks.map(({ id }) => id);
  const order = orderOf(plan, ids);
  await makeTasks(
    scope.tx,
    scope.actor,
    tasks.map((task, index) => ({ ...task, ...order[index] })),
  );
  // Delivering a channel's last message delivers those before it.
  scope.posted.splice(0, scope.posted.length - 1);
  return ids[0] ?? "";
}

async function accessAssignee(scope: Scope, channel: ChannelRow, reference: string): Promise<Principal> {
  const assignee = await accessParticipant(scope, reference);
  if (await isMember(scope.tx, assignee.id, channel.id)) return assignee;
  throw new ConstellationError(
    "unknown_recipient",
    `${assignee.name} has not joined ${channelLabel(channel.name)}, so could not take the task. Add them to the channel first.`,
  );
}
