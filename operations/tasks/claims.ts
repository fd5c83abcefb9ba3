import { z } from "zod";
import { ConstellationError } from "../../domain/errors.js";
import { DEFAULT_LEASE_SECONDS } from "../../domain/limits.js";
import { Lease, NextTask, OwnClaim, Release, Task } from "../../domain/schemas/tasks.js";
import { isMember } from "../../store/channels/memberships.js";
import { inOrder } from "../../store/database/queries.js";
import { anyLapsed, markHeld, markRenewed } from "../../store/tasks/leases.js";
import { listOpen, type OpenFilter } from "../../store/tasks/open.js";
import { readTask } from "../../store/tasks/read.js";
import type { TaskRow } from "../../store/tasks/rows.js";
import { accessChannel, channelIdFilter } from "../access/lookup.js";
import { notAMember, requireUnarchived } from "../channels/refusals.js";
import { handOver } from "../inbox/hand-over.js";
import { type Retries, retriesOf } from "../messages/retries.js";
import { operation, type Scope } from "../operation.js";
import { accessTask, changeOnce, requireHolder, type TaskRef } from "./lookup.js";
import { type Candidates, findFree, HeldGlobs } from "./picking.js";
import { reportBrokenTool } from "./telling.js";
import { apply, endClaims, nudgeWorkflow } from "./transitions.js";

export const nextTask = operation({
  route: "POST /tasks/next",
  summary: "Claim the next task that is free",
  description: "Your own come first; then urgent ones, the soonest due, and the oldest.",
  who: "active",
  idempotent: true,
  body: NextTask,
  output: z.object({ task: Task.nullable() }),
  waits: {
    seconds: ({ body }) => body.wait,
    async topics(scope, { body }) {
      const { id } = scope.actor;
      const channelId = await channelIdFilter(scope, body.channel);
      return [`tasks ${id}`, channelId ? `offers ${id} ${channelId}` : `offers ${id}`];
    },
    line: ({ guestId }, { body }) => JSON.stringify([guestId, body.authorIds?.toSorted(), body.showOthers]),
    isReady: ({ task }) => task !== null,
    onlineForMs: 1000,
  },
  async run(scope, { body: { channel: name, authorIds, showOthers, last, leaseSeconds }, idempotencyKey }) {
    const channel = name === undefined ? undefined : await accessChannel(scope, name);
    if (channel && !(await isMember(scope.tx, scope.actor.id, channel.id))) throw notAMember(scope.actor, channel);
    const filter = { channelId: channel?.id, authorIds, showOthers };
    const retries = retriesOf(scope, idempotencyKey, ["next", channel?.id, leaseSeconds]);
    if (await isNothingToTake(scope, filter, retries)) return { task: null };
    const task = await changeOnce(scope, retries, async () => {
      const sources = [true, false].map(
        (assigned): Candidates =>
          (offset, limit) =>
            listOpen(scope.tx, scope.actor, { ...filter, assigned }, offset, limit),
      );
      const free = await findFree(scope.tx, sources, last);
      return free ? take(scope, free, leaseSeconds, showOthers ? undefined : authorIds) : null;
    });
    requireNotLost(scope, task);
    return { task };
  },
});

export const claimTask = operation({
  route: "POST /tasks/:id/claim",
  summary: "Claim this task",
  who: "active",
  idempotent: true,
  body: Lease,
  output: Task,
  async run(scope, { params, body, idempotencyKey }) {
    const claimed = await changeOnce(scope, retriesOf(scope, idempotencyKey, ["claim", params.id, body]), async () => {
      const task = await accessTask(scope, params.id);
      await requireFree(scope, task);
      return take(scope, task, body.leaseSeconds);
    });
    requireNotLost(scope, claimed);
    return claimed;
  },
});

export const renewTask = operation({
  route: "POST /tasks/:id/renew",
  summary: "Extend your lease, from now",
  who: "active",
  idempotent: true,
  body: Lease.extend(OwnClaim.shape),
  output: Task,
  run: (scope, { params, body, idempotencyKey }) =>
    changeOnce(scope, retriesOf(scope, idempotencyKey, ["renew", params.id, body]), async () => {
      const task = await accessTask(scope, params.id);
      requireHolder(scope, task, body);
      // The workflow finds a later end by itself when its timer fires. A new length may mean an earlier one.
      await inOrder(
        markRenewed(scope.tx, [task.id], body.leaseSeconds),
        body.leaseSeconds ? nudgeWorkflow(scope.tx, task) : undefined,
      );
      return task.id;
    }),
});

export const releaseTask = operation({
  route: "POST /tasks/:id/release",
  summary: "Give a task back, without using an attempt",
  who: "participant",
  idempotent: true,
  body: Release,
  output: Task,
  run: (scope, { params, body, idempotencyKey }) =>
    changeOnce(scope, retriesOf(scope, idempotencyKey, ["release", params.id, body]), async () => {
      const task = await accessTask(scope, params.id);
      requireHolder(scope, task, body);
      await endClaims(scope.tx, scope.actor, [task], body.trouble ? "break" : "release");
      if (body.trouble) reportBrokenTool(scope.tx, task, scope.actor, body.trouble);
      return task.id;
    }),
});

/** A retry gives the task as it now is, which must not read as a claim if that has run out meanwhile. */
function requireNotLost({ actor }: Scope, task: Task | null): void {
  if (!task || task.holder?.id === actor.id || task.state === "done") return;
  throw new ConstellationError(
    "not_holder",
    `The claim that this key made on task ${task.id} has ended. Use a new key.`,
  );
}

/** A claim hands the task's message over, so that the cap follows work from one task into the next. */
async function take(
  { tx, actor }: Scope,
  task: TaskRow,
  seconds = DEFAULT_LEASE_SECONDS,
  listensTo?: string[],
): Promise<string> {
  handOver(tx, { recipientId: actor.id, messageId: task.id, channelId: task.channelId, pending: false });
  await markHeld(tx, task.id, { holderId: actor.id, seconds, listensTo });
  await apply(tx, actor, task, { type: "claim" });
  return task.id;
}

/** A look without the lock, since a waiting worker often comes by for nothing. */
async function isNothingToTake(
  { tx, actor }: Scope,
  filter: Omit<OpenFilter, "assigned">,
  retries: Retries | undefined,
): Promise<boolean> {
  const [lapsed, own, others, earlier] = await inOrder(
    anyLapsed(tx),
    listOpen(tx, actor, { ...filter, assigned: true }, 0, 1),
    listOpen(tx, actor, { ...filter, assigned: false }, 0, 1),
    retries?.findEarlier(),
  );
  return !lapsed && own.length + others.length === 0 && !earlier;
}

async function requireFree({ tx, actor }: Scope, task: TaskRef): Promise<void> {
  const { id, state, assigneeId } = task;
  requireUnarchived(task.channel);
  if (!(await isMember(tx, actor.id, task.channelId))) throw notAMember(actor, task.channel);
  if (task.jobId) {
    throw new ConstellationError(
      "task_taken",
      `Task ${id} is for the workers of a job. A person adds some with: constellation job work ${task.jobId}`,
    );
  }
  if (state !== "open" || (assigneeId && assigneeId !== actor.id)) {
    const { holder, assignee, leaseEndsAt, reason } = await readTask(tx, actor, id);
    if (state === "blocked" || state === "waiting") {
      throw new ConstellationError(
        "task_blocked",
        `Task ${id} is ${state}. ${reason} Take the next free task instead.`,
      );
    }
    const why = holder
      ? `held by ${holder.name} until ${leaseEndsAt}`
      : state === "open"
        ? `assigned to ${assignee?.name}`
        : state;
    throw new ConstellationError("task_taken", `Task ${id} is ${why}. Take the next free task instead.`, {
      holder: holder?.name,
    });
  }
  const other = await new HeldGlobs(tx).inTheWayOf(task);
  if (!other) return;
  throw new ConstellationError(
    "paths_taken",
    `Task ${id} may touch the same files as task ${other.id}, which ${other.holder} holds. Wait for that one, or take the next free task.`,
    { holder: other.holder },
  );
}
