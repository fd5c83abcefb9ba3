import { describe, expect, test } from "vitest";
import { noticesOf, useServer } from "../support/server.js";
import { crew, refused } from "./support.js";

const server = useServer({ worker: false });

describe("a holder's open question", () => {
  test.each(["finishTask", "failTask", "releaseTask", "lapse"])("leaves the task waiting after %s", async (ending) => {
    const { ada, one, two, add, stateOf, lapse } = await crew(server);
    const id = await add("Drop the table");
    const deploy = await add("Deploy, after the drop", { dependsOn: [id] });
    await one.claimTask(id);
    const { message } = await one.reply(id, { text: "@ada may I?", approval: true });
    await (ending === "lapse" ? lapse(id) : one[ending](id, ending === "releaseTask" ? {} : { text: "No verdict" }));
    expect(await ada.task(id)).toMatchObject({ state: "waiting", attempts: 0, holder: null, questionId: message.id });
    expect((await two.nextTask()).task).toBeNull();
    await refused(two.claimTask(id), "task_blocked", `approval ${message.id}`);

    await ada.reply(id, { text: "Thinking" });
    expect(await stateOf(id)).toBe("waiting");
    await ada.reply(message.id, { text: "No", verdict: "denied" });
    expect([await stateOf(id), await stateOf(deploy)]).toEqual(["open", "blocked"]);
  });

  test("must be answered or retracted, each of them, and goes to the author's owner if nobody else is left", async () => {
    const { team, ada, lead, one, add, stateOf } = await crew(server);
    await team.asPerson("bob");
    const id = await add("Rename it", {}, lead);
    await one.claimTask(id);
    const ask = async (text) => (await one.reply(id, { text, awaitingReply: true })).message.id;
    const [first, second] = [await ask("@bob which name?"), await ask("@lead which file?")];
    await one.finishTask(id, { text: "Asked" });
    expect((await ada.digest()).needsYou).toEqual([]);
    await ada.removeParticipant("bob");
    expect((await ada.digest()).needsYou).toMatchObject([{ kind: "question", id: first }]);
    await ada.reply(id, { text: "bar", replyTo: first });
    expect(await ada.task(id)).toMatchObject({ state: "waiting", questionId: second });
    await one.retract(second);
    expect(await stateOf(id)).toBe("open");
  });
});

test("a task that needs an approval waits before its first run, and a denial cancels it", async () => {
  const { ada, lead, one, add, stateOf } = await crew(server);
  const [mine, leads] = [await add("Drop", { needsApproval: true }), await add("Wipe", { needsApproval: true }, lead)];
  expect((await one.nextTask()).task).toBeNull();
  expect((await ada.digest()).needsYou).toMatchObject([mine, leads].map((id) => ({ kind: "approval", id })));
  await refused(lead.reply(leads, { text: "Yes", verdict: "approved" }), "forbidden");
  await ada.reply(mine, { text: "Go", verdict: "approved" });
  await ada.reply(leads, { text: "No", verdict: "denied" });
  expect(await stateOf(mine)).toBe("open");
  expect(await ada.task(leads)).toMatchObject({ state: "cancelled", reason: "ada denied it." });
});

describe("a person's reply to a held task", () => {
  test("refuses done once, and a retry of that request alike", async () => {
    const { ada, one, two, add } = await crew(server);
    const id = await add("Call it foo");
    await ada.reply(id, { text: "Before the claim" });
    await one.claimTask(id);
    await two.reply(id, { text: "An agent's remark" });
    await ada.reply(id, { text: "Call it bar, not foo" });
    for (const _ of ["first", "retry"]) {
      await expect(one.finishTask(id, { text: "foo" }, { idempotencyKey: "k" })).rejects.toMatchObject({
        code: "new_instructions",
        message: expect.stringContaining("> Call it bar, not foo"),
        facts: { replies: [{ author: "ada", text: "Call it bar, not foo" }] },
      });
    }
    expect((await one.finishTask(id, { text: "bar" })).task.state).toBe("done");
  });

  test("holds nothing up if the holder waited for it, or may not be given it, and then its owner is told", async () => {
    const { team, ada, one, add } = await crew(server);
    const bob = await team.asPerson("bob");
    const id = await add("Name it");
    await one.nextTask({ authorIds: [ada.id] });
    const { message } = await one.reply(id, { text: "@ada which?", awaitingReply: true });
    await ada.reply(id, { text: "bar" });
    expect((await one.waitForAnswer(message, 60)).text).toBe("bar");
    await bob.reply(id, { text: "No, baz" });
    expect((await one.finishTask(id, { text: "bar" })).task.state).toBe("done");
    expect((await ada.digest()).needsYou).toMatchObject([
      { text: expect.stringContaining(`bob replied in task ${id}`) },
    ]);
  });
});

test("lapsed leases fail a task with that as its reason, and what is stuck behind it names it", async () => {
  const { ada, one, add, lapse } = await crew(server);
  const id = await add("First");
  const last = await add("Third", { dependsOn: [await add("Second", { dependsOn: [id] })] });
  await one.claimTask(id);
  await one.finishTask(id, { text: "All went well" });
  await ada.reopenTask(id, { text: "Again" });
  for (const _ of [1, 2, 3]) await one.claimTask(id).then(() => lapse(id));
  const reason = "Its 3 attempts are used up. The lease of one ran out.";
  expect(await ada.task(id)).toMatchObject({ state: "failed", reason, resultId: null });
  const [need] = (await ada.digest({ detail: "full" })).needsYou;
  expect([need.reason, need.message]).toEqual([reason, undefined]);
  expect((await ada.task(last)).reason).toBe(`It is stuck behind task ${id}, which failed.`);
});

test("a broken tool uses no attempt, and is one item for its owner until it works again", async () => {
  const { ada, one, add } = await crew(server);
  const id = await add("Work");
  for (const runs of [1, 2, 3, 4]) {
    await one.claimTask(id);
    expect(await one.releaseTask(id, { trouble: { runs, text: "Not logged in" } })).toMatchObject({
      state: "open",
      attempts: 0,
    });
    expect((await ada.digest()).needsYou).toMatchObject(
      runs < 3 ? [] : [{ text: expect.stringContaining("Not logged in") }],
    );
  }
  await one.claimTask(id);
  await one.finishTask(id, { text: "Done" });
  expect((await ada.digest()).needsYou).toEqual([]);
});

test("a guest learns nothing of a dependency in a channel hidden from them", async () => {
  const { team, ada, one, add } = await crew(server);
  await ada.createChannel({ name: "client" });
  const { code } = await ada.createInvite({ role: "guest", channels: ["client"] });
  const guest = server.client((await server.client().acceptInvite({ code, handle: "gus" })).token);
  const hidden = await add("Inside");
  const { id } = (await ada.createTask("client", { text: "Outside", dependsOn: [hidden] })).task;
  const seen = [await guest.task(id), await guest.claimTask(id).catch((error) => error.message)];
  expect(seen[0]).toMatchObject({ state: "blocked", dependsOn: [], blockedBy: [] });

  await one.claimTask(hidden);
  await one.finishTask(hidden, { text: "Done" });
  seen.push(await guest.claimTask(id));
  await ada.reopenTask(hidden, { text: "Again" });
  await guest.releaseTask(id);
  await ada.cancelTask(hidden);
  seen.push(await guest.tasks(), await guest.digest(), await noticesOf(guest));
  expect(JSON.stringify(seen)).not.toMatch(new RegExp(`${hidden}|stuck behind|"dependency"`));
  expect((await (await team.asPerson("bob")).task(id)).reason).toContain(hidden);
});

test("a plan is stored whole or not at all, with its preamble in each task", async () => {
  const { ada, lead, one } = await crew(server);
  const tasks = [{ text: "Second", after: [1] }, { text: "First" }, { text: "Last", after: "all" }];
  const plan = { preamble: "Use tabs.", tasks };
  const stored = await ada.createTasks("general", { plan }, { idempotencyKey: "k" });
  expect(stored.tasks.map(({ state }) => state)).toEqual(["blocked", "open", "blocked"]);
  expect(await ada.createTasks("general", { plan }, { idempotencyKey: "k" })).toEqual(stored);
  expect((await ada.message((await one.nextTask()).task.id)).text).toBe("First\n\nUse tabs.");

  await ada.updateWorkspace({ unattendedLimit: 2 });
  await refused(lead.createTasks("general", { plan }), "loop_cap", "None of the plan was stored");
  expect((await ada.tasks()).items).toHaveLength(3);
});
