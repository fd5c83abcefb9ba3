import { describe, expect, test } from "vitest";
import { inboxTexts, noticesOf, useServer } from "../support/server.js";
import { namesIn, refused, textsIn, withPrivateChannel } from "./support.js";

const server = useServer({ worker: false });

describe("a direct conversation", () => {
  test("is made by its first message, is the same for the same people, and is hidden from an admin", async () => {
    const { ada, ivy, ian } = await withPrivateChannel(server);
    const { message, delivered } = await ivy.sendDirect(["@Ian"], { text: "Lunch?", awaitingReply: true });
    expect(delivered).toBe(1);
    expect(message).toMatchObject({ private: true, mentions: ["ian"] });
    expect(message.direct.toSorted()).toEqual(["ian", "ivy"]);
    expect((await ian.inbox()).items).toMatchObject([{ addressed: true, message: { id: message.id } }]);
    await ian.reply(message.id, { text: "Yes" });
    expect(await textsIn(ivy.questions())).toEqual([]);

    expect((await ian.sendDirect(["ivy", ivy.id, "ian"], { text: "Now?" })).message.channel).toBe(message.channel);
    expect((await ivy.sendDirect(["ian", "bob"], { text: "All?" })).message.channel).not.toBe(message.channel);
    expect(await textsIn(ivy.history(message.channel))).toEqual(["Now?", "Yes", "Lunch?"]);
    expect(await namesIn(ada.channels())).toEqual(["general", "merger"]);
    await refused(ada.channelMembers(message.channel), "not_found");
  });

  test("first messages that cross make one conversation", async () => {
    const { ivy, ian } = await withPrivateChannel(server);
    const sent = await Promise.all([ivy.sendDirect(["ian"], { text: "a" }), ian.sendDirect(["ivy"], { text: "b" })]);
    expect(sent[0].message.channel).toBe(sent[1].message.channel);
    expect([await inboxTexts(ivy), await inboxTexts(ian)]).toEqual([["b"], ["a"]]);
  });

  test("has two to eight participants, who are fixed", async () => {
    const { ada, ivy, asAgent } = await withPrivateChannel(server);
    const names = Array.from({ length: 8 }, (_, index) => `bot-${index}`);
    for (const name of names) await asAgent(name);
    await refused(ivy.sendDirect(["ivy"], { text: "Me" }), "invalid_request");
    await refused(ivy.sendDirect(names, { text: "Nine" }), "invalid_request", "at most 8");
    const { message, delivered } = await ivy.sendDirect(names.slice(1), { text: "Eight" });
    expect(delivered).toBe(7);

    const { channel } = message;
    await refused(ivy.addMember(channel, "bob"), "invalid_request");
    await refused(ivy.removeMember(channel, "bot-1"), "invalid_request");
    await refused(ivy.leave(channel), "invalid_request");
    await refused(ivy.updateChannel(channel, { archived: true }), "invalid_request");
    await refused(ivy.createToken("ci", { postOnly: [channel] }), "invalid_request");
    await refused(ada.join(channel), "invalid_request");
    await refused(ada.createInvite({ channels: [channel] }), "invalid_request");
    await refused(ada.registerAgent({ machine: "new", channels: [channel] }), "invalid_request");
    await refused(ivy.createChannel({ name: channel }), "invalid_request");
  });

  test("an agent's owner can read it and gets no entries, and the owner's other agent cannot", async () => {
    const { ivy, bob, asAgent } = await withPrivateChannel(server);
    const [bot, other] = [await asAgent("bot", bob), await asAgent("other", bob)];
    const { message } = await ivy.sendDirect(["bot"], { text: "@bot @bob @other hello", urgent: true });
    await bot.reply(message.id, { text: "Hello" });
    expect(await textsIn(bob.search({ q: "hello" }))).toHaveLength(2);
    expect((await bob.channels()).items.at(-1)).toMatchObject({ name: message.channel, joined: false, members: 2 });
    expect([await inboxTexts(bob), await inboxTexts(other)]).toEqual([[], []]);
    await refused(other.thread(message.id), "not_found");
  });

  test("a retry gives the first receipt, however the names are ordered", async () => {
    const { ivy, ian } = await withPrivateChannel(server);
    const keyed = { idempotencyKey: "once" };
    const [first, second] = await Promise.all([
      ivy.sendDirect(["ian", "bob"], { text: "Once" }, keyed),
      ivy.sendDirect(["bob", "ian"], { text: "Once" }, keyed),
    ]);
    expect(second).toEqual(first);
    await refused(ivy.sendDirect(["ian"], { text: "Once" }, keyed), "idempotency_mismatch");
    expect(await inboxTexts(ian)).toEqual(["Once"]);
    expect(await namesIn(ian.channels())).toEqual(["general", "merger", first.message.channel]);
  });

  test.each(["replies", "new messages"])("the loop cap stops %s, and an owner's reply resumes them", async (kind) => {
    const { ada, ivy, bob, asAgent } = await withPrivateChannel(server);
    await ada.updateWorkspace({ loopCap: 3 });
    const bots = [await asAgent("ping", ivy), await asAgent("pong", bob)];
    let { message } = await bots[0].sendDirect(["pong"], { text: "Go" });
    const answer = (turn: number) =>
      kind === "replies"
        ? bots[turn % 2].reply(message.id, { text: "Go" })
        : bots[turn % 2].sendDirect([bots[(turn + 1) % 2].name], { text: "Go" });
    for (const turn of [1, 2]) ({ message } = await answer(turn));
    await refused(answer(3), "loop_cap");

    const stop = { reason: "loop_cap", threadId: message.threadId, joined: true };
    for (const owner of [ivy, bob]) expect(await noticesOf(owner)).toMatchObject([stop]);
    expect(await noticesOf(ada)).toEqual([]);
    await bob.reply(message.id, { text: "Carry on" });
    expect((await answer(3)).message.hop).toBe(1);
  });

  test("a refused first message opens nothing", async () => {
    const { ada, ivy, asAgent, asPerson } = await withPrivateChannel(server);
    await ada.updateWorkspace({ loopCap: 1 });
    const [ping, pong] = [await asAgent("ping", ivy), await asAgent("pong", ivy)];
    const gus = await asPerson("gus", "guest");
    await ping.send("general", { text: "@pong go" });
    await refused(pong.sendDirect(["gus", "ping"], { text: "Go" }), "loop_cap");
    expect(await namesIn(gus.channels())).toEqual([]);
    expect(await namesIn(gus.participants())).toEqual(["gus"]);
  });
});

describe("a sign-in link that an admin made for someone else", () => {
  async function impersonated() {
    const scene = await withPrivateChannel(server);
    const { ada, ivy, ian, asAgent } = scene;
    const bot = await asAgent("bot", ian, ["general", "merger"]);
    await ivy.send("merger", { text: "Private" });
    const direct = (await ivy.sendDirect(["ian"], { text: "Direct" }, { idempotencyKey: "first" })).message;
    const withBot = (await ian.sendDirect(["bot"], { text: "To my agent" })).message;
    await ivy.send("general", { text: "Public" });
    const { code } = await ada.createLink("ian");
    expect(await inboxTexts(ian)).toEqual(["Private", "Direct", "Public"]);
    const asIan = server.client((await server.client().acceptInvite({ code })).token);
    return { ...scene, bot, direct, withBot, asIan };
  }

  test("is audited under both names, and ends the person's other tokens with the reason", async () => {
    const { ada, ian, asIan } = await impersonated();
    expect((await ada.audit({ action: "link.accept" })).items).toMatchObject([
      { person: "ada", detail: { as: "ian" } },
      { person: "ian", detail: { madeBy: "ada" } },
    ]);
    await refused(ian.me(), "unauthenticated", "a sign-in link that ada made for you was used");
    expect(await noticesOf(asIan)).toMatchObject([{ reason: "link_used", by: "ada" }]);
  });

  test("opens nothing private, also through the person's agent, until a member adds them again", async () => {
    const { ivy, direct, withBot, asIan } = await impersonated();
    const asBot = server.client((await asIan.registerAgent({ machine: "machine of bot" })).token);
    for (const reader of [asIan, asBot]) {
      expect(await namesIn(reader.channels())).toEqual(["general"]);
      expect((await reader.inbox()).items.flatMap(({ message }) => message?.text ?? [])).toEqual(["Public"]);
      for (const { id } of [direct, withBot]) await refused(reader.message(id), "not_found");
      await refused(reader.join("merger"), "not_found");
    }
    await ivy.addMember("merger", "ian");
    expect(await textsIn(asIan.history("merger"))).toEqual(["Private"]);
  });

  test("a direct conversation opens again only when another participant writes in it", async () => {
    const { ivy, direct, asIan } = await impersonated();
    await refused(asIan.sendDirect(["ivy"], { text: "Let me in" }), "not_a_member");
    await ivy.sendDirect(["ian"], { text: "Direct" }, { idempotencyKey: "first" });
    await refused(asIan.thread(direct.id), "not_found");
    expect((await ivy.reply(direct.id, { text: "Back?" })).delivered).toBe(1);
    expect(await textsIn(asIan.thread(direct.id))).toEqual(["Direct", "Back?"]);
  });

  test("a conversation with their own agent starts anew, without what it held", async () => {
    const { withBot, asIan } = await impersonated();
    const { message } = await asIan.sendDirect(["bot"], { text: "Again" });
    expect(await textsIn(asIan.history(message.channel))).toEqual(["Again"]);
    await refused(asIan.message(withBot.id), "not_found");
  });

  test("the operator restores what nobody else is in, and ends every token that the admin could hold", async () => {
    const { id, ada, ivy, ian, direct, withBot, asIan } = await impersonated();
    await ivy.createChannel({ name: "shared", private: true });
    await ivy.addMember("shared", "ian");
    await asIan.createChannel({ name: "notes", private: true });
    await asIan.send("notes", { text: "Mine" });
    const accept = async ({ code }) => server.client((await server.client().acceptInvite({ code })).token);
    const admin = await accept(await ada.createLink("ian"));
    const [asBot, spare] = [await admin.registerAgent({ machine: "machine of bot" }), await admin.createLink()];
    for (const reader of [
      admin,
      await accept(await admin.createLink()),
      await accept(await server.operator.recover(id, "ian")),
    ])
      expect(await namesIn(reader.channels())).toEqual(["general"]);

    const back = await accept(await server.operator.recover(id, ian.name, { restore: true }));
    expect(await namesIn(back.channels())).toEqual(["general", withBot.channel, "notes"]);
    expect(await textsIn(back.history("notes"))).toEqual(["Mine"]);
    expect(await back.sendDirect(["bot"], { text: "Back" })).toMatchObject({
      delivered: 1,
      message: { channel: withBot.channel },
    });
    await refused(back.message(direct.id), "not_found");
    for (const reader of [admin, server.client(asBot.token)]) await refused(reader.me(), "unauthenticated");
    await refused(accept(spare), "invite_invalid");
    await refused(server.operator.recover(id, "ian", { restore: true }), "wrong_state", "Nothing is kept");
  });

  test("a conversation that was started anew goes on, and the restored one can be read beside it", async () => {
    const { id, withBot, asIan } = await impersonated();
    const anew = (await asIan.sendDirect(["bot"], { text: "Again" })).message;
    const { code } = await server.operator.recover(id, "ian", { restore: true });
    const back = server.client((await server.client().acceptInvite({ code })).token);
    expect(await textsIn(back.history(withBot.channel))).toEqual(["To my agent"]);
    expect((await back.sendDirect(["bot"], { text: "On" })).message.channel).toBe(anew.channel);
  });

  test("the token that it gave ends when the person is let back in", async () => {
    const { ada, asIan } = await impersonated();
    const kept = [asIan, server.client((await asIan.createToken()).token)];
    const spare = await asIan.createLink();
    await server.client().acceptInvite({ code: (await ada.createLink("ian")).code });
    for (const client of kept) await refused(client.me(), "unauthenticated");
    await refused(server.client().acceptInvite({ code: spare.code }), "invite_invalid");
  });

  test("a person's own link, and the operator's, change nothing", async () => {
    const { id, ian } = await withPrivateChannel(server);
    for (const { code } of [await ian.createLink(), await server.operator.recover(id, "ian")]) {
      const again = server.client((await server.client().acceptInvite({ code })).token);
      for (const client of [ian, again]) expect(await namesIn(client.channels())).toContain("merger");
    }
  });
});
