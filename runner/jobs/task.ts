import { randomUUID } from "node:crypto";
import { ConstellationError } from "../../domain/errors.js";
import { LIMITS } from "../../domain/limits.js";
import type { Task } from "../../domain/schemas/tasks.js";
import { duration } from "../../domain/wording.js";
import { changedFiles, keepCommit, resetWorktree } from "../../git/jobs/index.js";
import { OutputTail } from "../output-tail.js";
import { persist } from "../runner.js";
import { concernsOf } from "./ask-first.js";
import type { Claim, Ending } from "./claim.js";
import { handIn } from "./hand-in.js";
import { writePlan } from "./plan.js";
import { review } from "./review.js";
import { writeDraft } from "./write.js";

// Leaves room for the marks that redaction puts in, and for the server's own words.
const TEXT_BYTES = LIMITS.textBytes - 8192;
const LINES_SHOWN = 8;

/** Takes a claim to its end, whatever happens on the way. */
export async function carryOut(claim: Claim): Promise<void> {
  const isPlan = claim.assignment.role === "plan";
  claim.say(
    `${isPlan ? "is being planned by" : "goes to"} worker ${claim.worker.number}`,
    claim.assignment.task.reason ?? undefined,
  );
  const ending = await (isPlan ? writePlan(claim) : work(claim)).catch((error: Error): Ending => {
    return claim.signal.aborted ? { outcome: "given_back" } : claim.trouble(error.message);
  });
  if (ending.outcome === "finished" || ending.outcome === "rejected") claim.succeeded();
  claim.activity = "handing in";
  await submit(claim, ending)
    .catch((error) => submit(claim, endingAfter(claim, error)))
    .catch((error: Error) => claim.say("was not handed in", error.message));
}

async function work(claim: Claim): Promise<Ending> {
  const { site, worker, assignment } = claim;
  const { repository, job, unsent } = site;
  const kept = unsent.take(assignment);
  const draft = kept?.draft ?? (await writeDraft(claim, kept?.commit ?? assignment.task.pendingCommit));
  if (!("files" in draft)) return keepWorkSoFar(claim, draft);
  unsent.put(assignment, draft);
  await keepCommit(repository, job.id, draft.commit);
  if (draft.needsReview) {
    if (kept?.draft) await resetWorktree(repository, worker.folder, draft.commit);
    const refusal = await review(claim, draft);
    if (refusal) return keepWorkSoFar(claim, { ...refusal, commit: draft.commit });
    draft.needsReview = false;
  }
  return handIn(claim, draft);
}

/** The task's next run may be on another machine. What would need an approval stays on this one. */
async function keepWorkSoFar({ site, assignment }: Claim, ending: Ending): Promise<Ending> {
  const { repository, job } = site;
  const { commit } = ending;
  if (!commit) return ending;
  await keepCommit(repository, job.id, commit);
  if (!repository.remote) return ending;
  const files = await changedFiles(repository, `${commit}^`, commit);
  if ((await concernsOf(site, { commit, files })).length > 0) return ending;
  await site.publish(commit).catch((error: Error) => site.log.note(`Task ${assignment.task.id}: ${error.message}`));
  return ending;
}

async function submit(claim: Claim, ending: Ending): Promise<void> {
  const { client, repository, unsent } = claim.site;
  const { id, claim: number } = claim.assignment.task;
  const submission = {
    ...ending,
    claim: number,
    text: ending.text && fitted(ending.text),
    trouble: ending.trouble && { ...ending.trouble, text: fitted(ending.trouble.text) },
  };
  const sending = { idempotencyKey: randomUUID() };
  const task = await persist(() => client.submitTask(id, submission, sending), repository.signal);
  if (ending.outcome !== "given_back") unsent.forget(id);
  tell(claim, ending, task);
}

/** What to say instead, if the server did not take an ending. */
function endingAfter(claim: Claim, error: unknown): Ending {
  if (!(error instanceof ConstellationError) || error.code === "not_holder") throw error;
  const text = `The server refused the run's result. ${error.message}`;
  return ["invalid_request", "too_large"].includes(error.code) ? { outcome: "failed", text } : claim.trouble(text);
}

function fitted(text: string): string {
  const tail = new OutputTail();
  tail.add(Buffer.from(text));
  return tail.text(TEXT_BYTES) || "Nothing was printed.";
}

function tell(claim: Claim, { outcome, text, trouble, plan }: Ending, { state, reason }: Task): void {
  if (trouble) {
    const rest = duration(Date.parse(String(trouble.retryAt)) - Date.now());
    claim.say(`is given back, and worker ${claim.worker.number} rests for ${rest}`, excerpt(trouble.text));
  } else if (state === "waiting") claim.say("waits on a person", reason ?? undefined);
  else if (state === "landing") claim.say("is in the queue to land");
  else if (outcome === "given_back") claim.say("is given back");
  else if (outcome === "finished")
    claim.say(plan && state === "done" ? "is planned" : `is ${state}`, reason ?? undefined);
  else claim.say(state === "failed" ? "has used its last attempt" : "goes back for another run", text && excerpt(text));
}

/** The first line gives the cause, and the last ones what was printed. */
function excerpt(text: string): string {
  const [cause, ...rest] = text.split("\n").filter((line) => line.trim() !== "");
  return [cause, ...rest.slice(-LINES_SHOWN)].map((line) => line?.slice(0, 300)).join("\n");
}
