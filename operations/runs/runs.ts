import { hashSecret, newId } from "../../domain/ids.js";
import { ingest } from "../../domain/ingest.js";
import { addsTo, raisedBy } from "../../domain/runs/spending.js";
import { NoContent, PageQuery, pageOf } from "../../domain/schemas/common.js";
import { NewRun, Run, RunStart, RunUpdate } from "../../domain/schemas/runs.js";
import { lockTasks } from "../../store/database/locks.js";
import { findStarted, insertRun, listRuns, noteRunSeen, saveRun } from "../../store/runs/runs.js";
import { restoreClaims } from "../jobs/runners.js";
import { operation } from "../operation.js";
import { accessHeld, accessTask } from "../tasks/lookup.js";
import { holdTasks } from "../tasks/transitions.js";
import { chargeRise, shareFor } from "./budget.js";
import { accessOwnRun } from "./lookup.js";

export const taskRuns = operation({
  route: "GET /tasks/:id/runs",
  summary: "List a task's runs, oldest first",
  who: "participant",
  query: PageQuery,
  output: pageOf(Run),
  run: async (scope, { params, query }) =>
    listRuns(scope.tx, scope.actor, query, (await accessTask(scope, params.id)).id),
});

export const startRun = operation({
  route: "POST /tasks/:id/runs",
  summary: "Record the start of a run",
  description: "For the task's holder or, in a job, its runner.",
  who: "active",
  idempotent: true,
  body: NewRun,
  output: RunStart,
  async run(scope, { params, body: { claim, role, tool = null, wantsBudget }, idempotencyKey }) {
    const { tx, actor } = scope;
    await holdTasks(tx);
    await restoreClaims(scope, [{ taskId: params.id, claim }]);
    const { id: taskId, jobId, channelId, holderId } = await accessHeld(scope, params.id, claim);
    const attempt = { taskId, claim, startKey: idempotencyKey ? hashSecret(idempotencyKey) : null };
    const earlier = await findStarted(tx, attempt);
    if (earlier) return earlier;
    const share = jobId && wantsBudget ? await shareFor(tx, jobId, taskId) : null;
    if (typeof share === "string") return { id: null, budget: share };
    const started = { id: newId(), budgetUsd: share };
    const who = { agentId: holderId ?? actor.id, recorderId: actor.id };
    await insertRun(tx, { ...started, ...attempt, ...who, jobId, channelId, role, tool });
    return started;
  },
});

export const updateRun = operation({
  route: "PATCH /runs/:id",
  summary: "Say that a run of yours is alive, what it has used, or how it ended",
  who: "participant",
  body: RunUpdate,
  output: NoContent,
  status: 204,
  async run(scope, { params: { id }, body: { usage, outcome, refused } }) {
    const { tx } = scope;
    if (!outcome && !addsTo(await accessOwnRun(scope, id), usage)) return void (await noteRunSeen(tx, id));
    await lockTasks(tx);
    const run = await accessOwnRun(scope, id);
    if (run.hasEnded) return;
    // A paused agent's run still ends and is charged, but it says nothing.
    const words = run.logErased || scope.actor.paused ? [] : refused.map((text) => ingest(text, "refused").text);
    const figures = raisedBy(run, usage);
    await saveRun(tx, id, figures, outcome && { outcome, refused: words });
    if (run.jobId && addsTo(run, usage)) await chargeRise(tx, run.jobId, run, figures);
  },
});
