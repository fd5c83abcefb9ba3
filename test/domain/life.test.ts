import fc from "fast-check";
import { expect, test } from "vitest";
import { statusOf } from "../../domain/jobs/state.js";
import { LIMITS } from "../../domain/limits.js";
import { step } from "../../domain/tasks/life.js";
import { reasonOf } from "../../domain/tasks/reasons.js";
import { countsOf, TASK_STATES } from "../../domain/tasks/states.js";

const holder = { id: "w", name: "worker" };
const fresh = (terms = {}) => ({
  ...{ id: "t", state: "blocked", cause: null, role: "work", jobId: null, attempts: 0, runs: 0, said: null },
  ...{ isHeldUp: false, needsApproval: false, questionId: null, resultId: null, pendingCommit: null, commit: null },
  ...terms,
});

const question = fc.option(fc.record({ id: fc.constant("q"), isApproval: fc.boolean() }), { nil: undefined });
const ofAgents = fc.oneof(
  fc.constant({ type: "claim" }),
  fc.record({ type: fc.constantFrom("lapse", "release", "break"), holder: fc.constant(holder), question }),
  fc.record({
    type: fc.constant("submit"),
    holder: fc.constant(holder),
    question,
    outcome: fc.constantFrom("finished", "failed", "rejected"),
    commit: fc.constantFrom("c", undefined),
    needsApproval: fc.boolean(),
    isCorrected: fc.constant(false),
    askId: fc.constant("ask"),
  }),
  fc.record({ type: fc.constant("send_back"), why: fc.constantFrom("conflict", "check", "lost") }),
  fc.constant({ type: "answer", by: "worker", byPerson: false }),
);
const said = fc.constantFrom(null, "done", "no_change", "fail");

/** Each state that the events bring a job's task into. One that cannot happen is refused, and changes nothing. */
function* live(events, terms = {}) {
  let { task } = step(fresh({ jobId: "j", ...terms }), { type: "create" });
  for (const [event, report] of events) {
    // Only a person can answer what the server asks.
    if (event.type === "answer" && task.cause?.kind !== "asked") continue;
    const was = task.state === "claimed" ? { ...task, said: report } : task;
    try {
      task = step(was, event).task;
    } catch (error) {
      expect(error.code).toBe("wrong_state");
      continue;
    }
    yield { was, event, task };
  }
}

const runs = fc.array(fc.tuple(ofAgents, said), { minLength: 300, maxLength: 600 });

test("without a landing, a job's task is done only if its run said that there was nothing to change", () => {
  fc.assert(
    fc.property(runs, (events) => {
      for (const { was, event, task } of live(events)) {
        if (task.state === "done") expect([was.said, event.commit]).toEqual(["no_change", undefined]);
        if (task.state === "landing")
          expect(event).toMatchObject({ commit: "c", needsApproval: false, question: undefined });
        expect(task.runs).toBeLessThanOrEqual(LIMITS.taskRuns);
        expect(task.attempts).toBeLessThanOrEqual(LIMITS.taskAttempts);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("a claim that ends with its holder's question open waits, uses no attempt, and says for what", () => {
  fc.assert(
    fc.property(runs, (events) => {
      for (const { was, event, task } of live(events)) {
        if (event.question) expect(task).toMatchObject({ state: "waiting", attempts: was.attempts, questionId: "q" });
        if (task.state === "done" || task.state === "claimed") continue;
        expect(reasonOf({ ...task, blockedBy: [], stuckBehind: null })).toMatch(/\w/);
      }
    }),
    { seed: 2, numRuns: 60 },
  );
});

test("nothing that agents do starts a task that needs an approval", () => {
  fc.assert(
    fc.property(runs, (events) => [...live(events, { needsApproval: true })].length === 0),
    { seed: 3, numRuns: 20 },
  );
});

test("a job always has something for a runner to do, has a task held, waits on a person, or has ended", () => {
  const counts = fc.record(Object.fromEntries(TASK_STATES.map((state) => [state, fc.constantFrom(0, 0, 1)])));
  const facts = fc.record({
    ending: fc.constant(null),
    pause: fc.option(fc.record({ cause: fc.constantFrom("person", "tasks", "machine") })),
    planState: fc.constantFrom("open", "claimed", "waiting", "failed", "done", "done", "done"),
    tasks: counts.map(countsOf),
    isPastDeadline: fc.boolean(),
    budgetUsd: fc.constantFrom(null, 1),
    costUsd: fc.constantFrom(null, 0.5, 1),
    maxTokens: fc.constantFrom(null, 10),
    tokens: fc.constantFrom(0, 10),
  });
  fc.assert(
    fc.property(facts, (job) => {
      const { state, free, next } = statusOf(job);
      const isHeld = job.tasks.claimed > 0 || job.planState === "claimed";
      if (state === "running" || state === "planning") expect(free > 0 || next !== null || isHeld).toBe(true);
      if (job.isPastDeadline || job.pause || (job.costUsd === job.budgetUsd && job.costUsd)) expect(free).toBe(0);
      if (next === "end") expect({ ...job.tasks, done: 0, cancelled: 0 }).toEqual(countsOf({}));
    }),
    { seed: 4, numRuns: 3000 },
  );
});
