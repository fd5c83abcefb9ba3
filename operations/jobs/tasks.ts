import type { Principal } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { ingest, type Redacted, vouchRedacted } from "../../domain/ingest.js";
import { hasJobEnded, roomOf, statusOf } from "../../domain/jobs/state.js";
import { wordBuiltOn, wordPlanApproval, wordRefusedTasks, wordRevert } from "../../domain/jobs/words.js";
import type { Plan } from "../../domain/schemas/plans.js";
import type { ChannelRow } from "../../store/channels/channels.js";
import type { Tx } from "../../store/database/queries.js";
import { findPendingRevert, type JobRow } from "../../store/jobs/read.js";
import { readTask } from "../../store/tasks/read.js";
import type { TaskRow } from "../../store/tasks/rows.js";
import { requireUnarchived } from "../channels/refusals.js";
import { postForJob } from "../messages/server-posts.js";
import { RecordedRefusal, type Scope } from "../operation.js";
import { ingestTask, makeTasks, orderOf } from "../tasks/insert.js";
import { nudgeWorkflow } from "../tasks/transitions.js";
import { deadlineOf } from "./bounds.js";
import { accessJob, crewOf, notAllowed, requireNotEnded } from "./lookup.js";
import { say, settle, update } from "./settle.js";

// How tasks come into a job. Everything here expects the tasks' lock.

/** The job that new tasks with these texts go into, if any. An agent that meets its bound pauses it. */
export async function accessJobToAddTo(
  scope: Scope,
  channel: ChannelRow,
  named: string | undefined,
  texts: Redacted[],
): Promise<JobRow | undefined> {
  const { tx, actor } = scope;
  const id = actor.jobId ?? named;
  if (id === undefined) return undefined;
  const job = await accessJob(scope, id);
  if (job.channelId !== channel.id || (named ?? id) !== id)
    throw new ConstellationError(
      "invalid_request",
      `This task belongs in job ${job.id}, whose channel is #${job.channel}.`,
    );
  if (!crewOf(job).some((one) => one === actor.id || one === actor.ownerId))
    throw notAllowed(actor, job, "add tasks to it");
  requireUnarchived(channel);
  if (actor.kind === "agent") requireNotEnded(job);
  if (texts.length <= roomOf(job)) return actor.kind === "person" ? revive(tx, job) : job;

  const full = `Job ${job.id} may have ${job.maxTasks} tasks, and has room for ${roomOf(job)} more.`;
  if (actor.kind === "person")
    throw new ConstellationError(
      "job_full",
      `${full} Raise that with: constellation job resume ${job.id} --max-tasks N`,
    );
  if (!job.pause) {
    await say(tx, job, job.id, wordRefusedTasks(actor.name, texts));
    await update(tx, job, { pause: { cause: "tasks" } });
    await settle(tx, job.id);
  }
  throw new RecordedRefusal("job_full", `${full} Nothing was added, and its author decides. Finish your own task.`);
}

/** Brings a job that has ended back, for more work. One that has no plan needs its own task reopened. */
export async function revive(tx: Tx, job: JobRow, isPlanReopened = false): Promise<JobRow> {
  if (!hasJobEnded(statusOf(job))) return job;
  if (job.planState === "cancelled" && !isPlanReopened) {
    throw new ConstellationError(
      "wrong_state",
      `Job ${job.id} ended before it had a plan. Have it planned again with: constellation task reopen ${job.id} "Why"`,
    );
  }
  await update(tx, job, {
    ending: null,
    rounds: 0,
    announced: "",
    endsAt: job.isPastDeadline ? deadlineOf(undefined) : undefined,
  });
  await nudgeWorkflow(tx, { ...job, jobId: job.id }, true);
  return job;
}

/** Returns the plan's id, which is its first task's. With `forAll`, its preamble goes to the job's other tasks too. */
export async function storePlan(tx: Tx, job: JobRow, author: Principal, plan: Plan, forAll = false): Promise<string> {
  const { channelId } = job;
  const said = plan.tasks.map(({ text, paths }) => ingestTask(text, paths));
  const preamble = plan.preamble?.trim() ? [{ author, ...ingest(plan.preamble, "preamble") }] : [];
  const [preambleId] = preamble.length > 0 ? await postForJob(tx, { channelId, threadId: job.id }, preamble) : [];
  const ids = await postForJob(
    tx,
    { channelId, followerId: job.authorId },
    said.map(({ text, redactions }) => ({ author, text, redactions })),
  );
  const order = orderOf(plan, ids);
  const shared = { channelId, authorId: author.id, jobId: job.id, wanted: true, preambleId };
  await makeTasks(
    tx,
    author,
    ids.map((id, index) => ({ id, ...shared, ...order[index], paths: said[index]?.paths })),
    job.authorId,
  );
  if (forAll) await update(tx, job, { preambleId });
  return ids[0] ?? "";
}

/** The plan that the job's own task brought or wrote. With `askId`, its author is asked to approve it. */
export async function adoptPlan(tx: Tx, job: JobRow, author: Principal, plan: Plan, askId?: string): Promise<void> {
  const lastPlanId = await storePlan(tx, job, author, plan, author.kind === "person");
  await update(tx, job, { lastPlanId });
  if (!askId) return;
  const titles = plan.tasks.map(({ text }) => ingest(text, "text").text.trim().split("\n", 1)[0] ?? "");
  await say(tx, job, job.id, wordPlanApproval(job.author.name, job.id, titles), {
    id: askId,
    toId: job.authorId,
    asks: "approval",
  });
}

export async function reportBuiltOn(tx: Tx, job: JobRow, task: TaskRow, ids: string[]): Promise<void> {
  if (ids.length > 0) await say(tx, job, task.id, wordBuiltOn(job.author.name, ids), { toId: job.authorId });
}

/** Returns the id of the task that undoes this one. It takes no room of the job's. */
export async function addRevert({ tx, actor }: Scope, job: JobRow, task: TaskRow, commit: string): Promise<string> {
  const earlier = await findPendingRevert(tx, job.id, task.id);
  if (earlier) throw new ConstellationError("wrong_state", `Task ${earlier} is already to revert task ${task.id}.`);
  await revive(tx, job);
  const { channelId } = job;
  const text = vouchRedacted(wordRevert(await readTask(tx, actor, task.id), commit));
  const [id = ""] = await postForJob(tx, { channelId, followerId: job.authorId }, [{ author: actor, text }]);
  const revert = {
    id,
    channelId,
    authorId: actor.id,
    jobId: job.id,
    wanted: true,
    revertsId: task.id,
    revertsCommit: commit,
  };
  await makeTasks(tx, actor, [revert]);
  return id;
}
