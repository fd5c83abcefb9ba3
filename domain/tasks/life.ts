import { ConstellationError } from "../errors.js";
import { LIMITS } from "../limits.js";
import type { Cause, SendBackCause } from "./causes.js";
import type { NotAllowed } from "./not-allowed.js";
import { GIVEN_UP, hasEnded, isIn, type TaskState } from "./states.js";

/** All of a task that its life depends on. */
export interface Life {
  id: string;
  state: TaskState;
  cause: Cause | null;
  /** A job's own task writes its plan. */
  role: "work" | "plan";
  jobId: string | null;
  attempts: number;
  /** Claims that did work on it in a job, since a person last reopened it. */
  runs: number;
  /** In a job: what the run under this claim has reported, or that its report was refused for a person's reply. */
  said: "done" | "no_change" | "fail" | "refused" | null;
  /** A task that it comes after is not done. */
  isHeldUp: boolean;
  /** Its own message is an approval that has no verdict yet. */
  needsApproval: boolean;
  /** The question or approval that it waits on. */
  questionId: string | null;
  /** The reply that says how its last run went. */
  resultId: string | null;
  /** Work on it that has not landed. */
  pendingCommit: string | null;
  commit: string | null;
}

/** How a claim ended: whose it was, and a question of theirs in the thread that is still open. */
export interface ClaimEnd {
  holder: { id: string; name: string };
  question?: { id: string; isApproval: boolean };
}

/** What a job's runner found after a run. */
export interface RunResult extends ClaimEnd {
  outcome: "finished" | "failed" | "rejected";
  commit?: string;
  /** A person must approve the commit, or the plan. */
  needsApproval: boolean;
  /** A person has replied, and the run was not given that. */
  isCorrected: boolean;
  /** The id for the server's question, should it have to ask one. */
  askId: string;
}

export type TaskEvent =
  | { type: "create" }
  /** It was edited, or a task that it comes after has changed. */
  | { type: "review" }
  | { type: "claim" }
  | { type: "pass_over"; cause: NotAllowed }
  /** A job starts with a plan of its author's. With `askId`, that needs an approval. */
  | { type: "bring_plan"; askId?: string }
  /** A task that is given back may come with the work so far. */
  | ({ type: "done" | "fail" | "lapse" | "release" | "break" | "leave"; commit?: string } & ClaimEnd)
  | ({ type: "submit" } & RunResult)
  /** What it waits on is answered or retracted. `next` is another open question of the same holder's. */
  | { type: "answer"; by: string; byPerson: boolean; verdict?: "approved" | "denied"; next?: ClaimEnd["question"] }
  /** The verdict on its own message. */
  | { type: "verdict"; by: string; verdict: "approved" | "denied" }
  /** A person replies while it is in the landing queue. */
  | { type: "correct" }
  | { type: "land"; commit: string }
  | { type: "send_back"; why: Extract<SendBackCause, "conflict" | "check" | "lost"> }
  | { type: "plan_again" }
  /** A task is dropped with the rest of a plan that was denied. */
  | { type: "cancel" | "drop" | "end_job"; by: string }
  | { type: "reopen"; by: string; byPerson: boolean }
  | { type: "revert"; taskId: string };

export type Effect =
  | "wake_assignee"
  | "find_answerer"
  | "review_dependants"
  | "report_reopened"
  | "report_failure"
  | "report_stranded"
  | "report_cancelled"
  | "cancel_planned";

const ALLOWED_FROM: Partial<Record<TaskEvent["type"], TaskState[]>> = {
  claim: ["open"],
  pass_over: ["open"],
  bring_plan: ["open"],
  done: ["claimed"],
  fail: ["claimed"],
  lapse: ["claimed"],
  release: ["claimed"],
  break: ["claimed"],
  leave: ["claimed"],
  submit: ["claimed"],
  answer: ["waiting"],
  correct: ["landing"],
  land: ["landing"],
  send_back: ["landing"],
  plan_again: ["done"],
  reopen: ["done", "failed", "cancelled"],
  revert: ["done"],
};

/** A task's whole life: what an event makes of it, and what else must then happen. Refuses an event that cannot be. */
export function step<Task extends Life>(was: Task, event: TaskEvent): { task: Task; effects: Effect[] } {
  if (ALLOWED_FROM[event.type]?.includes(was.state) === false)
    throw new ConstellationError("wrong_state", `Task ${was.id} is ${was.state}, so that cannot be done now.`);
  const task = { ...was, ...nextLife(was, event) };
  if (task.state !== "waiting") task.questionId = null;
  return { task, effects: effectsOf(was, task, event) };
}

function nextLife(was: Life, event: TaskEvent): Life {
  const task = "holder" in event && event.commit ? { ...was, pendingCommit: event.commit } : was;
  if ("question" in event && event.question) return waitForAnswer(task, event, event.question);
  switch (event.type) {
    case "create":
      return ready(task, null);
    case "review":
      return isIn(["blocked", "open"], task) || task.cause?.kind === "needs_approval" ? ready(task, task.cause) : task;
    case "claim":
      return { ...task, state: "claimed", cause: task.cause?.kind === "not_allowed" ? null : task.cause };
    case "pass_over":
      return { ...task, cause: event.cause };
    case "bring_plan":
      return event.askId
        ? { ...task, state: "waiting", cause: { kind: "plan_approval" }, questionId: event.askId }
        : { ...task, state: "done", cause: null };
    case "done":
      return { ...task, state: "done", cause: null };
    case "fail":
      return useAttempt(task, { kind: "failed", holder: event.holder.name });
    case "lapse":
      // A job's leases are short, so one that runs out says nothing about the task.
      return (task.jobId ? giveBack : useAttempt)(task, { kind: "lapsed", holder: event.holder.name });
    case "release":
      return giveBack(task, { kind: "released", holder: event.holder.name });
    case "break":
      return giveBack(task, { kind: "broken", holder: event.holder.name });
    case "leave":
      return ready(task, { kind: "left", holder: event.holder.name });
    case "submit":
      return afterRun({ ...task, runs: task.runs + 1 }, event);
    case "answer":
      return afterAnswer(task, event);
    case "verdict":
      if (!task.needsApproval || hasEnded(task)) return task;
      if (event.verdict === "approved") return ready({ ...task, needsApproval: false }, null);
      return { ...task, needsApproval: false, state: "cancelled", cause: { kind: "denied", by: event.by } };
    case "correct":
      return ready(task, { kind: "corrected" });
    case "land":
      return { ...task, state: "done", cause: null, commit: event.commit, pendingCommit: null };
    case "send_back": {
      const kept = { ...task, pendingCommit: event.why === "lost" ? null : task.pendingCommit };
      return (event.why === "check" ? useAttempt : runAgain)(kept, { kind: "sent_back", why: event.why });
    }
    case "plan_again":
      return ready({ ...task, attempts: 0, runs: 0 }, { kind: "sent_back", why: "done_when" });
    case "cancel":
    case "drop":
    case "end_job": {
      const kind = ({ cancel: "cancelled", drop: "plan_denied", end_job: "job_ended" } as const)[event.type];
      return hasEnded(task) ? task : { ...task, state: "cancelled", cause: { kind, by: event.by } };
    }
    case "reopen": {
      const cause = { kind: "reopened", by: event.by } as const;
      return event.byPerson ? ready({ ...task, attempts: 0, runs: 0 }, cause) : useAttempt(task, cause);
    }
    case "revert":
      return { ...task, state: "cancelled", cause: { kind: "reverted", taskId: event.taskId } };
  }
}

/** Open, unless something must come first. */
function ready(task: Life, cause: Cause | null): Life {
  const since = cause?.kind === "needs_approval" || cause?.kind === "not_allowed" ? null : cause;
  if (task.isHeldUp) return { ...task, state: "blocked", cause: since };
  if (!task.needsApproval) return { ...task, state: "open", cause: since };
  return { ...task, state: "waiting", cause: { kind: "needs_approval" }, questionId: task.id };
}

/** For a return that no person asked for, which must not go on for ever. */
function runAgain(task: Life, cause: Cause): Life {
  if (task.runs < LIMITS.taskRuns) return ready(task, cause);
  return { ...task, state: "failed", cause: { kind: "too_many_runs" } };
}

/** A run that got as far as its report did work, however it ended. */
function giveBack(task: Life, cause: Cause): Life {
  return task.said ? runAgain({ ...task, runs: task.runs + 1 }, cause) : ready(task, cause);
}

function useAttempt(was: Life, cause: Cause): Life {
  const task = { ...was, attempts: was.attempts + 1 };
  if (task.attempts < LIMITS.taskAttempts) return runAgain(task, cause);
  // After a lapse or a reopening, the last result is that of an earlier attempt, and would read as the reason.
  const isToldOf = cause.kind === "failed" || cause.kind === "sent_back";
  return { ...task, state: "failed", cause, resultId: isToldOf ? task.resultId : null };
}

function waitForAnswer(
  task: Life,
  end: ClaimEnd | RunResult,
  { id, isApproval }: NonNullable<ClaimEnd["question"]>,
): Life {
  const runs = task.runs + Number("outcome" in end);
  const cause = { kind: "asked", holder: end.holder.name, holderId: end.holder.id, isApproval } as const;
  return { ...task, runs, state: "waiting", cause, questionId: id };
}

function afterRun(was: Life, run: RunResult): Life {
  if (run.outcome === "failed" || was.said === "fail")
    return useAttempt({ ...was, pendingCommit: null }, { kind: "failed", holder: run.holder.name });
  const task = { ...was, pendingCommit: run.commit ?? null };
  const ask = (kind: "ask_first" | "plan_approval" | "unchanged"): Life => ({
    ...task,
    state: "waiting",
    cause: { kind },
    questionId: run.askId,
  });
  if (run.isCorrected || task.said === "refused") return ready(task, { kind: "corrected" });
  if (run.outcome === "rejected") return useAttempt(task, { kind: "sent_back", why: "review" });
  if (task.role === "plan") return run.needsApproval ? ask("plan_approval") : { ...task, state: "done", cause: null };
  if (run.commit) return run.needsApproval ? ask("ask_first") : { ...task, state: "landing", cause: null };
  return task.said === "no_change" ? { ...task, state: "done", cause: { kind: "no_change" } } : ask("unchanged");
}

function afterAnswer(task: Life, { by, byPerson, verdict, next }: Extract<TaskEvent, { type: "answer" }>): Life {
  const { cause } = task;
  if (cause?.kind === "asked" && next)
    return { ...task, cause: { ...cause, isApproval: next.isApproval }, questionId: next.id };
  if (cause?.kind === "needs_approval") return verdict ? nextLife(task, { type: "verdict", by, verdict }) : task;
  if (cause?.kind !== "ask_first" && cause?.kind !== "plan_approval")
    return (byPerson ? ready : runAgain)(task, { kind: "answered" });
  // An approval that was retracted is no yes.
  if (verdict !== "approved") return ready(task, { kind: "sent_back", why: "denied" });
  return { ...task, state: cause.kind === "ask_first" ? "landing" : "done", cause: null };
}

function effectsOf(was: Life, task: Life, event: TaskEvent): Effect[] {
  const isNewQuestion = task.questionId !== null && task.questionId !== was.questionId;
  if (task.state === was.state) return isNewQuestion ? ["find_answerer"] : [];
  const isAlone = event.type !== "drop" && event.type !== "end_job";
  const effects: [Effect, boolean][] = [
    // A new task's own message calls its assignee.
    ["wake_assignee", task.state === "open" && event.type !== "create"],
    ["find_answerer", isNewQuestion],
    ["review_dependants", task.state === "done" || was.state === "done"],
    ["report_reopened", was.state === "done" && task.role === "work"],
    ["report_failure", task.state === "failed"],
    ["report_stranded", isIn(GIVEN_UP, task) && isAlone],
    ["report_cancelled", task.state === "cancelled" && event.type !== "revert" && isAlone],
    ["cancel_planned", was.cause?.kind === "plan_approval" && task.state === "open"],
  ];
  return effects.flatMap(([effect, isDue]) => (isDue ? effect : []));
}
