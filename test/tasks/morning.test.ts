import { describe, expect, test } from "vitest";
import { formatDigest } from "../../cli/output/digest.js";
import { inboxTexts, noticesOf, useServer } from "../support/server.js";
import { crew, refused } from "./support.js";

const server = useServer({ worker: false });
const KEY = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"}`;

/** With a cap of 3, one chain stops in two threads: `two` is refused in the first, and `one` in the second. */
async function stoppedTwice() {
  const team = await crew(server);
  const { ada, lead, one, two } = team;
  await ada.updateWorkspace({ loopCap: 3 });
  const first = (await lead.send("general", { text: "@one @two start" })).message.id;
  const second = (await one.send("general", { text: "@lead aside" })).message.id;
  await two.reply(first, { text: "Two" });
  await lead.reply(first, { text: "Three" });
  await lead.reply(second, { text: "Three" });
  await refused(two.reply(first, { text: `Lost words ${KEY}` }), "loop_cap");
  await refused(one.reply(second, { text: "Other words" }), "loop_cap");
  return { ...team, first, second };
}

describe("a stopped chain", () => {
  test("is resumed in all its threads at once, each refused agent with its redacted text", async () => {
    const { team, ada, lead, one, two, first, second } = await stoppedTwice();
    expect((await ada.digest()).needsYou).toMatchObject([{ kind: "stop", unsent: expect.stringContaining("words") }]);
    await refused(lead.resume(first), "forbidden");
    const bob = await team.asPerson("bob");
    expect(JSON.stringify([await bob.digest(), await lead.digest()])).not.toContain("words");

    await lead.markRead("general");
    expect((await ada.resume(first)).resumed.toSorted()).toEqual(["one", "two"]);
    expect(await noticesOf(two)).toMatchObject([
      { reason: "resumed", threadId: first, unsent: "Lost words [redacted:github-token]" },
    ]);
    expect(await noticesOf(one)).toMatchObject([{ reason: "resumed", threadId: second, unsent: "Other words" }]);
    expect([await inboxTexts(lead), await noticesOf(ada), (await ada.digest()).needsYou]).toEqual([[], [], []]);
    expect((await two.reply(first, { text: "Again" })).message.hop).toBe(1);
    expect((await one.reply(second, { text: "Again" })).message.hop).toBe(1);
  });

  test("is resumed in one thread by a person's reply there", async () => {
    const { ada, one, two, first, second } = await stoppedTwice();
    expect((await ada.reply(first, { text: "Go on" })).resumed).toEqual(["two"]);
    expect([await noticesOf(two), await noticesOf(one)]).toMatchObject([[{ reason: "resumed" }], []]);
    expect((await ada.digest()).needsYou).toMatchObject([{ kind: "stop", id: second }]);
  });

  test("is found in the audit trail by either part of the action's name", async () => {
    const { ada } = await stoppedTwice();
    expect((await ada.audit({ action: "loop_cap" })).items).toHaveLength(2);
    await refused(ada.audit({ action: "loopcap" }), "invalid_request", "loop_cap");
  });
});

test("the digest has what needs me, the tasks and the activity, and is one screen", async () => {
  const { team, ada, lead, one, add } = await crew(server);
  await team.asPerson("bob");
  const [done, failed] = [await add("Easy"), await add("Hard")];
  const stranded = await add("After the hard one", { dependsOn: [failed] });
  const overdue = await add("Late", { dueAt: new Date(Date.now() - 1000).toISOString() });
  await one.claimTask(done);
  await one.finishTask(done, { text: `Pushed with ${KEY}` });
  for (let attempt = 0; attempt < 3; attempt++) {
    await one.claimTask(failed);
    await one.failTask(failed, { text: "No" });
  }
  const ask = async (text: string, more = {}) =>
    (await lead.send("general", { text, awaitingReply: true, ...more })).message.id;
  const [question, approval] = [await ask("@ada which?"), await ask("@ada may I?", { approval: true })];
  await ask("@bob not for ada");

  const digest = await ada.digest({ since: "1h" });
  expect(digest.needsYou.map(({ kind, id }) => [kind, id])).toEqual([
    ["approval", approval],
    ["task_failed", failed],
    ["question", question],
  ]);
  expect(digest).toMatchObject({
    tasks: { counts: { done: 1, failed: 1, blocked: 1, open: 1 }, done: [{ id: done }], failed: [{ id: failed }] },
    channels: [{ name: "general", messages: 11 }],
    redactions: [{ kind: "github-token", count: 1 }],
    runs: { runs: 0, costUsd: null, runsWithoutCost: 0, tokens: 0 },
    tokensSpent: 0,
  });
  expect(digest.tasks.stuck.map(({ id }) => id).toSorted()).toEqual([stranded, overdue].toSorted());
  expect((await ada.digest({ since: "2100-01-01T00:00:00Z" })).channels).toEqual([]);
  expect((await ada.history("general", { since: "2100-01-01T00:00:00Z" })).items).toEqual([]);
  expect((await ada.history("general", { since: "1h" })).items).toHaveLength(11);

  const many = (items) => Array(50).fill(items).flat();
  const { tasks } = digest;
  const night = {
    ...digest,
    needsYou: many(digest.needsYou),
    channels: many(digest.channels),
    tasks: {
      counts: { ...tasks.counts, done: 50, failed: 50 },
      done: many(tasks.done),
      failed: many(tasks.failed),
      stuck: many(tasks.stuck),
    },
  };
  expect(formatDigest(night, false).split("\n").length).toBeLessThanOrEqual(36);
  expect(formatDigest(night, false)).toMatch(/^Needs you: \d+ or more$/m);
  expect(formatDigest(digest, false)).toMatch(/^Needs you: \d+$/m);
  expect(formatDigest(digest, false)).toContain(`constellation approve ${approval}`);
});
