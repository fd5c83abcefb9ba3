import { LIMITS } from "../limits.js";
import type { Cause, SendBackCause } from "./causes.js";
import { describeNotAllowed } from "./not-allowed.js";
import type { TaskState } from "./states.js";

export interface ReasonFacts {
  id: string;
  state: TaskState;
  cause: Cause | null;
  attempts: number;
  questionId: string | null;
  /** As far as the reader may know of them. */
  blockedBy: string[];
  /** A task that will not be done, and that this one comes after, directly or not. */
  stuckBehind: { id: string; state: TaskState } | null;
  /** The held task for whose paths a worker has passed this one over. */
  inWay?: { id: string; holder: string } | null;
}

const NAMED = 5;

const SENT_BACK: Record<SendBackCause, string> = {
  conflict: "Its change conflicts with what has landed since.",
  check: "The check failed with its change.",
  lost: "No machine at work on the job had its commit.",
  review: "Its change was turned down before the check. Its thread says why.",
  denied: "A person did not approve it.",
  done_when: "The command that says when the job is done still fails.",
};

/** Why a task is in its state, where there is more to say than the state's name. */
export function reasonOf(task: ReasonFacts): string | null {
  const { state, cause, attempts, inWay } = task;
  if (state === "blocked") return whyBlocked(task);
  if (state === "landing") return "It is in the queue to be checked and landed.";
  const happened = cause && wordCause(cause, task);
  if (inWay) return `${happened ?? ""} It waits for the paths of task ${inWay.id}, which ${inWay.holder} holds.`.trim();
  if (state !== "failed" || attempts < LIMITS.taskAttempts) return happened;
  return `Its ${LIMITS.taskAttempts} attempts are used up. ${happened ?? ""}`.trim();
}

function whyBlocked({ blockedBy, stuckBehind }: ReasonFacts): string {
  if (stuckBehind)
    return `It is stuck behind task ${stuckBehind.id}, which ${stuckBehind.state === "failed" ? "failed" : "was cancelled"}.`;
  if (blockedBy.length === 0) return "It waits for a task in a channel that you cannot read.";
  const more = blockedBy.length > NAMED ? " and more" : "";
  return `It waits for task${blockedBy.length > 1 ? "s" : ""} ${blockedBy.slice(0, NAMED).join(", ")}${more}.`;
}

function wordCause(cause: Cause, { questionId }: ReasonFacts): string {
  switch (cause.kind) {
    case "lapsed":
      return `The lease of ${cause.holder} ran out.`;
    case "failed":
      return `The last attempt, by ${cause.holder}, failed.`;
    case "released":
      return `${cause.holder} gave it back.`;
    case "broken":
      return `${cause.holder} gave it back, since its tool or its machine is not working. That used no attempt.`;
    case "left":
      return `${cause.holder} held it, and has left the channel.`;
    case "asked":
      return cause.isApproval
        ? `It waits for a verdict on approval ${questionId}, which ${cause.holder} asked for.`
        : `It waits for an answer to question ${questionId}, which ${cause.holder} asked.`;
    case "needs_approval":
      return `It waits for a verdict on approval ${questionId} before its first run.`;
    case "ask_first":
      return `Its change waits for a verdict on approval ${questionId} before it is checked.`;
    case "plan_approval":
      return `The plan waits for a verdict on approval ${questionId}.`;
    case "unchanged":
      return `Its run changed nothing. It waits for an answer to question ${questionId}.`;
    case "answered":
      return "What it waited for is answered.";
    case "corrected":
      return "A person replied while it was being worked on, so it gets another run.";
    case "no_change":
      return "Its run found nothing to change.";
    case "too_many_runs":
      return `It has had ${LIMITS.taskRuns} runs without landing.`;
    case "sent_back":
      return SENT_BACK[cause.why];
    case "reopened":
      return `${cause.by} reopened it.`;
    case "cancelled":
      return `${cause.by} cancelled it.`;
    case "denied":
      return `${cause.by} denied it.`;
    case "plan_denied":
      return `${cause.by} did not approve its plan.`;
    case "job_ended":
      return `${cause.by} ended the job before it was done.`;
    case "not_allowed":
      return describeNotAllowed(cause);
    case "reverted":
      return `Task ${cause.taskId} reverted it.`;
  }
}
