import { expect, test } from "vitest";
import { escalate } from "../../operations/delivery/ladder.js";
import { noticesOf, type Someone, useServer } from "../support/server.js";
import { runIntoCap } from "./scene.js";

const server = useServer({ worker: false });
const get = async (who: Someone, path: string) => (await server.http(who.token, "GET", `/v1${path}`)).json;
const stops = async (who: Someone) => (await who.digest()).needsYou.filter(({ kind }) => kind === "stop").length;

/** What the page would show cards for. */
async function cards(who: Someone) {
  const { needsYou, unread } = await who.digest({ detail: "full" });
  return [...needsYou.map(({ kind, notice }) => notice?.reason ?? kind), ...unread.map(({ message }) => message.text)];
}

/** The pulse that `change` ends. It waits for less than the server takes to make up for a lost notification. */
async function pulseAfter(who: Someone, change: () => Promise<unknown>, channel = "general") {
  const { marks } = await get(who, `/pulse?channel=${channel}`);
  const [pulse] = await Promise.all([
    get(who, `/pulse?${new URLSearchParams({ ...marks, channel, wait: 14 })}`),
    change(),
  ]);
  return { ...pulse, moved: Object.keys(marks).filter((name) => marks[name] !== pulse.marks[name]) };
}

async function pair() {
  const team = await server.team();
  const bob = await team.asPerson("bob");
  return { ada: team.owner, bob, one: await team.asAgent("one"), two: await team.asAgent("two", bob) };
}

test("a stopped chain needs both owners until either of them writes in its thread", async () => {
  const { ada, bob, one, two } = await pair();
  const threadId = await runIntoCap(one, two, "general");
  await ada.send("general", { text: "Something else" });
  expect([await stops(ada), await stops(bob)]).toEqual([1, 1]);
  await bob.reply(threadId, { text: "Go on" });
  expect([await stops(ada), await stops(bob)]).toEqual([0, 0]);
  expect(await noticesOf(ada)).toEqual([]);
});

test("a stopped chain is over once the cap is raised", async () => {
  const { ada, one, two } = await pair();
  await runIntoCap(one, two, "general");
  await ada.updateWorkspace({ loopCap: 9 });
  expect(await stops(ada)).toBe(0);
});

test.each([
  ["its owner writes anything", ({ ada }) => ada.send("general", { text: "Back" })],
  ["another person addresses it", ({ bob }) => bob.send("general", { text: "@one go on" })],
])("an unattended agent needs its owner until %s", async (_, attend) => {
  const people = await pair();
  const { ada, bob, one, two } = people;
  await ada.updateWorkspace({ unattendedLimit: 1 });
  await two.send("general", { text: "Hello" });
  await one.inbox();
  await one.send("general", { text: "First" });
  await expect(one.send("general", { text: "Second" })).rejects.toMatchObject({ code: "loop_cap" });
  await bob.send("general", { text: "To nobody in particular" });
  expect(await stops(ada)).toBe(1);
  await attend(people);
  expect(await stops(ada)).toBe(0);
  await one.send("general", { text: "Second" });
});

test("a pulse ends for the inbox, and for a channel that was not joined", async () => {
  const { ada, bob } = await pair();
  await bob.createChannel({ name: "side" });
  const inChannel = await pulseAfter(ada, () => bob.send("side", { text: "Here" }), "side");
  expect(inChannel).toMatchObject({ moved: ["seq"], messages: [{ text: "Here" }], unconfirmed: [] });
  const inInbox = await pulseAfter(ada, () => bob.send("general", { text: "There" }), "side");
  expect(inInbox).toMatchObject({ messages: [], unread: { general: 1 } });
  expect(inInbox.unconfirmed).toEqual((await ada.inbox()).items.map(({ id }) => id));
});

test("a pulse carries retractions, and tasks with those that they free", async () => {
  const { ada, bob, one } = await pair();
  const { message } = await bob.send("general", { text: "Oops" });
  expect((await pulseAfter(ada, () => bob.retract(message.id))).retracted).toMatchObject([
    { id: message.id, text: "[retracted]" },
  ]);

  const { task } = await ada.createTask("general", { text: "First" });
  await ada.createTask("general", { text: "Second", dependsOn: [task.id] });
  await one.claimTask(task.id);
  const { marks } = await get(bob, "/pulse");
  await one.finishTask(task.id, { text: "Done" });
  expect((await get(bob, `/pulse?work=${marks.work}`)).tasks).toMatchObject([
    { title: "First", state: "done" },
    { title: "Second", state: "open" },
  ]);
  expect((await get(bob, `/pulse?work=${marks.work + 1e9}`)).behind).toBe(true);
});

test("no mark moves for what happens in a private channel, until the reader is added or taken out", async () => {
  const { ada, bob, one } = await pair();
  const before = await get(bob, "/pulse");
  await ada.createChannel({ name: "sec", private: true });
  await ada.addMember("sec", "one");
  const { task } = await ada.createTask("sec", { text: "Secret" });
  await ada.createGrant("sec", { to: "one", tasks: 1, hours: 1, text: "Go" });
  await one.shareBundle("sec", { title: "Secret", files: [{ path: "a.txt", content: "a" }], notes: "Secret" });
  await one.send("sec", { text: "Secret?", awaitingReply: true });
  await ada.retract(task.id);
  expect(await get(bob, `/pulse?work=${before.marks.work}`)).toEqual(before);
  expect((await pulseAfter(bob, () => ada.addMember("sec", "bob"))).moved).toContain("roster");
  await ada.updateWorkspace({ name: "A later change" });
  expect((await pulseAfter(bob, () => ada.removeMember("sec", "bob"))).moved).toContain("roster");
});

test("an answered question does not come back as a mention, and one's own is never listed", async () => {
  const { ada, bob, one } = await pair();
  await ada.send("general", { text: "@one how far are you?", awaitingReply: true });
  const { message } = await one.send("general", { text: "@ada @bob may I?", awaitingReply: true, urgent: true });
  expect(await cards(ada)).toEqual(["question"]);
  await bob.reply(message.id, { text: "Yes" });
  expect([await cards(ada), await cards(bob)]).toEqual([[], []]);
});

test("an urgent message has one card, which stays away once it is dismissed or the agent is reached", async () => {
  const { ada, bob, one } = await pair();
  async function unreached(text: string) {
    const { message } = await bob.send("general", { text, urgent: true });
    await server.services.db.transaction((await ada.workspace()).id, (tx) => escalate(tx, message.id, [one.id]));
    expect(await cards(ada)).toEqual(["urgent"]);
  }
  await unreached("@one @ada the export has stopped");
  await ada.ack([(await ada.digest()).needsYou[0].id]);
  expect(await cards(ada)).toEqual([]);
  await unreached("@one it has stopped again");
  await one.confirm((await one.inbox()).items.map(({ id }) => id));
  expect(await cards(ada)).toEqual([]);
});

test("a notice goes with its cause", async () => {
  const { ada, bob, two } = await pair();
  await ada.updateAgent("two", { paused: true });
  expect(await cards(bob)).toEqual(["agent_paused"]);
  await bob.updateAgent("two", { paused: false });
  expect(await cards(bob)).toEqual([]);

  const { message } = await ada.send("general", { text: "@two look at this" });
  await two.giveUp(message.id, "failed");
  expect(await cards(bob)).toEqual(["gave_up"]);
  await two.reply(message.id, { text: "Now I have" });
  expect(await cards(bob)).toEqual([]);
});

test("an urgent message's card goes once the agent has answered", async () => {
  const { ada, bob, one } = await pair();
  const { message } = await bob.send("general", { text: "@one the export has stopped", urgent: true });
  await server.services.db.transaction((await ada.workspace()).id, (tx) => escalate(tx, message.id, [one.id]));
  expect(await cards(ada)).toEqual(["urgent"]);
  await one.reply(message.id, { text: "It runs again" });
  expect(await cards(ada)).toEqual([]);
});

test("a failure follows its agent through a new name, and does not come back with a removal or a namesake", async () => {
  const { ada, bob, two } = await pair();
  const ask = async () => (await ada.send("general", { text: "@two look at this" })).message.id;
  const [settled, open] = [await ask(), await ask()];
  for (const id of [settled, open]) await two.giveUp(id, "failed");
  await two.reply(settled, { text: "Now I have" });
  await bob.updateAgent("two", { name: "deux" });
  expect((await bob.digest({ detail: "full" })).needsYou).toMatchObject([
    { notice: { agent: "deux", threadId: open } },
  ]);
  await bob.removeParticipant("deux");
  expect(await cards(bob)).toEqual([]);
  await bob.registerAgent({ machine: "another", name: "two" });
  expect(await cards(bob)).toEqual([]);
});

test("a removed agent's question waits for nobody, and can be dismissed", async () => {
  const { ada, one } = await pair();
  await one.send("general", { text: "@ada may I?", approval: true });
  await ada.removeParticipant("one");
  const { needsYou, unread } = await ada.digest({ detail: "full" });
  expect([needsYou, unread.length]).toEqual([[], 1]);
  await ada.ack([unread[0].id]);
  expect(await cards(ada)).toEqual([]);
});

test("a notice does not call a direct conversation by its id", async () => {
  const { bob, ada, two } = await pair();
  await two.giveUp((await ada.sendDirect(["two"], { text: "Look" })).message.id, "failed");
  expect((await noticesOf(bob))[0].text).toContain("in a direct conversation");
});

test.each([
  ["/invites", { role: "guest" }, "Name at least one channel"],
  ["/invites", { role: "boss" }, '"role" must be "'],
  ["/invites", { colour: 1 }, 'The body has no field "colour"'],
  ["/channels/general/tasks", { text: "Late", dueAt: "2020-01-01T00:00:00Z" }, "The due time has passed"],
  ["/channels/general/tasks", { text: "Wide", paths: Array(51).fill("a") }, '"paths" must have at most 50 items'],
  ["/channels/general/tasks", {}, '"text" is missing'],
  ["/channels/general/tasks", { text: 1 }, '"text" must be text'],
])("POST %s refuses %j in plain words", async (path, body, words) => {
  const { owner } = await server.team();
  expect((await server.http(owner.token, "POST", `/v1${path}`, body)).json).toMatchObject({
    code: "invalid_request",
    detail: expect.stringContaining(words),
  });
});
