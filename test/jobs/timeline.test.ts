import { expect, test } from "vitest";
import { LIMITS } from "../../domain/limits.js";
import { expireSome } from "../../operations/workspaces/expiry.js";
import { githubToken } from "../support/secrets.js";
import { useServer } from "../support/server.js";
import { commitId, diffOf, planOf, playedJob } from "./protocol.js";

const server = useServer({ worker: false });

test("a timeline has each run, each wait with its end, and the landings in the branch's order", async () => {
  const { ada, id, take, land, sendBack, workers } = await playedJob(server, { plan: planOf("a", "b") });
  const [a, b] = [await take(0), await take(1)];
  const run = await ada.startRun(a.id, { claim: 1, role: "work" });
  await ada.updateRun(run.id, { usage: { costUsd: 0.5, inputTokens: 3, outputTokens: 4 }, outcome: "finished" });
  const { questionId } = await a.commit({ askFirst: ["ci.yml"] });
  await b.commit();
  await sendBack("conflict");
  const again = await take(1);
  const { bundleId } = await again.change("b.js");
  await ada.pauseJob(id);
  await ada.reply(questionId, { text: "Yes", verdict: "approved" });
  await ada.resumeJob(id);
  await land();

  const timeline = await ada.jobTimeline(id);
  expect(timeline.workers).toMatchObject([{ id: workers[0].agent.id }]);
  expect(timeline.runs).toMatchObject([{ id: run.id, taskId: a.id, outcome: "finished", costUsd: 0.5, tokens: 7 }]);
  expect(timeline.waits).toMatchObject([
    { kind: "landing", taskId: b.id, outcome: "conflict", commit: null, bundleId: null },
    { kind: "waiting", taskId: a.id, outcome: "landing" },
    { kind: "paused", taskId: id, outcome: "running" },
    { kind: "landing", taskId: b.id, outcome: "done", commit: (await ada.task(b.id)).commit, bundleId },
    { kind: "landing", taskId: a.id, outcome: "done", commit: (await ada.job(id)).head, bundleId: null },
  ]);

  await ada.pauseJob(id);
  const later = await ada.jobTimeline(id, { since: new Date(Date.parse(timeline.now) + 1).toISOString() });
  expect(later).toMatchObject({ runs: [], waits: [{ kind: "paused", endedAt: null }], isCut: false });
});

test("a long timeline keeps its latest items, and says so", async () => {
  const { ada, team, id } = await playedJob(server, { plan: planOf("a") });
  await server.sql(
    `insert into job_waits (workspace_id, job_id, task_id, kind, ended_at, outcome)
     select $1, $2, $2, 'paused', now() + n * interval '1 s', n from generate_series(0, $3) n`,
    [team.id, id, LIMITS.timelineItems],
  );
  const { waits, isCut } = await ada.jobTimeline(id);
  expect([waits.length, waits[0].outcome, isCut]).toEqual([LIMITS.timelineItems, "1", true]);
});

test("a check is recorded by the lander alone, in any order, redacted, and erased by a retraction", async () => {
  const { ada, team, id, runner, take, sendBack } = await playedJob(server, { plan: planOf("a") });
  const a = await take();
  await a.commit();
  const check = { runner, kind: "tasks", commit: commitId(), taskIds: [a.id] } as const;
  const outcomes = async () => (await ada.jobTimeline(id)).checks.map(({ outcome }) => outcome);
  await expect(ada.recordCheck(id, { ...check, id: "x", runner: "other" })).rejects.toMatchObject({
    code: "not_holder",
  });
  await expect(a.run.recordCheck(id, { ...check, id: "x" })).rejects.toMatchObject({ code: "forbidden" });

  await ada.recordCheck(id, { ...check, id: "one", outcome: "failed", tookMs: 5000, output: `No ${githubToken()}` });
  await ada.recordCheck(id, { ...check, id: "one" });
  const first = await ada.jobCheck(id, "one");
  expect(first).toMatchObject({ outcome: "failed", taskIds: [a.id], output: expect.stringMatching(/^No \[redacted/) });
  expect(Date.parse(first.endedAt) - Date.parse(first.startedAt)).toBe(5000);
  await expect((await team.asPerson("bob")).jobCheck(id, "one")).rejects.toMatchObject({ code: "not_found" });

  for (const name of ["two", "three"]) await ada.recordCheck(id, { ...check, id: name });
  expect(await outcomes()).toEqual(["failed", "lost", null]);
  await ada.retract((await sendBack("check")).resultId);
  await ada.recordCheck(id, { ...check, id: "three", outcome: "passed", output: "The same words" });
  for (const name of ["one", "three"]) expect((await ada.jobCheck(id, name)).output).toBe("[retracted]\n");

  await ada.recordCheck(id, { ...check, id: "four" });
  await ada.leaveJob(id, { runner, agentIds: [] });
  expect(await outcomes()).toEqual(["failed", "lost", "passed", "lost"]);
});

test("checks and waits are exported, and a check's output goes with its task's thread", async () => {
  const { ada, team, id, runner, take, land } = await playedJob(server, { plan: planOf("a") });
  const a = await take();
  await a.commit();
  const check = {
    id: "one",
    kind: "tasks",
    commit: commitId(),
    taskIds: [a.id],
    outcome: "passed",
    output: "ok",
  } as const;
  await ada.recordCheck(id, { ...check, runner });
  await land();
  await ada.finishJob(id);
  const exported = async (reader) => {
    const lines = [];
    for await (const { type, data } of reader.export()) if (type === "check" || type === "wait") lines.push(data);
    return lines;
  };
  expect(await exported(ada)).toMatchObject([
    { ...check, jobId: id },
    { kind: "landing", taskId: a.id, jobId: id },
  ]);
  expect(await exported(await team.asPerson("bob"))).toEqual([]);

  await ada.updateWorkspace({ retentionDays: 30 });
  const own = `where workspace_id = '${team.id}'`;
  await server.sql(`delete from outbox ${own}; update inbox_entries set acked_at = now() ${own};
    update messages set created_at = '2020-01-01' ${own} and thread_id = '${a.id}';
    update tasks set changed_at = '2020-01-01' ${own}; update jobs set ended_at = '2020-01-01' ${own}`);
  await server.services.db.transaction(team.id, (tx) => expireSome(tx, 0));
  await expect(ada.task(a.id)).rejects.toMatchObject({ code: "not_found" });
  expect((await ada.jobCheck(id, "one")).output).toBeNull();
});

test("an earlier run's diff does not stand for a commit that came without one", async () => {
  const { ada, take, sendBack } = await playedJob(server, { plan: planOf("a") });
  expect((await (await take()).change("a.js")).bundleId).not.toBeNull();
  await sendBack("check");
  const second = await take();
  await ada.shareChanges(second.id, diffOf(commitId(), "a.js"), { claim: second.task.claim });
  expect(await second.commit({ askFirst: [".env"] })).toMatchObject({ state: "waiting", bundleId: null });
});
