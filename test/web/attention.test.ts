import { expect, test } from "vitest";
import { type Someone, useServer } from "../support/server.js";
import { runIntoCap } from "./scene.js";

const server = useServer({ worker: false });
const get = async (who: Someone, path: string) => (await server.http(who.token, "GET", `/v1${path}`)).json;
const stops = async (who: Someone) => (await get(who, "/attention")).items.filter(({ notice }) => notice).length;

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
  const start = await get(ada, "/pulse?channel=side");
  const next = ({ entry, seq }) => get(ada, `/pulse?channel=side&entry=${entry}&seq=${seq}&wait=100`);
  const [inChannel] = await Promise.all([next(start), bob.send("side", { text: "Here" })]);
  expect(inChannel).toEqual({ entry: 0, seq: 1, unconfirmed: [] });
  const [inInbox] = await Promise.all([next(inChannel), bob.send("general", { text: "There" })]);
  expect(inInbox.unconfirmed).toEqual((await ada.inbox()).items.map(({ id }) => id));
});
