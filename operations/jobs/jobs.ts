import { z } from "zod";
import { ConstellationError } from "../../domain/errors.js";
import { spentBound, statusOf } from "../../domain/jobs/state.js";
import { ChannelPageQuery, pageOf, TypedName } from "../../domain/schemas/common.js";
import { Job, JobBounds, TracedJob } from "../../domain/schemas/jobs.js";
import { listJobs } from "../../store/jobs/read.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { accessChannel, accessParticipant, channelIdFilter } from "../access/lookup.js";
import { joinChannels } from "../channels/membership.js";
import { operation, type Scope } from "../operation.js";
import { catchUpOnLapses, holdTasks, nudgeWorkflow } from "../tasks/transitions.js";
import { deadlineOf } from "./bounds.js";
import { accessJob, crewOf, requireCrew, requireCrewOrAdmin, requireNotEnded, viewJob } from "./lookup.js";
import { end, readJob, reportOn, settle, update } from "./settle.js";

export const jobs = operation({
  route: "GET /jobs",
  summary: "List jobs, newest first",
  who: "participant",
  query: ChannelPageQuery,
  output: pageOf(Job),
  async run(scope, { query }) {
    await catchUpOnLapses(scope.tx);
    const { items, next } = await listJobs(scope.tx, scope.actor, query, await channelIdFilter(scope, query.channel));
    return { items: items.map(viewJob), next };
  },
});

export const job = operation({
  route: "GET /jobs/:id",
  summary: "One job",
  who: "participant",
  output: TracedJob,
  async run(scope, { params }) {
    await catchUpOnLapses(scope.tx);
    const found = await accessJob(scope, params.id);
    return { ...viewJob(found), traceUrl: scope.services.workflows.jobUrl(found.id) };
  },
});

export const jobReport = operation({
  route: "GET /jobs/:id/report",
  summary: "A job's report as it stands, in Markdown",
  who: "participant",
  output: z.object({ text: z.string() }),
  run: async (scope, { params }) => ({ text: await reportOn(scope.tx, await accessJob(scope, params.id)) }),
});

export const pauseJob = operation({
  route: "POST /jobs/:id/pause",
  summary: "Pause a job",
  description: "No new run starts. Those under way finish, and what is queued lands.",
  who: "person",
  output: Job,
  async run(scope, { params }) {
    const { tx, actor } = scope;
    await holdTasks(tx);
    const job = await accessJob(scope, params.id);
    requireCrewOrAdmin(scope, job, "pause it");
    requireNotEnded(job);
    if (job.pause) return viewJob(job);
    await update(tx, job, { pause: { cause: "person", by: actor.name } });
    await recordAudit(tx, actor, "job.pause", job.id, { channelId: job.channelId });
    return viewJob(await settle(tx, job.id));
  },
});

export const resumeJob = operation({
  route: "POST /jobs/:id/resume",
  summary: "Resume a job, or change its bounds",
  description: "A job whose time is up gets the usual time again, unless `endsAt` says otherwise.",
  who: "person",
  body: JobBounds,
  output: Job,
  async run(scope, { params, body }) {
    const { tx, actor } = scope;
    await holdTasks(tx);
    const job = await accessJob(scope, params.id);
    requireCrew(scope, job, "resume it");
    requireNotEnded(job);
    const endsAt = body.endsAt !== undefined || job.isPastDeadline ? deadlineOf(body.endsAt) : undefined;
    await update(tx, job, { ...body, endsAt, pause: null, rounds: job.pause?.cause === "done_when" ? 0 : undefined });
    const resumed = await readJob(tx, job.id);
    if (statusOf(resumed).state === "paused") {
      const [spent, option] =
        spentBound(resumed) === "cost" ? [`$${job.costUsd}`, "--budget"] : [`${job.tokens} tokens`, "--max-tokens"];
      throw new ConstellationError(
        "invalid_request",
        `Job ${job.id} has spent ${spent}, so it would pause again. Give ${option} above that.`,
      );
    }
    await recordAudit(tx, actor, "job.resume", job.id, { ...body, channelId: job.channelId });
    await nudgeWorkflow(tx, { ...job, jobId: job.id }, true);
    return viewJob(await settle(tx, job.id, resumed));
  },
});

const ENDING = { who: "person", locksRoster: true, output: Job } as const;

export const finishJob = operation({
  ...ENDING,
  route: "POST /jobs/:id/finish",
  summary: "End a job with what has landed",
  description: "Its other tasks are cancelled, and its report names them.",
  run: (scope, { params }) => endEarly(scope, params.id, "done"),
});

export const cancelJob = operation({
  ...ENDING,
  route: "POST /jobs/:id/cancel",
  summary: "Cancel a job",
  description: "Its runs are stopped. Its branch stays as it is.",
  run: (scope, { params }) => endEarly(scope, params.id, "cancelled"),
});

export const allowOnJob = operation({
  route: "POST /jobs/:id/allow",
  summary: "Let someone work on a job",
  description: "A person may then run workers for it, whose code its check runs. They join its channel.",
  who: "person",
  locksRoster: true,
  body: z.strictObject({ name: TypedName }),
  output: Job,
  async run(scope, { params, body }) {
    const { tx, actor } = scope;
    await holdTasks(tx);
    const job = await accessJob(scope, params.id);
    if (job.authorId !== actor.id)
      throw new ConstellationError(
        "forbidden",
        `Only ${job.author.name}, who started it, can let someone work on this job.`,
      );
    const allowed = await accessParticipant(scope, body.name);
    await joinChannels(tx, actor, allowed, [await accessChannel(scope, job.channel)]);
    if (crewOf(job).includes(allowed.id)) return viewJob(job);
    await update(tx, job, { allowedIds: [...job.allowedIds, allowed.id] });
    await recordAudit(tx, actor, "job.allow", job.id, { channelId: job.channelId, name: allowed.name });
    return viewJob(await readJob(tx, job.id));
  },
});

async function endEarly(scope: Scope, id: string, state: "done" | "cancelled"): Promise<Job> {
  const { tx, actor } = scope;
  await holdTasks(tx);
  const job = await accessJob(scope, id);
  requireCrewOrAdmin(scope, job, "end it");
  if (job.ending?.state === state) return viewJob(job);
  requireNotEnded(job);
  return end(tx, job, actor, { state, by: actor.name });
}
