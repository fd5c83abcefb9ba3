import { newId } from "../../domain/ids.js";
import { vouchRedacted } from "../../domain/ingest.js";
import { hasJobEnded, type JobFacts, statusOf } from "../../domain/jobs/state.js";
import { wordReport } from "../../domain/jobs/words.js";
import type { JobReview } from "../../domain/outbox.js";
import { describeSpending } from "../../domain/runs/spending.js";
import type { Job } from "../../domain/schemas/jobs.js";
import { NOT_ENDED } from "../../domain/tasks/states.js";
import { announce } from "../../store/database/events.js";
import { lockRoster } from "../../store/database/locks.js";
import { inOrder, type Tx } from "../../store/database/queries.js";
import { listJobAgents } from "../../store/jobs/agents.js";
import { changeJob, type JobChange } from "../../store/jobs/jobs.js";
import { findJob, type JobRow, readDeleted } from "../../store/jobs/read.js";
import { savePause } from "../../store/jobs/waits.js";
import { readTasksOfJob } from "../../store/tasks/read.js";
import { listOfJob } from "../../store/tasks/states.js";
import { type AuditActor, recordAudit } from "../../store/workspaces/audit.js";
import { withdrawNotice } from "../inbox/notices.js";
import { postForJob, type ServerPost } from "../messages/server-posts.js";
import { brokenKey } from "../tasks/telling.js";
import { applyAll, holdTasks, nudgeWorkflow } from "../tasks/transitions.js";
import { retire } from "./agents.js";
import { crewOf, viewJob } from "./lookup.js";

// A job's state follows from its tasks and bounds. This tells its author, its runners and its workflow when that changes.
// All but `reviewJob` expect the tasks' lock.

export async function readJob(tx: Tx, id: string): Promise<JobRow> {
  const job = await findJob(tx, "server", id);
  if (!job) throw new Error(`Job ${id} is gone, though its tasks' lock is held`);
  return job;
}

export async function update(tx: Tx, job: JobRow, change: JobChange): Promise<void> {
  await changeJob(tx, job.id, change);
  await announce(tx, { channel: { id: job.channelId }, changeIn: tx.workspaceId });
}

/** The server's own words in a thread of the job. They must be made of redacted text. */
export async function say(
  tx: Tx,
  job: JobRow,
  threadId: string,
  text: string,
  more: Pick<ServerPost, "id" | "toId" | "asks" | "redactions"> = {},
): Promise<string> {
  const post = { ...more, author: job.agent, text: vouchRedacted(text) };
  const [id = ""] = await postForJob(tx, { channelId: job.channelId, threadId }, [post]);
  return id;
}

export async function reportOn(tx: Tx, job: JobRow): Promise<string> {
  const [all, deleted] = await inOrder(readTasksOfJob(tx, job.id), readDeleted(tx, job.id));
  const tasks = all.filter(({ id, state }) => id !== job.id || state !== "done");
  return wordReport({ job: viewJob(job), tasks, deleted, spending: describeSpending(job) });
}

/** Gives the author the report, once, each time the job comes to rest. Returns the job as it now is. */
export async function settle(tx: Tx, id: string, known?: JobRow): Promise<JobRow> {
  const job = known ?? (await readJob(tx, id));
  const announced = announcementOf(job);
  if (announced === job.announced) return job;
  const reportId = isAtRest(job) ? newId() : undefined;
  const reportIds = reportId ? [...job.reportIds, reportId] : job.reportIds;
  await update(tx, job, { announced, reportIds });
  await inOrder(savePause(tx, id, statusOf(job).state), nudgeWorkflow(tx, { ...job, jobId: id }, true));
  if (reportId) await say(tx, job, id, await reportOn(tx, job), { id: reportId, toId: job.authorId });
  return { ...job, announced, reportIds };
}

/** Whether its latest report tells how it stands now. */
export function isAsReported(job: JobRow): boolean {
  return job.announced === announcementOf(job) && isAtRest(job);
}

function announcementOf(job: JobRow): string {
  const { state, pausedFor } = statusOf(job);
  return [state, pausedFor].join(" ").trim();
}

function isAtRest(job: JobRow): boolean {
  const { state } = statusOf(job);
  // A plan that waits for approval has said all there is to say.
  return state !== "planning" && state !== "running" && !(state === "waiting" && job.planState === "waiting");
}

/** Cancels what is left, reports, and retires the job's agents. Expects the roster's lock too. */
export async function end(
  tx: Tx,
  job: JobRow,
  actor: AuditActor,
  ending: NonNullable<JobFacts["ending"]>,
): Promise<Job> {
  const by = ending.by ?? "The server";
  await applyAll(
    tx,
    actor,
    (await listOfJob(tx, job.id, NOT_ENDED)).map((task) => [task, { type: "end_job", by }]),
  );
  await update(tx, job, { ending, pause: null });
  const act = ending.state === "cancelled" ? "cancel" : ending.by ? "finish" : "done";
  await recordAudit(tx, actor, `job.${act}`, job.id, { channelId: job.channelId });
  const ended = await settle(tx, job.id);
  for (const recipientId of crewOf(job)) withdrawNotice(tx, { recipientId, key: brokenKey(job.id) });
  await retire(tx, await listJobAgents(tx, job.id));
  return viewJob(ended);
}

/** For the job's workflow, which does in good time what a runner's next call would do anyway. */
export async function reviewJob(tx: Tx, id: string): Promise<JobReview> {
  await lockRoster(tx);
  await holdTasks(tx);
  const job = await findJob(tx, "server", id);
  if (!job) return { state: "erased", ended: true };
  const { state } = statusOf(job);
  // Its own task was cancelled, or its message retracted.
  if (state === "cancelled" && !job.ending) await end(tx, job, "server", { state, by: null });
  else await settle(tx, id, job);
  return {
    state,
    ended: hasJobEnded({ state }),
    deadlineMs: job.isPastDeadline ? undefined : Math.ceil(job.deadlineMs) + 1,
  };
}
