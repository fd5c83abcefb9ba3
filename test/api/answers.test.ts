import { describe, expect, test } from "vitest";
import { listOpenQuestions } from "../../store/messages/questions.js";
import { useServer } from "../support/server.js";

const server = useServer({ worker: false });

/** A thread in which the agent `one` has put two questions to ada. */
async function scene() {
  const team = await server.team();
  const [ada, one, two] = [team.owner, await team.asAgent("one"), await team.asAgent("two")];
  const first = (await one.send("general", { text: "@ada which port?", awaitingReply: true })).message.id;
  const say = async (who, text: string, more = {}) => (await who.reply(first, { text, ...more })).message.id;
  const second = await say(one, "@ada which host?", { awaitingReply: true });
  const open = async () => (await ada.questions()).items.map(({ id }) => id).toReversed();
  return { team, ada, one, two, first, second, say, open };
}

describe("replyTo", () => {
  test("answers that question and no other, and a plain reply answers all", async () => {
    const { ada, one, first, second, say, open } = await scene();
    const { message } = await ada.reply(first, { text: "The big one", replyTo: second.toUpperCase() });
    expect(message.replyTo).toBe(second);
    expect([await open(), await one.answer(first), await one.answer(second)]).toEqual([
      [first],
      { answer: null },
      { answer: message },
    ]);
    await say(ada, "Or the small one", { replyTo: second });
    await say(ada, "As I said", { replyTo: message.id });
    expect(await open()).toEqual([first]);
    await say(one, "@ada and which user?", { awaitingReply: true });
    await say(ada, "The usual ones");
    expect(await open()).toEqual([]);
  });

  test("outweighs a mention of another asker, but lets nobody answer for a person", async () => {
    const { ada, two, first, second, say, open } = await scene();
    const third = await say(two, "@ada which day?", { awaitingReply: true });
    await say(two, "8443", { replyTo: first });
    await say(ada, "The one that @two uses", { replyTo: second });
    expect(await open()).toEqual([first, third]);
  });

  test("must name a message of the thread, and the same one in a retry", async () => {
    const { ada, first, second, say } = await scene();
    const elsewhere = (await ada.send("general", { text: "Other news" })).message.id;
    for (const replyTo of [elsewhere, "aaaaaaaaaaaa", ""])
      await expect(say(ada, "Yes", { replyTo })).rejects.toThrow("names no message of thread");
    const answer = (replyTo: string) => ada.reply(first, { text: "Yes", replyTo }, { idempotencyKey: "k" });
    expect(await answer(first)).toEqual(await answer(first));
    await expect(answer(second)).rejects.toMatchObject({ code: "idempotency_mismatch" });
  });

  test("picks the approval that a verdict settles", async () => {
    const { ada, one, two, first, second, say, open } = await scene();
    const drop = await say(one, "@ada may I drop it?", { approval: true });
    const deploy = await say(two, "@ada may I deploy?", { approval: true });
    await expect(say(ada, "Yes", { verdict: "approved", replyTo: second })).rejects.toThrow("asks for no approval");
    await say(ada, "No, @two needs it", { verdict: "denied", replyTo: drop });
    expect(await open()).toEqual([first, second, deploy]);
  });

  test('"auto" takes the question in the path, and the first message only while the reply would answer it', async () => {
    const { ada, one, two, first, second, say, open } = await scene();
    const reply = async (who, id: string, text = "Yes") =>
      (await who.reply(id, { text, replyTo: "auto" })).message.replyTo;
    await say(two, "@ada which day?", { awaitingReply: true });
    expect(await reply(ada, first, "@two Monday")).toBeUndefined();
    expect([await reply(one, second), await reply(ada, first), await open()]).toEqual([undefined, first, [second]]);
    expect([await reply(ada, first), await open()]).toEqual([undefined, []]);
    const later = await say(one, "@ada and now?", { awaitingReply: true });
    expect([await reply(ada, second), await open()]).toEqual([second, [later]]);
  });
});

test("a reply answers no question past answersThrough", async () => {
  const { ada, first, second, say, open } = await scene();
  await say(ada, "Please try again.", { replyTo: first, answersThrough: 0 });
  expect(await open()).toEqual([first, second]);
  await say(ada, "8443", { answersThrough: (await ada.message(first)).seq });
  expect(await open()).toEqual([second]);
});

test("resuming and reopening answer nothing", async () => {
  const { team, ada, one } = await scene();
  const { task } = await ada.createTask("general", { text: "Move the tables" });
  const { message } = await one.reply(task.id, { text: "@ada all of them?", awaitingReply: true });
  await ada.cancelTask(task.id);
  await ada.reopenTask(task.id, { text: "Please try again." });
  await ada.resume(task.id);
  expect(await one.answer(message.id)).toEqual({ answer: null });
  expect(await server.services.db.transaction(team.id, async (tx) => listOpenQuestions(tx, task.id))).toMatchObject([
    { id: message.id, authorId: one.id, author: "one", approval: null },
  ]);
});

test("an unread urgent message stays until it is replied to itself", async () => {
  const { ada, one, two, first, say } = await scene();
  const unread = async () => (await ada.digest({ detail: "full" })).unread.map(({ message }) => message.id);
  const urgent = await say(two, "@ada the disk is full", { urgent: true });
  const approval = await say(one, "@ada may I?", { approval: true });
  await say(ada, "8443", { replyTo: first });
  await ada.reply(approval, { text: "Yes", verdict: "approved" });
  await ada.resume(first);
  expect(await unread()).toEqual([urgent]);
  await say(ada, "On it", { replyTo: urgent });
  expect(await unread()).toEqual([]);
});

test("a bundle can reply to one question too", async () => {
  const { ada, first, second, open } = await scene();
  await ada.replyWithBundle(
    second,
    { title: "The hosts", files: [{ path: "hosts.txt", content: "db1" }] },
    { replyTo: "auto" },
  );
  expect(await open()).toEqual([first]);
});
