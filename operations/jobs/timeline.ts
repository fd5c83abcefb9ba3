import { z } from "zod";
import { ConstellationError } from "../../domain/errors.js";
import { ingest } from "../../domain/ingest.js";
import { NoContent, Since } from "../../domain/schemas/common.js";
import { CheckReport } from "../../domain/schemas/runners.js";
import { CheckWithOutput, Timeline } from "../../domain/schemas/timeline.js";
import { findCheck, saveCheck } from "../../store/jobs/checks.js";
import { readTimeline } from "../../store/jobs/timeline.js";
import { operation } from "../operation.js";
import { accessJob, requireCrew } from "./lookup.js";
import { leaseName, requireLander } from "./runners.js";

export const jobTimeline = operation({
  route: "GET /jobs/:id/timeline",
  summary: "When a job's runs, checks, waits and landings began and ended",
  description: "To follow it, pass as `since` a minute before the last answer's `now`, and replace items by their ids.",
  who: "participant",
  query: z.object({ since: Since.optional().describe("Only what had not ended by then") }),
  output: Timeline,
  run: async (scope, { params, query }) => readTimeline(scope.tx, (await accessJob(scope, params.id)).id, query.since),
});

export const jobCheck = operation({
  route: "GET /jobs/:id/checks/:check",
  summary: "One run of a job's check, with the end of its output",
  who: "participant",
  output: CheckWithOutput,
  async run(scope, { params }) {
    const check = await findCheck(scope.tx, (await accessJob(scope, params.id)).id, params.check);
    if (check) return check;
    throw new ConstellationError("not_found", "The job has no check with this id. Its timeline lists them.");
  },
});

export const recordCheck = operation({
  route: "POST /jobs/:id/checks",
  summary: "Record that a check has begun, or how it ended",
  description: "For the runner that holds the landing lease. It is there to be read, and decides nothing.",
  who: "person",
  body: CheckReport,
  output: NoContent,
  status: 204,
  async run(scope, { params, body: { runner, outcome = null, output, ...check } }) {
    const job = await accessJob(scope, params.id);
    requireCrew(scope, job, "work on it");
    requireLander(scope, job, runner);
    const stored = outcome && ingest(output, "output").text;
    await saveCheck(scope.tx, { ...check, jobId: job.id, lander: leaseName(scope, runner), outcome, output: stored });
  },
});
