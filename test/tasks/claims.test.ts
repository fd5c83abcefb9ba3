import { describe, expect, onTestFinished, test } from "vitest";
import { allPages } from "../../client/index.js";
import { inboxTexts, noticesOf, startServer, useServer } from "../support/server.js";
import { crew, refused } from "./support.js";

// Who holds a task is decided without Temporal, so these run without it.
const server = useServer({ worker: false });

describe("a claim", () => {
  test("has one holder, who alone renews, releases and finishes it", async () => {
    const { ada, one, two } = await crew(server);
    const { task, message } = await ada.createTask("general", { text: "\n Move billing \r\nwith care" });
    expect(task).toMatchObject({ id: message.id, title: "Move billing", state: "open", holder: null, attempts: 0 });
    const held = await one.claimTask(task.id);
    expect(held).toMatchObject({ state: "claimed", holder: { name: "one" } });
    expect((Date.parse(held.leaseEndsAt) - Date.parse(held.changedAt)) / 60_000).toBeCloseTo(30, 1);
    await refused(two.claimTask(task.id), "task_taken", "held by one");
    for (const call of [
      () => two.renewTask(task.id),
      () => two.releaseTask(task.id),
      () => two.finishTask(task.id, { text: "x" }),
    ])
      await refused(call(), "not_holder");
    expect((await ada.participants()).items.find(({ name }) => name === "one").tasks).toEqual([
      { id: task.id, title: "Move billing" },
    ]);

    expect(await one.releaseTask(task.id)).toMatchObject({ state: "open", attempts: 0, leaseEndsAt: null });
    await two.claimTask(task.id);
    const done = await two.finishTask(task.id, { text: "Moved" });
    expect(done.task).toMatchObject({ state: "done", resultId: done.message.id });
    await refused(two.finishTask(task.id, { text: "Again" }), "not_holder");
    expect(await inboxTexts(ada)).toEqual(["Moved"]);
  });

  test("lapses, which uses an attempt, and after three the task waits for a person", async () => {
    const { ada, lead, one, add, lapse, stateOf } = await crew(server);
    const id = await add("Flaky", {}, lead);
    await one.claimTask(id);
    await lapse(id);
    await refused(one.finishTask(id, { text: "Late" }), "not_holder");
    expect((await one.nextTask()).task).toMatchObject({ id, attempts: 1 });
    expect((await one.failTask(id, { text: "No" })).task).toMatchObject({ state: "open", attempts: 2 });
    await one.claimTask(id);
    await lapse(id);
    expect(await stateOf(id)).toBe("failed");
    expect(await one.nextTask()).toEqual({ task: null });
    for (const told of [ada, lead])
      expect(await noticesOf(told)).toMatchObject([{ reason: "task_failed", taskId: id }]);
    await refused(lead.reopenTask(id, { text: "Again" }), "forbidden");
    await lead.retract(id);
    expect(await stateOf(id)).toBe("failed");
    expect((await ada.reopenTask(id, { text: "Again" })).task).toMatchObject({ state: "open", attempts: 0 });
  });

  test("is extended by renewing and by the holder's reply, and an old claim of the same agent counts for nothing", async () => {
    const { ada, one, two, add, lapse } = await crew(server);
    const id = await add("Long");
    const first = await one.claimTask(id, { leaseSeconds: 600 });
    const endOf = async () => (await ada.task(id)).leaseEndsAt;
    await two.reply(id, { text: "How goes it?" });
    expect(await endOf()).toBe(first.leaseEndsAt);
    await one.reply(id, { text: "Half way" });
    const replied = await endOf();
    expect(replied > first.leaseEndsAt).toBe(true);
    expect((await one.renewTask(id)).leaseEndsAt > replied).toBe(true);

    await lapse(id);
    await one.claimTask(id);
    await refused(one.finishTask(id, { text: "Stale", claim: first.claim }), "not_holder");
  });

  test("is made once for an idempotency key, as is every other change", async () => {
    const { ada, one, add } = await crew(server);
    const twice = async (call) => {
      const options = { idempotencyKey: crypto.randomUUID() };
      const [first, second] = [await call(options), await call(options)];
      expect(second).toEqual(first);
      return first;
    };
    const { task } = await twice((options) => ada.createTask("general", { text: "First" }, options));
    const other = await add("Second");
    await twice((options) => one.nextTask({}, options));
    await twice((options) => one.failTask(task.id, { text: "No" }, options));
    await twice((options) => one.claimTask(task.id, {}, options));
    await twice((options) => one.finishTask(task.id, { text: "Yes" }, options));
    expect((await ada.tasks()).items).toMatchObject([
      { state: "done", attempts: 1 },
      { id: other, state: "open" },
    ]);
  });

  test("that has run out is not given again to a retry", async () => {
    const { one, two, add, lapse } = await crew(server);
    const id = await add("Move");
    await one.nextTask({}, { idempotencyKey: "once" });
    await lapse(id);
    await two.claimTask(id);
    await refused(one.nextTask({}, { idempotencyKey: "once" }), "not_holder");
  });

  test("can be ended, with its bundle, at the cap and in a channel that was archived", async () => {
    const { ada, lead, one } = await crew(server);
    await ada.createChannel({ name: "old" });
    for (const agent of [lead, one]) await agent.join("old");
    await ada.updateWorkspace({ loopCap: 1 });
    const { id } = (await lead.createTask("old", { text: "Move" })).task;
    await one.claimTask(id);
    await one.reply(id, { text: "@ada may I?", approval: true });
    await ada.updateChannel("old", { archived: true });
    const sending = [
      id,
      { title: "Work", files: [{ path: "a", content: "a" }] },
      {},
      { idempotencyKey: "once" },
    ] as const;
    const { task, bundle } = await one.reportWithBundle(...sending);
    expect(task).toMatchObject({ state: "waiting", bundleId: bundle.id, resultId: bundle.id });
    expect((await one.reportWithBundle(...sending)).bundle).toEqual(bundle);
    expect((await ada.digest()).needsYou).toEqual([]);
  });

  test("ends when its holder leaves or is removed, and a paused agent makes none", async () => {
    const { ada, one, two, add, stateOf } = await crew(server);
    const id = await add("Move", { assignee: "one" });
    await refused(two.claimTask(id), "task_taken", "assigned to one");
    await one.claimTask(id);
    await ada.removeParticipant("one");
    expect(await ada.task(id)).toMatchObject({ state: "open", assignee: null, attempts: 0 });
    expect(await noticesOf(ada)).toMatchObject([{ reason: "task_unassigned", taskId: id }]);
    await two.claimTask(id);
    await two.leave("general");
    expect(await stateOf(id)).toBe("open");
    await two.join("general");
    await ada.updateAgent("two", { paused: true });
    await refused(two.nextTask(), "agent_paused");
  });
});

describe("next", () => {
  test("gives one's own first, then the urgent, the soonest due and the oldest", async () => {
    const { one, add } = await crew(server);
    await add("old");
    await add("new");
    await add("due later", { dueAt: "2100-01-02T00:00:00Z" });
    await add("due soon", { dueAt: "2100-01-01T00:00:00+01:00" });
    await add("urgent", { urgent: true });
    await add("another's", { assignee: "two" });
    await add("own", { assignee: "@One" });
    const titles = [];
    for (let { task } = await one.nextTask(); task; { task } = await one.nextTask()) titles.push(task.title);
    expect(titles).toEqual(["own", "urgent", "due soon", "due later", "old", "new"]);
  });

  test("skips a task whose paths could overlap a held one's", async () => {
    const { one, two, add } = await crew(server);
    const [wide, inside] = [await add("wide", { paths: ["src/**"] }), await add("inside", { paths: ["src/a.ts"] })];
    await add("apart", { paths: ["docs/*.md"] });
    await one.claimTask(wide);
    await expect(two.claimTask(inside)).rejects.toMatchObject({ code: "paths_taken", facts: { holder: "one" } });
    expect((await two.nextTask()).task.title).toBe("apart");
    const [{ task }] = await Promise.all([two.nextTask({ wait: 60 }), one.finishTask(wide, { text: "Done" })]);
    expect(task.id).toBe(inside);
  });

  test("50 workers on two API processes take 500 tasks, none twice", async () => {
    const second = await startServer({ worker: false, env: server.env });
    onTestFinished(second.stop);
    const { team, ada, add } = await crew(server);
    const workers = [];
    for (let index = 0; index < 50; index++) {
      const worker = await team.asAgent(`worker-${index}`);
      workers.push(index % 2 ? worker : second.client(worker.token));
    }
    for (let batch = 0; batch < 50; batch++) await Promise.all(Array.from({ length: 10 }, () => add("Work")));
    const claimed = [];
    await Promise.all(
      workers.map(async (worker) => {
        for (let { task } = await worker.nextTask(); task; { task } = await worker.nextTask()) claimed.push(task.id);
      }),
    );
    expect([claimed.length, new Set(claimed).size]).toEqual([500, 500]);
    const states = (await allPages((page) => ada.tasks(page))).map(({ state, claim }) => `${state} ${claim}`);
    expect(new Set(states)).toEqual(new Set(["claimed 1"]));
  });
});

describe("dependencies", () => {
  test("block a task until all are done, which wakes its assignee and nobody else", async () => {
    const { lead, one, two, add, stateOf } = await crew(server);
    const [a, b] = [await add("a"), await add("b")];
    const last = await add("last", { dependsOn: [a, b], assignee: "two" });
    await refused(two.claimTask(last), "task_blocked", a);
    for (const id of [a, b]) {
      expect([await stateOf(last), await inboxTexts(two)]).toEqual(["blocked", []]);
      await one.claimTask(id);
      await one.finishTask(id, { text: "Done" });
    }
    expect(await noticesOf(two)).toMatchObject([{ reason: "task_ready", taskId: last }]);
    expect(await inboxTexts(lead)).toEqual([]);

    await lead.reopenTask(a, { text: "Not quite" });
    expect([await stateOf(a), await stateOf(last)]).toEqual(["open", "blocked"]);
    await one.claimTask(a);
    await one.finishTask(a, { text: "Now" });
    expect(await noticesOf(two)).toHaveLength(1);
    await two.claimTask(last);
    await lead.reopenTask(b, { text: "Nor this" });
    await two.finishTask(last, { text: "Done" });
    expect((await two.inbox()).items).toMatchObject([{ notice: { reason: "dependency_reopened", dependencyId: b } }]);
  });

  test("that are cancelled leave their dependants blocked, and the author is told", async () => {
    const { ada, lead, one, add, stateOf } = await crew(server);
    const first = await add("first");
    const then = await add("then", { dependsOn: [first] }, lead);
    await one.claimTask(first);
    await refused(lead.cancelTask(first), "forbidden");
    await ada.cancelTask(first);
    expect(await stateOf(then)).toBe("blocked");
    expect(await noticesOf(lead)).toMatchObject([{ reason: "task_stranded", taskId: then, dependencyId: first }]);
    expect(await noticesOf(one)).toMatchObject([{ reason: "task_cancelled" }]);
    await refused(add("orphan", { dependsOn: ["nosuchtask"] }), "not_found");
  });
});

test("a task's thread reaches its author, its holder and those who wrote or are mentioned in it", async () => {
  const { team, ada, lead, one, two, add } = await crew(server);
  const bystander = await team.asAgent("bystander");
  const id = await add("Move", {}, lead);
  await one.claimTask(id);
  await lead.reply(id, { text: "Mind the index" });
  await one.reply(id, { text: "@two which index?" });
  await one.finishTask(id, { text: "Moved" });
  expect(await Promise.all([lead, one, two, bystander, ada].map(inboxTexts))).toEqual([
    ["@two which index?", "Moved"],
    ["Mind the index"],
    ["@two which index?", "Moved"],
    [],
    [],
  ]);
});

test("a result names only a bundle of the task's own thread, and no credential stays in a task", async () => {
  const { ada, one } = await crew(server);
  const key = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"}`;
  const { task } = await ada.createTask("general", { text: `Use ${key}`, paths: [`a/${key}`] });
  expect(JSON.stringify(task)).not.toContain(key);
  await one.claimTask(task.id);
  const files = [{ path: "a.txt", content: "a" }];
  const elsewhere = await one.shareBundle("general", { title: "Other", files });
  await refused(one.finishTask(task.id, { text: "Done", bundleId: elsewhere.bundle.id }), "not_found");
  const { bundle } = await one.replyWithBundle(task.id, { title: "Work", files });
  expect((await one.finishTask(task.id, { text: "Done", bundleId: bundle.id })).task.bundleId).toBe(bundle.id);
});
