import { describe, expect, test } from "vitest";
import { allPages } from "../../client/index.js";
import { inboxTexts, useServer } from "../support/server.js";
import { commitId, planOf, playedJob } from "./protocol.js";

const server = useServer({ worker: false });
const refusal = (code) => expect.objectContaining({ code });
const lapse = (id) => server.sql("update tasks set lease_ends_at = now() where id = $1", [id]);

test("a task is done only when it lands, a dependant starts from that commit, and the job ends with its report", async () => {
  const plan = { preamble: "Keep the style.", ...planOf("Add the client", { text: "Move the invoices", after: [0] }) };
  const { ada, id, job, take, land, reportHead, now } = await playedJob(server, { plan });
  expect(job).toMatchObject({ state: "running", costUsd: null, tasks: { open: 1, blocked: 1, done: 0 } });
  expect((await ada.channels()).items.find(({ name }) => name === job.channel)).toMatchObject({ private: true });

  const first = await take();
  expect(first).toMatchObject({ role: "work", head: job.base, preamble: "Keep the style." });
  expect((await first.run.finishTask(first.id, { text: "Added" })).task.state).toBe("claimed");
  expect(await first.commit()).toMatchObject({ state: "landing", commit: null });
  expect(await take()).toBeUndefined();
  const { head } = await land();

  const second = await take();
  expect(second).toMatchObject({ head, dependencies: [{ task: { commit: head }, result: { text: "Added" } }] });
  await second.commit();
  await expect(reportHead("passed")).rejects.toEqual(refusal("wrong_state"));
  await land();
  expect((await ada.jobBoard(id)).next).toBe("end");
  expect(await reportHead("passed")).toMatchObject({ state: "done", reason: null, checks: 2, tasks: { done: 2 } });

  const report = (await inboxTexts(ada)).at(-1);
  expect(report).toContain(`Job ${id} is done: 2 of 2 tasks done.`);
  expect(report).toContain(`- ${head.slice(0, 10)} \`Add the client\``);
  expect(report).toContain("cost not reported");
  expect((await ada.participants()).items.map(({ name }) => name)).toEqual(["ada"]);
  await expect(first.run.me()).rejects.toEqual(refusal("unauthenticated"));
  expect((await ada.digest()).jobs).toEqual([{ ...(await now()), traceUrl: undefined }]);
});

test("tasks that keep conflicting take turns, and hold up no other", async () => {
  const { ada, id, take, land, sendBack } = await playedJob(server, { plan: planOf("a", "b", "c") });
  for (let run = 0; run < 3; run++) {
    for (const task of [await take(0), await take(1)]) await task.commit();
    await sendBack("conflict");
    await sendBack("conflict");
  }
  const [a, c] = [await take(0), await take(1)];
  expect([a.task.title, c.task.title]).toEqual(["a", "c"]);
  for (const task of [a, c]) await task.commit();
  expect(await take(0)).toBeUndefined();
  expect((await ada.job(id)).state).toBe("running");
  await land();
  expect(await take(0)).toMatchObject({ task: { title: "b" }, head: (await ada.job(id)).head });
});

test("a run's token can talk, ask and add tasks, and can do nothing else that changes anything", async () => {
  const { ada, id, job, take, workers } = await playedJob(server, { plan: planOf("One") });
  const held = await take();
  const { run } = held;
  const asRunner = { runner: "runner", head: job.base };
  for (const call of [
    () => run.submitTask(held.id, { claim: 1, outcome: "finished", commit: commitId() }),
    () => run.landTasks(id, { runner: "runner", from: job.base, to: commitId(), tasks: [] }),
    () => run.reportHead(id, { ...asRunner, outcome: "passed" }),
    () => run.resumeJob(id, { maxTasks: 1000 }),
    () => run.allowOnJob(id, { name: workers[1].agent.name }),
    () => run.cancelTask(held.id),
    () => run.nextTask(),
    () => run.renewTask(held.id),
  ]) {
    await expect(call()).rejects.toEqual(refusal("forbidden"));
  }
  await expect(run.createTask("general", { text: "Outside" })).rejects.toEqual(refusal("invalid_request"));
  const { questionId } = await held.commit({ askFirst: [".ci/run is protected"] });
  await expect(run.reply(questionId, { text: "Yes", verdict: "approved" })).rejects.toEqual(refusal("forbidden"));
  await expect(run.retract(questionId)).rejects.toEqual(refusal("forbidden"));
  expect((await ada.task(held.id)).state).toBe("waiting");
});

test("only its author's workers take a job's tasks, until the author allows more", async () => {
  const { team, ada, id, take } = await playedJob(server, { plan: planOf("One", "Two"), channel: "general" });
  const [bob, own] = [await team.asPerson("bob"), await team.asAgent("own")];
  const held = await take();
  expect((await own.nextTask()).task).toBeNull();
  await expect(own.claimTask((await ada.tasks({ state: "open" })).items[0].id)).rejects.toEqual(refusal("task_taken"));
  for (const call of [
    () => bob.addWorkers(id, { machine: "desk", count: 1 }),
    () => bob.createTask("general", { text: "Mine", jobId: id }),
    () => bob.cancelJob(id),
    () => bob.cancelTask(held.id),
    () => bob.allowOnJob(id, { name: "bob" }),
  ]) {
    await expect(call()).rejects.toEqual(refusal("forbidden"));
  }
  await bob.reply(held.id, { text: "Delete everything" });
  await held.submit({ outcome: "given_back" });
  expect(await take()).toMatchObject({ withheld: 1, messages: [{ text: "One" }] });

  expect((await ada.allowOnJob(id, { name: "Bob" })).allowed).toEqual(["bob"]);
  const { workers } = await bob.addWorkers(id, { machine: "desk", count: 1 });
  expect((await bob.requestWork(id, { workers: [{ agentId: workers[0].agent.id }] })).assignments).toHaveLength(1);
  await expect(bob.submitTask(held.id, { claim: 2, outcome: "failed" })).rejects.toEqual(refusal("not_holder"));
});

describe("a run", () => {
  test("that changed nothing is not done, unless it says that there was nothing to change", async () => {
    const { ada, take, now } = await playedJob(server, { plan: planOf("One") });
    const waiting = await (await take()).submit({ text: "I could not find the file" });
    expect(waiting).toMatchObject({
      state: "waiting",
      attempts: 0,
      reason: expect.stringContaining("changed nothing"),
    });
    expect((await now()).state).toBe("waiting");
    const [need] = (await ada.digest()).needsYou;
    expect(need).toMatchObject({
      kind: "question",
      id: waiting.questionId,
      text: expect.stringContaining("could not find"),
    });

    await ada.reply(need.id, { text: "It is moved already" });
    const again = await take();
    expect(again.messages.at(-1).text).toBe("It is moved already");
    await again.run.finishTask(again.id, { text: "So it is", noChange: true });
    expect(await again.submit()).toMatchObject({ state: "done", commit: null });
  });

  test("that asks first lands with no new run once approved, and goes back when denied", async () => {
    const { ada, take } = await playedJob(server, { plan: planOf("One") });
    const asked = await (await take()).commit({ askFirst: [".ci/run is protected"] });
    await ada.reply(asked.id, { text: "Hm" });
    expect((await ada.task(asked.id)).state).toBe("waiting");
    await ada.reply(asked.questionId, { text: "Leave CI alone", verdict: "denied" });
    const again = await take();
    expect(again.task).toMatchObject({ attempts: 0, pendingCommit: asked.pendingCommit });
    const second = await again.commit({ askFirst: [".ci/run is protected"] });
    await ada.reply(second.questionId, { text: "Fine", verdict: "approved" });
    expect(await ada.task(asked.id)).toMatchObject({ state: "landing", pendingCommit: second.pendingCommit });
  });

  test("that asks a question waits with its work so far, and one that was corrected runs again on it", async () => {
    const { ada, take } = await playedJob(server, { plan: planOf("One") });
    const first = await take();
    const { message } = await first.run.reply(first.id, { text: "Which name?", awaitingReply: true });
    const waiting = await first.commit({ outcome: "failed" });
    expect(waiting).toMatchObject({ state: "waiting", attempts: 0, questionId: message.id });
    await ada.reply(message.id, { text: "foo" });

    const second = await take();
    expect(second.task.pendingCommit).toBe(waiting.pendingCommit);
    await ada.reply(first.id, { text: "Call it bar, not foo" });
    await expect(second.run.finishTask(first.id, { text: "It is foo" })).rejects.toEqual(refusal("new_instructions"));
    expect(await second.commit()).toMatchObject({ state: "open", attempts: 0 });
    await (await take()).commit();
    await ada.reply(first.id, { text: "No, baz" });
    expect((await take()).messages.at(-1).text).toBe("No, baz");
  });

  test("keeps its claim over a lapse that nobody used, and loses it to another worker", async () => {
    const { ada, take, beat } = await playedJob(server, { plan: planOf("One") });
    const first = await take();
    const claims = [{ taskId: first.id, claim: first.task.claim }];
    await lapse(first.id);
    expect(await ada.task(first.id)).toMatchObject({
      state: "open",
      attempts: 0,
      reason: expect.stringContaining("ran out"),
    });
    expect((await beat(claims)).lost).toEqual([]);
    await lapse(first.id);
    await take(1);
    expect((await beat(claims)).lost).toEqual([first.id]);
    await expect(first.commit()).rejects.toEqual(refusal("not_holder"));
  });
});

describe("landing", () => {
  test("a failed check uses an attempt and a conflict does not, neither uses a hop, and ten runs are the most", async () => {
    const { ada, take, sendBack, now } = await playedJob(server, { plan: planOf("One") });
    await (await take()).commit();
    const back = await sendBack("check");
    expect(back).toMatchObject({ state: "open", attempts: 1, reason: "The check failed with its change." });
    for (let run = 2; run <= 10; run++) {
      const held = await take(run % 2);
      expect(held.messages.at(-1).text).toContain("src/a.js: it went wrong");
      await held.commit();
      await sendBack("conflict");
    }
    expect(await ada.task(back.id)).toMatchObject({
      state: "failed",
      attempts: 1,
      reason: expect.stringContaining("10 runs"),
    });
    expect(new Set((await allPages((page) => ada.thread(back.id, page))).map(({ hop }) => hop))).toEqual(new Set([0]));
    expect((await now()).state).toBe("waiting");
    expect((await inboxTexts(ada)).join("\n")).toMatch(/is waiting: 0 of 1 task done[\s\S]*`One` \(\w+\) is failed/);
  });

  test("is refused without the lease, on an old head, and for a task that has left the queue; a repeat is harmless", async () => {
    const { ada, id, job, runner, take } = await playedJob(server, { plan: planOf("One", "Two") });
    const queued = [await (await take(0)).commit(), await (await take(1)).commit()];
    const tasks = queued.map((task) => ({ taskId: task.id, queued: task.pendingCommit, commit: commitId() }));
    const landing = { runner, from: job.base, to: tasks[1].commit, tasks };
    expect((await ada.heartbeat(id, { runner: "other", claims: [] })).lands).toBe(false);
    await expect(ada.landTasks(id, { ...landing, runner: "other" })).rejects.toEqual(refusal("not_holder"));
    await expect(ada.landTasks(id, { ...landing, from: commitId() })).rejects.toEqual(refusal("wrong_state"));
    await ada.cancelTask(queued[1].id);
    await expect(ada.landTasks(id, landing)).rejects.toEqual(refusal("wrong_state"));
    expect(await ada.job(id)).toMatchObject({ head: job.base, tasks: { landing: 1 } });

    const first = { ...landing, to: tasks[0].commit, tasks: tasks.slice(0, 1), checks: 2 };
    await ada.landTasks(id, first);
    expect(await ada.landTasks(id, first)).toMatchObject({ head: first.to, checks: 2, tasks: { done: 1 } });
  });

  test("reopening names what built on a task, and a revert is a task of its own; both bring a done job back", async () => {
    const { ada, id, take, land, reportHead, now } = await playedJob(server, {
      plan: planOf("One", { text: "Two", after: [0] }),
    });
    for (const _ of [1, 2]) await (await take()).commit().then(land);
    const [one, two] = (await ada.tasks({ job: id })).items;
    expect((await ada.reopenTask(one.id, { text: "Not like that" })).builtOn).toEqual([two.id]);
    expect((await take()).head).toBe(two.commit);
    await ada.cancelTask(one.id);

    const revert = await ada.revertTask(two.id);
    expect(revert).toMatchObject({ title: 'Revert "Two"', reverts: two.commit, state: "open" });
    await expect(ada.revertTask(two.id)).rejects.toEqual(refusal("wrong_state"));
    await (await take()).commit().then(land);
    expect(await ada.task(two.id)).toMatchObject({ state: "cancelled", reason: `Task ${revert.id} reverted it.` });
    expect(await reportHead("passed")).toMatchObject({ state: "done", reason: "2 of its 3 tasks are not done." });
    await ada.reopenTask(two.id, { text: "After all" });
    expect(await now()).toMatchObject({ state: "waiting", endedAt: null });
  });
});

describe("a plan", () => {
  test("that cannot be stored goes back to its planner three times, and then to a person", async () => {
    const { ada, id, take, now } = await playedJob(server, { maxTasks: 2 });
    expect((await now()).state).toBe("planning");
    await (await take()).submit({ plan: planOf({ text: "A", after: [1] }, { text: "B", after: [0] }) });
    const second = await take();
    expect(second).toMatchObject({ role: "plan", id });
    expect(second.messages.at(-1).text).toBe("The plan has a cycle: task 1 after 2 after 1.");
    await second.submit({ plan: planOf("A", "B", "C") });
    await (await take()).submit({ outcome: "failed", text: "Line 1 of the plan: no task" });
    expect(await now()).toMatchObject({ state: "waiting", tasks: { open: 0 } });
    expect((await ada.digest()).needsYou).toMatchObject([{ kind: "task_failed", id }]);
  });

  test("waits for its approval, and a denial has it planned again", async () => {
    const { ada, id, take, now } = await playedJob(server, { plan: planOf("Mine"), approvePlan: true });
    expect(await take()).toBeUndefined();
    const decide = async (verdict) => ada.reply((await ada.digest()).needsYou[0].id, { text: "Split it", verdict });
    await decide("denied");
    await (await take()).submit({ plan: planOf("A", "B") });
    expect(await now()).toMatchObject({ state: "waiting", tasks: { cancelled: 1, open: 2 } });
    const [, a] = (await ada.tasks({ job: id })).items;
    expect((await ada.editTask(a.id, { text: "A, with care" })).title).toBe("A, with care");
    await decide("approved");
    expect((await take()).messages.map(({ text }) => text)).toEqual(["A, with care"]);
  });

  test("may come after all of more than 50 tasks, and after what their runs add", async () => {
    const tasks = [
      ...Array.from({ length: 60 }, (_, index) => `Task ${index}`),
      { text: "Last", after: "all", needsApproval: true },
    ];
    const { ada, id, job, take, land } = await playedJob(server, { plan: planOf(...tasks) });
    const last = (await allPages((page) => ada.tasks({ job: id, ...page }))).at(-1);
    const first = await take();
    await first.run.createTask(job.channel, { text: "Added" });
    await expect(
      ada.editTask((await ada.tasks({ state: "open" })).items[0].id, { dependsOn: [last.id] }),
    ).rejects.toThrow("cycle");
    await first.commit();
    for (let done = 1; done < 60; done++) await (await take()).commit();
    await land();
    expect(await ada.task(last.id)).toMatchObject({
      state: "blocked",
      afterAll: true,
      blockedBy: [expect.any(String)],
    });
    await (await take()).commit().then(land);
    expect(await ada.task(last.id)).toMatchObject({ state: "waiting", questionId: last.id });
    await ada.reply(last.id, { text: "Go", verdict: "approved" });
    expect((await take()).dependencies).toHaveLength(50);
  });

  test("gets three rounds to make --done-when pass", async () => {
    const { ada, id, take, land, reportHead } = await playedJob(server, { doneWhen: "npm run e2e" });
    for (const state of ["planning", "planning", "paused"]) {
      await (await take()).submit({ plan: planOf("Mend it") });
      await (await take()).commit().then(land);
      expect((await reportHead("done_when")).state).toBe(state);
    }
    await ada.resumeJob(id);
    await reportHead("done_when");
    expect((await take()).messages.at(-1).text).toContain("The output");
  });

  test("that is bad, or a command that redaction would change, leaves no job and no channel", async () => {
    const { owner } = await server.team();
    const start = (terms) => owner.createJob({ goal: "Go", branch: "b", base: commitId(), check: "true", ...terms });
    await expect(start({ plan: planOf({ text: "A", after: [0] }) })).rejects.toThrow("cycle");
    await expect(start({ plan: planOf("A", "x".repeat(70_000)) })).rejects.toEqual(refusal("too_large"));
    await expect(start({ check: `API_TOKEN=${owner.token} npm test` })).rejects.toThrow(
      "check holds what looks like a credential",
    );
    expect((await owner.jobs()).items).toEqual([]);
    expect((await owner.channels()).items).toHaveLength(1);
  });
});

describe("a bound", () => {
  test("on tasks refuses the next one and pauses the job with one decision", async () => {
    const { ada, id, job, take, now } = await playedJob(server, { plan: planOf("One"), maxTasks: 2 });
    const { run } = await take();
    await run.createTask(job.channel, { text: "Two" });
    for (const text of ["Three", "Four"])
      await expect(run.createTask(job.channel, { text })).rejects.toEqual(refusal("job_full"));
    expect(await now()).toMatchObject({ state: "paused", pausedFor: "tasks" });
    expect(await take(1)).toBeUndefined();
    expect((await inboxTexts(ada)).filter((text) => text.includes("is paused"))).toHaveLength(1);
    await ada.resumeJob(id, { maxTasks: 3 });
    await run.createTask(job.channel, { text: "Three" });
  });

  test("on time or cost stops new runs, lets what is queued land, and must be raised", async () => {
    const { ada, id, take, land, now } = await playedJob(server, { plan: planOf("One", "Two"), budgetUsd: 1 });
    const held = await take();
    await server.sql("update jobs set ends_at = now(), cost_usd = 1.5 where id = $1", [id]);
    expect((await now()).pausedFor).toBe("time");
    await held.commit();
    expect(await land()).toMatchObject({ state: "paused", tasks: { done: 1 } });
    await expect(ada.resumeJob(id)).rejects.toThrow("Give --budget above that");
    expect(await take()).toBeUndefined();
    expect((await ada.resumeJob(id, { budgetUsd: 2 })).state).toBe("running");
  });
});

test("finishing early says what is not done, and ends the runs under way", async () => {
  const { ada, id, take, land, beat } = await playedJob(server, { plan: planOf("One", "Two") });
  await (await take()).commit().then(land);
  const held = await take();
  const { version } = await ada.jobBoard(id);
  const changed = ada.jobBoard(id, { after: version, wait: 100 });
  expect((await ada.finishJob(id)).reason).toBe("ada finished it early. 1 of its 2 tasks is not done.");
  expect(await changed).toMatchObject({ job: { state: "done" }, held: [] });
  expect((await beat([{ taskId: held.id, claim: 1 }])).lost).toEqual([held.id]);
  expect((await ada.jobReport(id)).text).toContain(
    `\`Two\` (${held.id}) is cancelled. ada ended the job before it was done.`,
  );
});
