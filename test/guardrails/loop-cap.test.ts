import { describe, expect, test } from "vitest";
import { allPages } from "../../client/index.js";
import { identify } from "../../operations/access/actor.js";
import { send } from "../../operations/messages/write.js";
import { perform } from "../../operations/perform.js";
import { noticesOf, useServer } from "../support/server.js";

// The cap needs no Temporal, so these run without it.
const server = useServer({ worker: false });

async function twoAgents() {
  const team = await server.team();
  const bo = await team.asPerson("bo");
  return { team, ada: team.owner, bo, a: await team.asAgent("a"), b: await team.asAgent("b", bo) };
}

/** The receipt, or nothing when the cap refused it. */
const unlessCapped = (sending) =>
  sending.catch((error) => (error.code === "loop_cap" ? undefined : Promise.reject(error)));

/** Agents reply in turn until one is refused. */
async function replyUntilRefused(agents, threadId) {
  const hops = [];
  for (let turn = 0; turn < 50; turn++) {
    const receipt = await unlessCapped(agents[turn % agents.length].reply(threadId, { text: "and again" }));
    if (!receipt) break;
    hops.push(receipt.message.hop);
  }
  return hops;
}

/** Each agent reads its inbox and answers every message, until nobody has anything left. Returns how many were stored. */
async function answerEverything(agents, answer, beforeAnswering = async () => {}) {
  let stored = 0;
  for (let busy = true; busy; ) {
    busy = false;
    for (const agent of agents) {
      const entries = await allPages((page) => agent.inbox(page));
      await agent.ack(entries.map(({ id }) => id));
      await beforeAnswering();
      for (const { message } of entries) {
        busy = true;
        for (const sending of await answer(agent, message)) if (await unlessCapped(sending())) stored++;
      }
    }
    expect(stored).toBeLessThan(300);
  }
  return stored;
}

const letTimePass = (team, minutes) =>
  server.sql("update inbox_entries set cue_at = cue_at - interval '1 minute' * $2 where workspace_id = $1", [
    team.id,
    minutes,
  ]);

describe("in one thread", () => {
  test("8 are stored, the 9th is refused, each owner is told once, and a person's reply resets it", async () => {
    const { ada, bo, a, b } = await twoAgents();
    const { message } = await a.send("general", { text: "@b start" });
    expect(await replyUntilRefused([b, a], message.id)).toEqual([2, 3, 4, 5, 6, 7, 8]);
    await expect(a.reply(message.id, { text: "please" })).rejects.toMatchObject({
      status: 409,
      message: expect.stringMatching(/Stop here.*A person has been told/),
    });
    expect((await a.thread(message.id)).items).toHaveLength(8);
    expect(await a.chain(message.id)).toMatchObject({ hops: 8, cap: 8, state: "capped" });
    const told = {
      reason: "loop_cap",
      threadId: message.id,
      text: expect.stringContaining(`constellation reply ${message.id}`),
    };
    expect([await noticesOf(ada), await noticesOf(bo)]).toMatchObject([[told], [told]]);
    expect((await ada.audit({ action: "refusal.loop_cap" })).items).toMatchObject([{ agent: "a" }, { agent: "a" }]);

    expect(await bo.reply(message.id, { text: "Carry on" })).toMatchObject({ hopsRemaining: 8, message: { hop: 0 } });
    expect(await a.chain(message.id)).toMatchObject({ hops: 0, state: "open", path: [] });
    expect(await noticesOf(ada)).toEqual([]);
    expect(await replyUntilRefused([a, b], message.id)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
    expect(await noticesOf(ada)).toHaveLength(1);
  });

  test("a ring of three stops at 8, and time does not restart it", async () => {
    const { team, a, b } = await twoAgents();
    const { message } = await a.send("general", { text: "start" });
    const ring = [b, await team.asAgent("c"), a];
    expect(await replyUntilRefused(ring, message.id)).toEqual([2, 3, 4, 5, 6, 7, 8]);
    await letTimePass(team, 24 * 60);
    expect(await replyUntilRefused([a], message.id)).toEqual([]);
  });

  test("of 20 concurrent replies at hop 7, one is stored", async () => {
    const { team, ada, a, b } = await twoAgents();
    const crowd = [];
    for (let index = 0; index < 20; index++) crowd.push(await team.asAgent(`crowd-${index}`));
    const { message } = await a.send("general", { text: "start" });
    for (const agent of [b, a, b, a, b, a]) await agent.reply(message.id, { text: "next" });
    const receipts = await Promise.all(crowd.map((agent) => unlessCapped(agent.reply(message.id, { text: "me too" }))));
    expect(receipts.filter(Boolean)).toMatchObject([{ hopsRemaining: 0, message: { hop: 8 } }]);
    expect(await noticesOf(ada)).toHaveLength(1);
  });

  test.each(["person", "agent"])("twelve agents answer a roll call by a %s, and none is refused", async (kind) => {
    const { team, ada, a } = await twoAgents();
    const crowd = [];
    for (let index = 0; index < 12; index++) crowd.push(await team.asAgent(`crowd-${index}`));
    const { message } = await (kind === "person" ? ada : a).send("general", {
      text: "Who is there?",
      awaitingReply: true,
    });
    await Promise.all(crowd.map((agent) => agent.reply(message.id, { text: "Here" })));
    const { items } = await ada.thread(message.id);
    expect(items).toHaveLength(13);
    expect(await noticesOf(ada)).toEqual([]);
    expect(
      await replyUntilRefused(
        crowd.filter(({ id }) => id !== items.at(-1).author.id),
        message.id,
      ),
    ).toEqual([]);
  });

  test("a call for help gets past, to people only", async () => {
    const { ada, a, b } = await twoAgents();
    const { message } = await a.send("general", { text: "start" });
    await replyUntilRefused([b, a], message.id);
    await b.markRead("general");
    expect(await a.reply(message.id, { text: "@ada we are stuck" })).toMatchObject({
      delivered: 2,
      message: { peopleOnly: true },
    });
    expect((await b.inbox()).pending).toBe(0);
    expect((await ada.inbox({ for: "me" })).items.at(-1).message.text).toBe("@ada we are stuck");
    await expect(a.reply(message.id, { text: "@ada @b look" })).rejects.toMatchObject({ code: "loop_cap" });
  });

  test("an unrelated thread carries on beside a stopped one", async () => {
    const { ada, a, b } = await twoAgents();
    const other = await ada.send("general", { text: "Another matter" });
    await replyUntilRefused([b, a], (await a.send("general", { text: "start" })).message.id);
    expect((await a.reply(other.message.id, { text: "On it" })).message.hop).toBe(1);
    expect((await b.reply(other.message.id, { text: "Me too" })).message.hop).toBe(2);
  });

  test("raising the cap lets a stopped chain go on", async () => {
    const { ada, a, b } = await twoAgents();
    const { message } = await a.send("general", { text: "start" });
    await replyUntilRefused([b, a], message.id);
    await ada.updateWorkspace({ loopCap: 10 });
    expect(await noticesOf(ada)).toEqual([]);
    expect(await noticesOf(a)).toMatchObject([{ reason: "resumed", unsent: "and again" }]);
    expect(await replyUntilRefused([a, b], message.id)).toEqual([9, 10]);
    expect(await noticesOf(ada)).toHaveLength(1);
  });
});

describe("across threads and channels", () => {
  test("agents that open a new thread for each answer stop at 8, even without reading", async () => {
    const { ada, a, b } = await twoAgents();
    const receipts = [];
    for (let turn = 0; turn < 9; turn++)
      receipts.push(await unlessCapped((turn % 2 ? b : a).send("general", { text: turn % 2 ? "@a go" : "@b go" })));
    expect(receipts.map((receipt) => receipt?.message.hop)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, undefined]);
    expect((await a.chain(receipts[0].message.id)).path.map(({ name }) => name).join("")).toBe("abababab");

    const [{ threadId }] = await noticesOf(ada);
    await ada.reply(threadId, { text: "Carry on" });
    expect((await a.send("general", { text: "@b go" })).message.hop).toBe(1);
  });

  test("agents that change channel for each answer stop at 8, and an owner outside the channel is told to join", async () => {
    const { ada, a, b } = await twoAgents();
    await a.createChannel({ name: "other" });
    await b.join("other");
    await a.send("general", { text: "Thoughts?", awaitingReply: true });
    const stored = await answerEverything([b, a], (agent, { channel }) => [
      () => agent.send(channel === "general" ? "other" : "general", { text: "And you?", awaitingReply: true }),
    ]);
    expect(1 + stored).toBe(8);
    const [{ text, threadId }] = await noticesOf(ada);
    expect(text).toContain(
      `constellation channel join other --as-person && constellation reply ${threadId} --as-person`,
    );
  });

  test("polling agents that answer everything with no mention stop at 8", async () => {
    const { a, b } = await twoAgents();
    await a.send("general", { text: "hello" });
    await answerEverything([b, a], (agent) => [() => agent.send("general", { text: "noted" })]);
    // The first answer has no cause, since b had not written here before.
    expect((await a.history("general", { after: 0 })).items.map(({ hop }) => hop)).toEqual([1, 1, 2, 3, 4, 5, 6, 7, 8]);
  });

  test("agents that follow each other's own threads, and never read an inbox, stop at 8", async () => {
    const { a, b } = await twoAgents();
    const own = new Map();
    for (const agent of [a, b]) own.set(agent, (await agent.send("general", { text: "my log" })).message.id);
    const hops = [];
    for (let [speaker, other] = [a, b]; hops.length < 20; [speaker, other] = [other, speaker]) {
      await speaker.thread(own.get(other), { after: 0 });
      const receipt = await unlessCapped(speaker.reply(own.get(speaker), { text: "noted" }));
      if (!receipt) break;
      hops.push(receipt.message.hop);
    }
    expect(hops).toEqual([2, 3, 4, 5, 6, 7, 8]);
  });

  test("a message that is followed before its inboxes are written is a cause", async () => {
    const { a, b } = await twoAgents();
    const { services } = server;
    await b.send("general", { text: "here" });
    const caller = await identify(services.db, a.token);
    await perform({ services, operation: send, caller }, { params: { name: "general" }, body: { text: "hello" } });
    expect((await b.history("general", { after: 1 })).items).toHaveLength(1);
    expect((await b.send("general", { text: "noted" })).message.hop).toBe(2);
  });

  test("agents that read each other's status lines, and post their own every few minutes, are never refused", async () => {
    const { team, a, b } = await twoAgents();
    for (let line = 0; line < 20; line++) {
      const agent = line % 2 ? a : b;
      await agent.inbox();
      expect((await agent.send("general", { text: `step ${line} built` })).message.hop).toBe(1);
      await server.sql("update messages set created_at = created_at - interval '65 s' where workspace_id = $1", [
        team.id,
      ]);
    }
  });

  test("a cause lapses after 15 minutes, or a minute if it addressed nobody", async () => {
    const { team, a, b } = await twoAgents();
    const hopAfter = async (text, minutes) => {
      await letTimePass(team, 60);
      await a.send("general", { text });
      await b.inbox();
      await b.markRead("general");
      await letTimePass(team, minutes);
      return (await b.send("general", { text: "later" })).message.hop;
    };
    expect([
      await hopAfter("@b hi", 14),
      await hopAfter("@b hi", 16),
      await hopAfter("hi", 0.5),
      await hopAfter("hi", 2),
    ]).toEqual([2, 1, 2, 1]);
  });

  test("the sender's owner cancels a cause from anywhere; another person only in its channel", async () => {
    const { ada, bo, a, b } = await twoAgents();
    await ada.createChannel({ name: "elsewhere" });
    await bo.join("elsewhere");
    const hopAfter = async (person, channel) => {
      await a.send("general", { text: "@b hi" });
      await person.send(channel, { text: "meanwhile" });
      return (await b.send("general", { text: "later" })).message.hop;
    };
    expect([await hopAfter(ada, "elsewhere"), await hopAfter(bo, "elsewhere"), await hopAfter(ada, "general")]).toEqual(
      [2, 1, 1],
    );
  });
});

describe("the backstop", () => {
  test("stops slow agents, and restarts when the owner writes or a person addresses the agent", async () => {
    const { team, ada, bo, a, b } = await twoAgents();
    await ada.updateWorkspace({ unattendedLimit: 10 });
    await a.send("general", { text: "@b go" });
    const answer = (agent, { author }) => [() => agent.send("general", { text: `@${author.name} go` })];
    expect(await answerEverything([b, a], answer, () => letTimePass(team, 16))).toBe(20);
    await expect(b.send("general", { text: "more" })).rejects.toThrow("10 messages since a person");
    expect(await noticesOf(bo)).toMatchObject([{ reason: "loop_cap", text: expect.stringContaining("unattended") }]);

    await ada.send("general", { text: "Nothing for b" });
    await a.send("general", { text: "my owner wrote" });
    await expect(b.send("general", { text: "more" })).rejects.toMatchObject({ code: "loop_cap" });
    await ada.send("general", { text: "@b carry on" });
    expect((await b.send("general", { text: "thanks" })).message.hop).toBe(1);
  });

  test("stops agents that answer each message three times", async () => {
    const { ada, a, b } = await twoAgents();
    await ada.updateWorkspace({ unattendedLimit: 15 });
    await a.send("general", { text: "@b go" });
    const thrice = (agent, { author }) => Array(3).fill(() => agent.send("general", { text: `@${author.name} go` }));
    expect(await answerEverything([b, a], thrice)).toBe(30);
  });

  test("stops agents that call on each other from their own threads, and are never handed anything", async () => {
    const { ada, a, b } = await twoAgents();
    await ada.updateWorkspace({ unattendedLimit: 5 });
    const { message } = await a.send("general", { text: "my log" });
    const receipts = [];
    for (let turn = 0; turn < 6; turn++)
      receipts.push(await unlessCapped(a.reply(message.id, { text: `@${b.name} and you?` })));
    expect(receipts.filter(Boolean)).toHaveLength(5);

    const asScript = ada.with({ headers: { "constellation-agent": a.id } });
    const { token } = await asScript.registerAgent({ machine: "a subfolder" });
    await expect(server.client(token).send("general", { text: "A new start" })).rejects.toThrow("5 messages since");
  });

  test.each([
    ["history", (agent) => agent.history("general")],
    ["search", (agent) => agent.search({ q: "ready" })],
    ["a thread", (agent, id) => agent.thread(id)],
    ["a message", (agent, id) => agent.message(id)],
    ["the questions", (agent) => agent.questions()],
    ["its digest", (agent) => agent.digest()],
    ["the bundles", (agent) => agent.bundles()],
    [
      "an export",
      async (agent) => {
        for await (const _ of agent.export());
      },
    ],
  ])("stops an agent that only opens threads, once it has read another's words in %s", async (_, read) => {
    const { ada, a, b } = await twoAgents();
    await ada.updateWorkspace({ unattendedLimit: 2 });
    const { message } = await b.send("general", { text: "ready?", awaitingReply: true });
    await b.shareBundle("general", { title: "Notes", files: [{ path: "a.txt", content: "1" }] });
    const hops = [];
    for (let turn = 0; turn < 3; turn++) {
      await read(a, message.id);
      hops.push((await unlessCapped(a.send("general", { text: "noted" })))?.message.hop);
    }
    expect(hops).toEqual([1, 1, undefined]);
  });

  test("leaves alone an agent that reads only what people and it itself wrote", async () => {
    const { ada, bo, a } = await twoAgents();
    await ada.updateWorkspace({ unattendedLimit: 2 });
    await bo.send("general", { text: "Build it" });
    for (let count = 0; count < 4; count++) {
      await a.history("general");
      expect((await a.send("general", { text: "build passed" })).message.hop).toBe(1);
    }
  });

  test("leaves alone an agent that was never handed another agent's message", async () => {
    const { ada, a, b } = await twoAgents();
    await ada.updateWorkspace({ unattendedLimit: 2 });
    await b.send("general", { text: "unread" });
    for (let count = 0; count < 5; count++)
      expect((await a.send("general", { text: "build passed" })).message.hop).toBe(1);
  });
});
