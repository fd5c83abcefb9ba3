import { z } from "zod";
import type { Principal } from "../../domain/actor.js";
import { prepareBundle } from "../../domain/bundles.js";
import { ConstellationError } from "../../domain/errors.js";
import { newId } from "../../domain/ids.js";
import { type Ingested, ingest } from "../../domain/ingest.js";
import { roomOf } from "../../domain/jobs/state.js";
import { wordAskFirst, wordUnchanged } from "../../domain/jobs/words.js";
import { NewBundle } from "../../domain/schemas/bundles.js";
import type { Plan } from "../../domain/schemas/plans.js";
import { Submission } from "../../domain/schemas/runners.js";
import { Task } from "../../domain/schemas/tasks.js";
import { checkPlan } from "../../domain/tasks/plans.js";
import { insertBundle } from "../../store/bundles/bundles.js";
import type { Tx } from "../../store/database/queries.js";
import type { JobRow } from "../../store/jobs/read.js";
import { findParticipant } from "../../store/members/participants.js";
import { readTask } from "../../store/tasks/read.js";
import { dropOtherBundle, markBundle, markResult } from "../../store/tasks/states.js";
import { listCorrections } from "../../store/tasks/threads.js";
import { listRedactions } from "../bundles/share.js";
import { retriesOf } from "../messages/retries.js";
import { postForJob } from "../messages/server-posts.js";
import { operation, type Scope } from "../operation.js";
import { ingestTask } from "../tasks/insert.js";
import { accessHeld, accessTask, changeOnce, type TaskRef } from "../tasks/lookup.js";
import { reportBrokenTool, reportWorkingTool } from "../tasks/telling.js";
import { apply, claimEndOf, holdTasks } from "../tasks/transitions.js";
import { restoreClaims } from "./runners.js";
import { readJob, say, settle } from "./settle.js";
import { adoptPlan } from "./tasks.js";

export const submitTask = operation({
  route: "POST /tasks/:id/submit",
  summary: "End a worker's claim on a job's task, with what its run left",
  who: "person",
  idempotent: true,
  body: Submission,
  output: Task,
  run: (scope, { params, body, idempotencyKey }) =>
    changeOnce(scope, retriesOf(scope, idempotencyKey, ["submit", params.id, body.claim]), async () => {
      const { tx } = scope;
      const { task, jobId, worker } = await accessClaim(scope, params.id, body.claim);
      if (body.outcome === "given_back") {
        await apply(tx, worker, task, {
          type: body.trouble ? "break" : "release",
          commit: body.commit,
          ...(await claimEndOf(tx, task)),
        });
        if (body.trouble) reportBrokenTool(tx, task, worker, body.trouble);
      } else await judge(tx, await readJob(tx, jobId), task, worker, { ...body, outcome: body.outcome });
      await settle(tx, jobId);
      return task.id;
    }),
});

export const shareChanges = operation({
  route: "POST /tasks/:id/changes",
  summary: "Post a run's commit as a bundle, in its worker's name",
  description: "This is the copy to read. Git carries the commit itself.",
  who: "person",
  carried: "upload",
  idempotent: true,
  query: z.object({ claim: z.coerce.number().int() }),
  body: NewBundle.transform(prepareBundle),
  output: Task,
  status: 201,
  admit: (scope, { id }) => accessTask(scope, id),
  async run(scope, { params, query, body, idempotencyKey }) {
    const { tx, actor } = scope;
    const retries = retriesOf(scope, idempotencyKey, ["changes", params.id, query.claim]);
    if (await retries?.findEarlier()) return readTask(tx, actor, (await accessTask(scope, params.id)).id);
    const id = newId();
    // First, so that nothing is locked while megabytes are written.
    await insertBundle(tx, id, body);
    await holdTasks(tx);
    const { task, worker } = await accessClaim(scope, params.id, query.claim);
    const redactions = listRedactions(body, (_, index) => `file ${index + 1}`);
    await postForJob(tx, task, [{ id, bundleId: id, author: worker, text: body.text, redactions }]);
    await markBundle(tx, task.id, id);
    await retries?.remember(task.id, null);
    return readTask(tx, actor, task.id);
  },
});

async function accessClaim(
  scope: Scope,
  id: string,
  claim: number,
): Promise<{ task: TaskRef; jobId: string; worker: Principal }> {
  await restoreClaims(scope, [{ taskId: id, claim }]);
  const task = await accessHeld(scope, id, claim);
  const worker = await findParticipant(scope.tx, "server", task.holderId ?? "");
  if (task.jobId && worker) return { task, jobId: task.jobId, worker };
  throw new ConstellationError("invalid_request", `Task ${id} is in no job. Its holder says done or fail.`);
}

type Run = z.output<typeof Submission> & { outcome: "finished" | "failed" | "rejected" };

async function judge(tx: Tx, job: JobRow, held: TaskRef, worker: Principal, given: Run): Promise<void> {
  const end = await claimEndOf(tx, held);
  const fault =
    held.role === "plan" && given.outcome === "finished" && !end.question ? faultOf(given.plan, job) : undefined;
  const run = fault ? { ...given, outcome: "failed" as const, text: fault } : given;
  const said = run.text === undefined ? undefined : ingest(run.text, "text");
  const resultId = await recordResult(tx, held, worker, run, said);
  if (run.commit) await dropOtherBundle(tx, held.id, run.commit);
  const askId = newId();
  const task = await apply(
    tx,
    worker,
    { ...held, resultId },
    {
      type: "submit",
      ...end,
      outcome: run.outcome,
      commit: run.commit,
      needsApproval: held.role === "plan" ? job.approvePlan : run.askFirst.length > 0,
      isCorrected: (await listCorrections(tx, held.id, null)).length > 0,
      askId,
    },
  );
  if (run.outcome === "finished") reportWorkingTool(tx, task, worker);

  const asking = { id: askId, toId: job.authorId };
  const isAsking = task.questionId === askId;
  if (task.role === "plan") {
    if (run.plan && (isAsking || task.state === "done"))
      await adoptPlan(tx, job, job.agent, run.plan, isAsking ? askId : undefined);
    return;
  }
  if (!isAsking) return;
  const { title } = await readTask(tx, { ...worker, workspaceId: tx.workspaceId }, task.id);
  if (run.commit) {
    const concerns = run.askFirst.map((concern) => ingest(concern, "askFirst").text);
    await say(tx, job, task.id, wordAskFirst(job.author.name, title, run.commit, concerns), {
      ...asking,
      asks: "approval",
    });
  } else
    await say(tx, job, task.id, wordUnchanged(job.author.name, title, said?.text), { ...asking, asks: "question" });
}

/** What a run has said of itself stands, unless things went wrong after that. Returns the id of the task's result. */
async function recordResult(
  tx: Tx,
  task: TaskRef,
  author: Principal,
  run: Run,
  said?: Ingested,
): Promise<string | null> {
  const hasSpoken = task.said !== null && task.said !== "refused";
  if (!said || (hasSpoken && run.outcome === "finished")) return task.resultId;
  const [id = ""] = await postForJob(tx, task, [{ author, ...said }]);
  await markResult(tx, task.id, id, run.commit ? undefined : null);
  return id;
}

/** Why a plan cannot be stored, for its planner to read. */
function faultOf(plan: Plan | undefined, job: JobRow): string | undefined {
  if (!plan) return "The run gave no plan.";
  try {
    checkPlan(plan, roomOf(job));
    for (const { text, paths } of plan.tasks) ingestTask(text, paths);
    ingest(plan.preamble ?? "", "preamble");
    return undefined;
  } catch (error) {
    if (error instanceof ConstellationError) return error.message;
    throw error;
  }
}
