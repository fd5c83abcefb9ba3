import { ConstellationError } from "../../domain/errors.js";
import { ingest } from "../../domain/ingest.js";
import { roomOf, statusOf } from "../../domain/jobs/state.js";
import { wordHeadReport, wordSendBack } from "../../domain/jobs/words.js";
import { LIMITS } from "../../domain/limits.js";
import { Job } from "../../domain/schemas/jobs.js";
import { HeadReport, Landing, SendBack } from "../../domain/schemas/runners.js";
import { Task } from "../../domain/schemas/tasks.js";
import { addToJob } from "../../store/jobs/jobs.js";
import type { JobRow } from "../../store/jobs/read.js";
import type { TaskRow } from "../../store/tasks/rows.js";
import { findTasks } from "../../store/tasks/states.js";
import { retriesOf } from "../messages/retries.js";
import { operation, type Scope } from "../operation.js";
import { changeOnce } from "../tasks/lookup.js";
import { apply, applyAll, type Change } from "../tasks/transitions.js";
import { requireNotEnded, viewJob } from "./lookup.js";
import { holdAsRunner, requireLander } from "./runners.js";
import { end, say, settle, update } from "./settle.js";

export const landTasks = operation({
  route: "POST /jobs/:id/land",
  summary: "Move a job's head to a commit that passed the check, and mark its tasks done",
  description:
    "All of it or none: it is refused if the head has moved, or a task is no longer queued with that commit.",
  who: "person",
  body: Landing,
  output: Job,
  async run(scope, { params, body }) {
    const { tx, actor } = scope;
    const job = await holdAsRunner(scope, params.id);
    const tasks = new Map(
      (
        await findTasks(
          tx,
          body.tasks.map(({ taskId }) => taskId),
        )
      ).map((task) => [task.id, task]),
    );
    const hasLanded = body.tasks.every(({ taskId, commit }) => tasks.get(taskId)?.commit === commit);
    if (job.head === body.to && hasLanded) return viewJob(job);
    requireNotEnded(job);
    requireLander(scope, job, body.runner);
    requireHead(job, body.from);
    if (body.tasks.length > 0 && statusOf(job).next !== "land") throw movedOn("Nothing may land now");
    const landed = body.tasks.map(
      ({ taskId, queued, commit }): Change => [
        requireQueued(job, tasks.get(taskId), { taskId, queued }),
        { type: "land", commit },
      ],
    );
    await update(tx, job, { head: body.to, deleted: body.deleted.map((path) => ingest(path, "deleted").text) });
    await addToJob(tx, job.id, body);
    await cancelReverted(scope, await applyAll(tx, actor, landed));
    return viewJob(await settle(tx, job.id));
  },
});

export const sendBack = operation({
  route: "POST /jobs/:id/send-back",
  summary: "Return a task from a job's landing queue",
  who: "person",
  idempotent: true,
  body: SendBack,
  output: Task,
  run: (scope, { params, body, idempotencyKey }) =>
    changeOnce(scope, retriesOf(scope, idempotencyKey, ["send back", body.taskId, body.queued]), async () => {
      const { tx, actor } = scope;
      const job = await holdAsRunner(scope, params.id);
      requireLander(scope, job, body.runner);
      const task = requireQueued(job, (await findTasks(tx, [body.taskId]))[0], body);
      const { text, redactions } = ingest(body.text, "text");
      const resultId = await say(tx, job, task.id, wordSendBack({ ...body, text }), { redactions });
      await addToJob(tx, job.id, body);
      await apply(tx, actor, { ...task, resultId }, { type: "send_back", why: body.cause });
      await settle(tx, job.id);
      return task.id;
    }),
});

export const reportHead = operation({
  route: "POST /jobs/:id/head",
  summary: "Say what a check of a job's own head showed",
  description: "This ends the job, has it planned again, or pauses it.",
  who: "person",
  locksRoster: true,
  body: HeadReport,
  output: Job,
  async run(scope, { params, body }) {
    const { tx, actor } = scope;
    const { outcome } = body;
    const job = await holdAsRunner(scope, params.id);
    requireHead(job, body.head);
    if (outcome === "passed" ? job.ending : job.pause?.cause === outcome) return viewJob(job);
    requireNotEnded(job);
    requireLander(scope, job, body.runner);
    if (outcome !== "machine" && outcome !== "branch" && statusOf(job).next !== "end")
      throw movedOn("The job has more to do");
    await addToJob(tx, job.id, body);
    // With every task cancelled there is nothing that could be called done.
    if (outcome === "passed")
      return end(tx, job, actor, { state: job.tasks.done > 0 ? "done" : "cancelled", by: null });

    const { text, redactions } = ingest(body.text ?? "", "text");
    await say(tx, job, job.id, wordHeadReport({ ...body, text }), { redactions });
    await (outcome === "done_when" ? startRound(scope, job) : update(tx, job, { pause: { cause: outcome } }));
    return viewJob(await settle(tx, job.id));
  },
});

async function startRound({ tx, actor }: Scope, job: JobRow): Promise<void> {
  const rounds = job.rounds + 1;
  if (rounds >= LIMITS.jobRounds) return update(tx, job, { rounds, pause: { cause: "done_when" } });
  await update(tx, job, { rounds, pause: roomOf(job) === 0 ? { cause: "tasks" } : undefined });
  await applyAll(
    tx,
    actor,
    (await findTasks(tx, [job.id])).map((planner) => [planner, { type: "plan_again" }]),
  );
}

async function cancelReverted({ tx, actor }: Scope, landed: TaskRow[]): Promise<void> {
  for (const { id, revertsId } of landed) {
    const [reverted] = revertsId ? await findTasks(tx, [revertsId]) : [];
    if (reverted?.state === "done") await apply(tx, actor, reverted, { type: "revert", taskId: id });
  }
}

function requireHead({ head }: JobRow, expected: string): void {
  if (head !== expected) throw movedOn(`The job's head is ${head}`);
}

function requireQueued(
  job: JobRow,
  task: TaskRow | undefined,
  { taskId, queued }: Pick<SendBack, "taskId" | "queued">,
): TaskRow {
  if (task?.jobId === job.id && task.state === "landing" && task.pendingCommit === queued) return task;
  throw movedOn(`Task ${taskId} is not in the queue with this commit`);
}

function movedOn(fact: string): ConstellationError {
  return new ConstellationError("wrong_state", `${fact}. Read the job's board again.`);
}
