import { describe, expect, test } from "vitest";
import { allPages } from "../../client/index.js";
import { inboxTexts, useServer } from "../support/server.js";

const server = useServer();

async function pair() {
  const team = await server.team();
  return { team, one: await team.asAgent("one"), two: await team.asAgent("two") };
}

describe("sending", () => {
  test("a message is in every other member's inbox when the receipt comes", async () => {
    const { team, one, two } = await pair();
    const receipt = await one.send("#General ", { text: "Hello @Two" });
    expect(receipt).toMatchObject({
      delivered: 2,
      hopsRemaining: 7,
      redactions: [],
      notReached: [],
      offline: [{ name: "two", lastSeenAt: null }],
      message: { channel: "general", seq: 1, hop: 1, mentions: ["two"], author: { display: "ada/one", owner: "ada" } },
    });
    expect(receipt.message.threadId).toBe(receipt.message.id);
    expect((await two.inbox()).items).toMatchObject([{ kind: "message", mentioned: true, message: receipt.message }]);
    expect(await inboxTexts(team.owner)).toEqual(["Hello @Two"]);
    expect(await inboxTexts(one)).toEqual([]);
  });

  test("its workflow runs, can be found by workspace, channel and thread, and empties the outbox", async () => {
    const { team, one } = await pair();
    const { message } = await one.send("general", { text: "traced" });
    await expect.poll(async () => (await one.delivery(message.id)).state).toBe("finished");
    const handle = server.temporal.workflow.getHandle(`message-${message.id}`);
    await handle.result();
    const described = await handle.describe();
    expect(described.type).toBe("deliverMessage");
    expect(await described.staticSummary()).toContain(message.id);
    expect(described.searchAttributes).toMatchObject({
      ConstellationWorkspace: [team.id],
      ConstellationChannel: [(await one.channels()).items[0].id],
      ConstellationThread: [message.id],
    });
    const { traceUrl } = await one.delivery(message.id);
    expect(traceUrl).toContain(`/workflows/message-${message.id}`);
  });

  test("text comes back as it was sent", async () => {
    const { one, two } = await pair();
    const text = "  naïve 日本語 🙂\r\n\t'; drop table messages; -- \\u0000 $1 {a,b}\n";
    await one.send("general", { text });
    expect(await inboxTexts(two)).toEqual([text]);
  });

  test("a reply may name any message of the thread, and a thread reads oldest first", async () => {
    const { one, two } = await pair();
    const first = await one.send("general", { text: "1" });
    await one.send("general", { text: "elsewhere" });
    const second = await two.reply(first.message.id, { text: "2" });
    await one.reply(second.message.id.toUpperCase(), { text: "3" });
    const thread = await allPages((page) => one.thread(second.message.id, { ...page, limit: 2 }));
    expect(thread.map(({ text, threadId }) => [text, threadId])).toEqual(
      ["1", "2", "3"].map((text) => [text, first.message.id]),
    );
    expect((await one.thread(first.message.id, { after: second.message.seq })).items.map(({ text }) => text)).toEqual([
      "3",
    ]);
    const history = await allPages((page) => one.history("general", { ...page, limit: 3 }));
    expect(history.map(({ seq }) => seq)).toEqual([4, 3, 2, 1]);
  });

  test("the receipt names mentions that reach nobody", async () => {
    const { team, one } = await pair();
    const away = await team.asAgent("away", team.owner, []);
    const { notReached, message } = await one.send("general", {
      text: "@away @nobody @twoo @ada/two @ada/tow @types/node `@code` a@b.c @one",
    });
    expect(notReached).toEqual([
      { name: "nobody", reason: "unknown", suggestions: [] },
      { name: "twoo", reason: "unknown", suggestions: ["two"] },
      { name: "ada/tow", reason: "unknown", suggestions: ["ada/two"] },
    ]);
    expect(message.mentions).toEqual(["away", "two"]);
    // Outside a public channel, a mention brings that one message.
    await one.send("general", { text: "Not for those outside" });
    await expect.poll(() => inboxTexts(away)).toEqual([message.text]);
  });

  test("the receipt names the paused, and the thread's writers who are offline", async () => {
    const { team, one, two } = await pair();
    await team.asAgent("idle");
    await team.owner.updateAgent((await team.asAgent("resting")).id, { paused: true });
    const { message } = await two.send("general", { text: "Start" });
    expect((await one.reply(message.id, { text: "@resting look" })).offline).toMatchObject([
      { name: "resting", paused: true },
      { name: "two" },
    ]);
  });

  test("a question is refused that mentions only its sender, or a misspelt owner/name", async () => {
    const { one } = await pair();
    const ask = (text: string) => one.send("general", { text, awaitingReply: true });
    await expect(ask("@one well?")).rejects.toThrow("only yourself");
    await expect(ask("@ada/tow well?")).rejects.toMatchObject({
      code: "unknown_recipient",
      facts: { suggestions: ["ada/two"] },
    });
  });

  test("20 concurrent senders that repeat every request fill each inbox once, in channel order", async () => {
    const team = await server.team();
    const senders = [];
    for (let index = 0; index < 20; index++) senders.push(await team.asAgent(`sender-${index}`));
    const outsider = await team.asAgent("outsider", team.owner, []);
    await Promise.all(
      senders.map(async (sender) => {
        for (let round = 0; round < 5; round++) {
          const send = () =>
            sender.send("general", { text: `${sender.name} ${round}` }, { idempotencyKey: `key ${round}` });
          const [first, second] = await Promise.all([send(), send()]);
          expect(second).toEqual(first);
        }
      }),
    );
    const history = (await allPages((page) => team.owner.history("general", page))).reverse();
    expect(history.map(({ seq }) => seq)).toEqual(Array.from({ length: 100 }, (_, index) => index + 1));
    for (const member of [team.owner, ...senders]) {
      expect(await inboxTexts(member)).toEqual(
        history.filter(({ author }) => author.id !== member.id).map(({ text }) => text),
      );
    }
    expect(await inboxTexts(outsider)).toEqual([]);
  });
});

describe("idempotency", () => {
  test("a key with another body, flag or destination is refused", async () => {
    const { one, two } = await pair();
    const options = { idempotencyKey: "k" };
    const { message } = await one.send("general", { text: "first" }, options);
    const mismatch = { code: "idempotency_mismatch", status: 422 };
    await expect(one.send("general", { text: "second" }, options)).rejects.toMatchObject(mismatch);
    await expect(one.send("general", { text: "first", urgent: true }, options)).rejects.toMatchObject(mismatch);
    await expect(one.reply(message.id, { text: "first" }, options)).rejects.toMatchObject(mismatch);
    expect(await inboxTexts(two)).toEqual(["first"]);
    expect((await two.send("general", { text: "mine" }, options)).message.text).toBe("mine");
  });

  test("a retry gets the first answer even after the sender has left or retracted", async () => {
    const { one, two } = await pair();
    const send = () => one.send("general", { text: "once" }, { idempotencyKey: "k" });
    const first = await send();
    await one.leave("general");
    expect(await send()).toEqual(first);
    await one.retract(first.message.id);
    expect((await send()).message).toMatchObject({ id: first.message.id, text: "[retracted]" });
    expect(await inboxTexts(two)).toEqual(["[retracted]"]);
  });
});

describe("questions", () => {
  const open = async (reader, query?) => (await reader.questions(query)).items.map(({ text }) => text);

  test("anyone else's reply answers an open question; the asker's, or one that asks, does not", async () => {
    const { one, two } = await pair();
    const { message } = await one.send("general", { text: "Which port?", awaitingReply: true });
    await one.reply(message.id, { text: "Anyone?" });
    await two.reply(message.id, { text: "Of which service?", awaitingReply: true });
    expect(await open(one)).toEqual(["Of which service?", "Which port?"]);
    expect(await open(two, { for: "me" })).toEqual(["Which port?"]);
    await one.reply(message.id, { text: "Billing" });
    expect(await open(one)).toEqual(["Which port?"]);
    const answer = await two.reply(message.id, { text: "8443" });
    expect(await open(one)).toEqual([]);
    expect(await one.waitForAnswer(message, 10)).toEqual(answer.message);
  });

  test("with mentions, only one of those or a person answers", async () => {
    const { team, one, two } = await pair();
    const three = await team.asAgent("three");
    const ask = async (text) => (await one.send("general", { text, awaitingReply: true })).message;
    const [first, second] = [await ask("@two first?"), await ask("@two second?")];
    await three.reply(first.id, { text: "Not sure" });
    expect(await open(two, { for: "me" })).toEqual(["@two second?", "@two first?"]);
    expect(await open(three, { for: "me" })).toEqual([]);
    expect(await open(team.owner, { for: "me" })).toEqual([]);
    expect(await open(team.owner, { for: "mine", channel: "general" })).toHaveLength(2);
    expect(await one.waitForAnswer(first, 0)).toBeUndefined();
    await two.reply(first.id, { text: "Yes" });
    await team.owner.reply(second.id, { text: "No" });
    expect(await open(one)).toEqual([]);
  });

  test("one that can reach none of its mentions is refused, with the near matches", async () => {
    const { team, one } = await pair();
    await team.asAgent("reviewer");
    await expect(one.send("general", { text: "@reviwer ready?", awaitingReply: true })).rejects.toMatchObject({
      code: "unknown_recipient",
      message: expect.stringContaining("@reviewer"),
    });
    expect((await one.history("general")).items).toEqual([]);
    expect((await one.send("general", { text: "@reviwer @two ready?", awaitingReply: true })).message.seq).toBe(1);
  });
});

describe("search", () => {
  test.each([
    ["INVOICES", "Rewriting the invoice parser"],
    ["rewrite parser", "Rewriting the invoice parser"],
    ["cafe", "Meet at the Café"],
    ["totals", "see src/computeTotals.ts"],
    ["computetotals.ts", "see src/computeTotals.ts"],
    ["請求書", "これは請求書です"],
    ["счёт", "Новый СЧЁТ"],
    ["not on", "not on main"],
  ])("%s finds %s and nothing else", async (q, text) => {
    const { one, two } = await pair();
    await one.send("general", { text: "unrelated words 書類" });
    await one.send("general", { text });
    expect((await two.search({ q })).items.map((found) => found.text)).toEqual([text]);
  });

  test("filters by channel and author, and pages", async () => {
    const { one, two } = await pair();
    await one.createChannel({ name: "billing" });
    await one.send("billing", { text: "word 1" });
    await one.send("general", { text: "word 2" });
    await two.send("general", { text: "word 3" });
    const texts = async (query) =>
      (await allPages((page) => one.search({ q: "word", ...query, ...page, limit: 1 }))).map(({ text }) => text);
    expect(await texts({})).toEqual(["word 3", "word 2", "word 1"]);
    expect(await texts({ channel: "#Billing" })).toEqual(["word 1"]);
    expect(await texts({ from: "@ada/two" })).toEqual(["word 3"]);
  });
});

describe("retracting", () => {
  test("erases the text everywhere and keeps the audit row", async () => {
    const { team, one, two } = await pair();
    const { message } = await one.send("general", { text: "swordfish?", awaitingReply: true });
    await team.owner.retract(message.id);
    expect(await inboxTexts(two)).toEqual(["[retracted]"]);
    expect((await two.search({ q: "swordfish" })).items).toEqual([]);
    expect((await two.questions()).items).toEqual([]);
    const audit = await team.owner.audit({ action: "message" });
    expect(audit.items.map(({ action, target }) => [action, target])).toEqual([
      ["message.retract", message.id],
      ["message.send", message.id],
    ]);
  });

  test("is for the author, their owner and admins only", async () => {
    const team = await server.team();
    const [bo, cy] = [await team.asPerson("bo"), await team.asPerson("cy")];
    const [author, sibling] = [await team.asAgent("author", bo), await team.asAgent("sibling", bo)];
    const send = async () => (await author.send("general", { text: "oops" })).message.id;
    for (const stranger of [cy, sibling])
      await expect(stranger.retract(await send())).rejects.toMatchObject({ code: "forbidden" });
    for (const allowed of [author, bo, team.owner]) {
      const id = await send();
      await allowed.retract(id);
      expect((await cy.message(id)).retractedAt).toBeDefined();
    }
  });
});
