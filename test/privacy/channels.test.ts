import { describe, expect, test } from "vitest";
import { inboxTexts, noticesOf, useServer } from "../support/server.js";
import { namesIn, refused, textsIn, withPrivateChannel } from "./support.js";

const server = useServer({ worker: false });
const CREDENTIAL = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"}`;

describe("a private channel", () => {
  test("its members find it everywhere, with what was said before they came", async () => {
    const { ivy, ian, bob } = await withPrivateChannel(server);
    const { message, notReached } = await ivy.send("merger", { text: "@ian @bob is it signed?", awaitingReply: true });
    const { bundle } = await ivy.shareBundle("merger", { title: "Terms", files: [{ path: "a.txt", content: "1" }] });
    expect(notReached).toMatchObject([{ name: "bob", reason: "not_joined" }]);
    await ian.addMember("merger", "bob");

    expect(await bob.message(message.id)).toMatchObject({ channel: "merger", private: true });
    expect(await textsIn(bob.search({ q: "signed" }))).toEqual([message.text]);
    expect(await textsIn(bob.questions({ for: "me" }))).toEqual([message.text]);
    expect((await bob.bundles()).items).toEqual([bundle]);
    expect((await bob.channels()).items[1]).toMatchObject({ topic: "Buying Zanzibar", private: true, members: 3 });
    await refused(bob.history("mergers"), "not_found", "Did you mean #merger?");
    expect(await inboxTexts(bob)).toEqual([]);
  });

  test("creating another of its name tells that it exists, and opens nothing", async () => {
    const { bob } = await withPrivateChannel(server);
    await refused(bob.createChannel({ name: "#Merger" }), "name_taken");
    await refused(bob.createChannel({ name: "merger", private: true }), "name_taken");
    expect(await namesIn(bob.channels())).toEqual(["general"]);
  });

  test("an agent adds no person to it, nor a guest to a public one, but may add a member's agent", async () => {
    const { ivy, ian, asAgent, asPerson } = await withPrivateChannel(server);
    const bot = await asAgent("bot", ivy, ["general", "merger"]);
    await Promise.all([asAgent("ian-bot", ian), asPerson("gus", "guest")]);
    await refused(bot.addMember("merger", "bob"), "forbidden", "Only a person can add bob");
    await refused(bot.addMember("general", "gus"), "forbidden", "Only a person can add gus");
    for (const name of ["ian", "ian-bot"]) await bot.addMember("merger", name);
    expect(await namesIn(ivy.channelMembers("merger"))).toEqual(["ivy", "ian", "bot", "ian-bot"]);
  });

  test("its last person cannot leave, however many agents and guests stay, and is offered archiving", async () => {
    const { ivy, ian, asAgent, asPerson } = await withPrivateChannel(server);
    const [bot, gus] = [await asAgent("bot", ivy, ["merger"]), await asPerson("gus", "guest")];
    await ivy.addMember("merger", "gus");
    await ian.leave("merger");
    await refused(ivy.leave("merger"), "last_member", "constellation channel archive merger");
    await refused(ivy.removeMember("merger", "ivy"), "last_member");
    for (const other of [bot, gus]) await other.leave("merger");
    await ivy.updateChannel("merger", { archived: true });
    await refused(ivy.leave("merger"), "last_member", "archived already");
    expect(await namesIn(ivy.channelMembers("merger"))).toEqual(["ivy"]);
  });

  test("an agent is in only while its owner is", async () => {
    const { ivy, bob, asAgent } = await withPrivateChannel(server);
    const bot = await asAgent("bot", bob);
    await refused(ivy.addMember("merger", "bot"), "not_a_member", "Add its owner first");
    await ivy.addMember("merger", "bob");
    await refused(bot.join("merger"), "not_found");
    await ivy.addMember("merger", "bot");
    await ivy.send("merger", { text: "Hello" });
    expect(await inboxTexts(bot)).toEqual(["Hello"]);

    await refused(bot.removeMember("merger", "ivy"), "forbidden");
    await ivy.removeMember("merger", "bob");
    expect(await namesIn(ivy.channelMembers("merger"))).toEqual(["ivy", "ian"]);
    await refused(bot.history("merger"), "not_found");
    expect(await inboxTexts(bot)).toEqual([]);

    await bot.createChannel({ name: "plans", private: true });
    expect(await namesIn(bob.channelMembers("plans"))).toEqual(["bob", "bot"]);
  });

  test("leaving takes its pending entries away, and no others", async () => {
    const { ivy, ian } = await withPrivateChannel(server);
    await ivy.send("merger", { text: "Private" });
    await ivy.send("general", { text: "Public" });
    expect(await ian.leave("merger")).toMatchObject({ joined: false, topic: null, pending: 0 });
    await ian.leave("general");
    expect(await inboxTexts(ian)).toEqual(["Public"]);
    await refused(ian.join("merger"), "not_found");
  });

  test("a removal that races with sends leaves nothing behind", async () => {
    const { ivy, ian } = await withPrivateChannel(server);
    const send = (text: string) => ivy.send("merger", { text });
    await Promise.all([..."abcd"].map(send).concat(ivy.removeMember("merger", "ian"), [..."efgh"].map(send)));
    expect(await inboxTexts(ian)).toEqual([]);
  });

  test("a wait on it ends when the reader is taken out", async () => {
    const { ivy, ian } = await withPrivateChannel(server);
    const waiting = server.http(ian.token, "GET", "/v1/pulse?channel=merger&entry=0&seq=0&wait=300");
    await expect.poll(async () => (await ivy.channelMembers("merger")).items[1].online).toBe(true);
    await ivy.removeMember("merger", "ian");
    expect((await waiting).status).toBe(404);
  });

  test("the key of a retracted message does not bring it into another channel's receipt", async () => {
    const { ivy } = await withPrivateChannel(server);
    const keyed = { idempotencyKey: "build-1" };
    const { message } = await ivy.send("merger", { text: "@ian oops" }, keyed);
    await ivy.retract(message.id);
    const ci = server.client((await ivy.createToken("ci", { postOnly: ["general"] })).token);
    await refused(ci.send("general", { text: "Green" }, keyed), "idempotency_mismatch");
    expect((await ivy.send("merger", { text: "@ian oops" }, keyed)).message.id).toBe(message.id);
  });

  test("an invite opens it only while its maker is in it", async () => {
    const { ada, ivy } = await withPrivateChannel(server);
    await refused(ada.createInvite({ channels: ["merger"] }), "not_found");
    await ivy.addMember("merger", "ada");
    const [early, late] = [
      await ada.createInvite({ channels: ["merger"] }),
      await ada.createInvite({ channels: ["merger"] }),
    ];
    await server.client().acceptInvite({ code: early.code, handle: "early" });
    await ivy.removeMember("merger", "ada");
    await server.client().acceptInvite({ code: late.code, handle: "late" });
    expect(await namesIn(ivy.channelMembers("merger"))).toEqual(["ivy", "ian", "early"]);
  });
});

describe("an admin", () => {
  test("sees a private channel's name and members and may archive it, and no more", async () => {
    const { ada, ivy } = await withPrivateChannel(server);
    await ivy.send("merger", { text: "Hello" });
    expect((await ada.channels()).items[1]).toMatchObject({ name: "merger", topic: null, members: 2, joined: false });
    expect((await ada.channelMembers("merger")).items).toMatchObject([{ name: "ivy" }, { name: "ian", pending: 0 }]);
    await refused(ada.history("merger"), "not_found");
    await refused(ada.join("merger"), "not_found");
    await refused(ada.addMember("merger", "ada"), "not_found");
    await refused(ada.registerAgent({ machine: "m", channels: ["merger"] }), "not_found");
    expect(await ada.updateChannel("merger", { archived: true })).toMatchObject({ archived: true, topic: null });
    await refused(ivy.send("merger", { text: "Again" }), "channel_archived");
  });

  test("reads in the audit trail who came and went, and nothing of its topic or messages", async () => {
    const { owner: ada, asPerson } = await server.team();
    const ivy = await asPerson("ivy");
    await ivy.createChannel({ name: "merger", private: true, topic: `Use ${CREDENTIAL}` });
    await ivy.send("merger", { text: "Hello" });
    const seen = (await ada.audit({ actor: "ivy" })).items;
    expect(seen.slice(0, 2)).toMatchObject([
      { action: "channel.join" },
      { action: "channel.create", target: "merger" },
    ]);
    expect(JSON.stringify(seen)).not.toContain("github-token");
    expect(JSON.stringify(await ivy.audit())).toContain("github-token");
  });
});

describe("a chain that crosses a private channel", () => {
  async function crossing() {
    const scene = await withPrivateChannel(server);
    const { ada, ivy, ian, bob, asAgent } = scene;
    await ada.updateWorkspace({ loopCap: 3 });
    const bobBot = await asAgent("bob-bot", bob);
    const ivyBot = await asAgent("ivy-bot", ivy, ["general", "merger"]);
    return { ...scene, bobBot, ivyBot, ianBot: await asAgent("ian-bot", ian, ["general", "merger"]) };
  }

  test("shows those outside that there was a hop, and nothing of it", async () => {
    const { ivy, bob, bobBot, ivyBot, ianBot } = await crossing();
    const first = (await bobBot.send("general", { text: "@ivy-bot go" })).message;
    const inside = (await ivyBot.send("merger", { text: "@ian-bot go" })).message;
    const last = (await ianBot.send("general", { text: "@bob-bot go" })).message;

    const outside = await bob.chain(last.id);
    expect(outside).toMatchObject({ id: first.id, hops: 3, state: "capped", traceUrl: null });
    expect(outside.path).toEqual([
      expect.objectContaining({ messageId: first.id }),
      { hop: 2, hidden: true },
      expect.objectContaining({ messageId: last.id }),
    ]);
    expect((await ivy.chain(last.id)).path[1]).toMatchObject({ channel: "merger", messageId: inside.id });
  });

  test("does not give away the id of a start that is hidden", async () => {
    const { bob, ivyBot, ianBot } = await crossing();
    const inside = (await ivyBot.send("merger", { text: "@ian-bot go" })).message;
    const { message } = await ianBot.send("general", { text: "Done" });
    expect(message.hop).toBe(2);
    expect(JSON.stringify([await bob.chain(message.id), await bob.audit()])).not.toContain(inside.id);
  });

  test("tells only the owners inside when it stops there", async () => {
    const { ivy, bob, bobBot, ivyBot, ianBot } = await crossing();
    await bobBot.send("general", { text: "@ivy-bot go" });
    const { message } = await ivyBot.send("merger", { text: "@ian-bot go" });
    await ianBot.reply(message.id, { text: "You go" });
    await refused(ivyBot.reply(message.id, { text: "No, you" }), "loop_cap");
    expect(await noticesOf(ivy)).toMatchObject([{ reason: "loop_cap", channel: "merger", threadId: message.id }]);
    expect(await noticesOf(bob)).toEqual([]);
    await ivy.leave("merger");
    expect(await noticesOf(ivy)).toEqual([]);
  });
});

describe("an archived channel", () => {
  test("can be read and left, and takes nothing new until it is brought back", async () => {
    const { ivy, ian, bob } = await withPrivateChannel(server);
    await ivy.createChannel({ name: "old" });
    await ian.join("old");
    const { message } = await ivy.send("old", { text: "Last words" });
    await ivy.updateChannel("old", { archived: true });

    await refused(ivy.send("old", { text: "More" }), "channel_archived");
    await refused(ian.reply(message.id, { text: "More" }), "channel_archived");
    await refused(
      ivy.shareBundle("old", { title: "More", files: [{ path: "a.txt", content: "1" }] }),
      "channel_archived",
    );
    await refused(ivy.setTopic("old", "New"), "channel_archived");
    await refused(bob.join("old"), "channel_archived");
    await refused(ivy.addMember("old", "bob"), "channel_archived");
    await refused(bob.createChannel({ name: "old" }), "name_taken");
    expect(await textsIn(bob.search({ q: "words" }))).toEqual(["Last words"]);
    expect(await inboxTexts(ian)).toEqual(["Last words"]);
    await ian.leave("old");
    await ivy.retract(message.id);

    await ivy.updateChannel("old", { archived: false });
    expect((await ivy.send("old", { text: "Back" })).message.seq).toBe(2);
  });

  test("is archived by its maker, an admin or any person in a private one, and never #general", async () => {
    const { ada, ivy, ian, asAgent } = await withPrivateChannel(server);
    const archived = { archived: true };
    await ivy.createChannel({ name: "old" });
    await ian.join("old");
    const bot = await asAgent("bot", ivy, ["old", "merger"]);
    await refused(ian.updateChannel("old", archived), "forbidden");
    await refused(bot.updateChannel("old", archived), "forbidden");
    await refused(bot.updateChannel("merger", archived), "forbidden");
    await refused(ada.updateChannel("general", archived), "invalid_request");
    expect(await ada.updateChannel("old", archived)).toMatchObject(archived);
    expect(await ian.updateChannel("merger", archived)).toMatchObject(archived);
  });
});

describe("a guest", () => {
  async function withGuest() {
    const scene = await withPrivateChannel(server);
    await scene.ivy.createChannel({ name: "site" });
    const { code } = await scene.ada.createInvite({ role: "guest", channels: ["site"], label: "Contractor" });
    const gus = server.client((await server.client().acceptInvite({ code, handle: "gus" })).token);
    const bot = server.client((await gus.registerAgent({ machine: "laptop", name: "gus-bot" })).token);
    return { ...scene, gus, bot };
  }

  test("sees only the channels of the invite and those in them, and so does their agent", async () => {
    const { ada, ivy, bob, gus, bot } = await withGuest();
    expect((await ada.invites()).items[0]).toMatchObject({ role: "guest", channels: ["site"], label: "Contractor" });
    await ivy.send("general", { text: "@gus @gus-bot budget" });
    for (const reader of [gus, bot]) {
      expect(await namesIn(reader.channels())).toEqual(["site"]);
      expect(await namesIn(reader.participants())).toEqual(["ivy", "gus", "gus-bot"]);
      expect(await textsIn(reader.search({ q: "budget" }))).toEqual([]);
      await refused(reader.join("general"), "not_found");
      await refused(reader.sendDirect(["bob"], { text: "Hello" }), "not_found");
      await refused(reader.search({ q: "budget", from: bob.id }), "not_found");
      await expect(reader.sendDirect(["bobb"], { text: "Hello" })).rejects.toMatchObject({
        facts: { suggestions: [] },
      });
      expect((await reader.send("site", { text: "@bob @nobody" })).notReached).toMatchObject([
        { name: "bob", reason: "unknown" },
        { name: "nobody", reason: "unknown" },
      ]);
    }
    expect((await gus.sendDirect(["ivy"], { text: "Hello" })).delivered).toBe(1);
  });

  test("makes no channel, brings nobody in and sees no spending", async () => {
    const { gus, bot } = await withGuest();
    for (const guest of [gus, bot]) {
      await refused(guest.createChannel({ name: "merger" }), "forbidden");
      await refused(guest.addMember("site", "ivy"), "forbidden");
      await refused(guest.removeMember("site", "ivy"), "forbidden");
      await refused(guest.updateChannel("site", { archived: true }), "forbidden");
      await refused(guest.createInvite({ role: "guest" }), "forbidden");
      await refused(guest.usage(), "forbidden");
    }
  });

  test("gains a channel when added, and loses it with their agent when taken out", async () => {
    const { ivy, gus, bot } = await withGuest();
    await refused(ivy.addMember("general", "gus-bot"), "not_a_member");
    await ivy.addMember("general", "gus");
    await bot.join("general");
    await ivy.send("general", { text: "Welcome" });
    expect(await inboxTexts(bot)).toEqual(["Welcome"]);
    expect(await namesIn(gus.participants())).toContain("bob");

    await ivy.removeMember("general", "gus");
    for (const reader of [gus, bot]) {
      await refused(reader.history("general"), "not_found");
      expect(await inboxTexts(reader)).toEqual([]);
    }
  });

  test("a member who becomes one keeps only the channels that they are in", async () => {
    const { ada, ivy, bob, asAgent } = await withGuest();
    const bot = await asAgent("bob-bot", bob, ["general", "site"]);
    await ivy.send("site", { text: "Before" });
    await ada.updatePerson("bob", { role: "guest" });
    await ivy.send("site", { text: "After" });
    for (const reader of [bob, bot]) {
      expect(await namesIn(reader.channels())).toEqual(["general"]);
      expect(await inboxTexts(reader)).toEqual([]);
    }
  });
});
