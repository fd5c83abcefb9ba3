import { expect, test } from "vitest";
import { blocksOf, useHosting } from "../hosted/support.js";
import { inOrder } from "../support/gateway.js";
import { inboxTexts, noticesOf, type Someone } from "../support/server.js";
import { refused, textsIn } from "./support.js";

const { server, scene } = useHosting();

/** ada hosts helper. It is in #both with her and bob, and in #hers with her alone. */
async function withHelper() {
  const s = await scene(() => "");
  const [ada, bob] = [s.owner, await s.asPerson("bob")];
  await s.host("helper");
  for (const name of ["both", "hers"]) {
    await ada.createChannel({ name, private: true });
    await ada.addMember(name, "helper");
  }
  await ada.addMember("both", "bob");
  for (const name of ["general", "both", "hers"]) await ada.send(name, { text: `quince-${name}` });

  /** What the tool gives the turn that `ask` starts. */
  async function resultOf(name: string, input: object, ask: () => Promise<unknown>): Promise<string> {
    s.gateway.script = inOrder({ toolCalls: [{ name, input }] }, "Done.");
    await ask();
    await s.settled();
    return blocksOf(s.requests.at(-1))[0].content;
  }
  const found = async (ask: () => Promise<unknown>) =>
    (await resultOf("search", { query: "quince" }, ask)).match(/(?<=quince-)\w+/g)?.sort() ?? [];
  return { ...s, ada, bob, resultOf, found };
}

const askIn = (channel: string, who: Pick<Someone, "send">) => () => who.send(channel, { text: "@helper look" });

test("a turn reads only what everyone in its channel may read", async () => {
  const { ada, bob, found } = await withHelper();
  expect(await found(askIn("hers", ada))).toEqual(["both", "general", "hers"]);
  expect(await found(askIn("both", ada))).toEqual(["both", "general"]);
  expect(await found(() => bob.sendDirect(["helper"], { text: "Look" }))).toEqual(["both", "general"]);

  // Those in #general could all read #both, but anyone may come to read #general.
  expect(await found(askIn("general", ada))).toEqual(["general"]);
});

test("with a guest in its channel, a turn knows only of the guest's channels and those in them", async () => {
  const { ada, asAgent, found, resultOf } = await withHelper();
  await asAgent("unseen");
  const { code } = await ada.createInvite({ role: "guest", channels: ["hers"] });
  const gus = server.client((await server.client().acceptInvite({ code, handle: "gus" })).token);
  expect(await found(askIn("hers", ada))).toEqual(["hers"]);
  const known = await resultOf("who", {}, askIn("hers", gus));
  expect(known).toContain("@gus");
  expect(known).not.toMatch(/bob|unseen|general|both/);
});

test("it answers a direct message, which its owner can read, and a failure is told to nobody outside", async () => {
  const { ada, bob, asPerson, gateway, settled } = await withHelper();
  const admin = await asPerson("eve", "admin");
  gateway.script = inOrder("At noon.", "");
  const { message } = await bob.sendDirect(["helper"], { text: "When?", awaitingReply: true });
  expect(await bob.waitForAnswer(message, 60)).toMatchObject({ text: "At noon.", channel: message.channel });
  expect(await textsIn(ada.thread(message.id))).toEqual(["When?", "At noon."]);
  expect(await inboxTexts(ada)).toEqual([]);

  await bob.reply(message.id, { text: "Where?" });
  await settled();
  expect(await noticesOf(bob)).toMatchObject([{ reason: "turn_failed", threadId: message.id }]);
  expect((await admin.audit({ action: "turn" })).items).toEqual([]);
  await refused(admin.thread(message.id), "not_found");
});

test.each([
  ["it is taken out", (ada: Someone) => ada.removeMember("hers", "helper")],
  ["the channel is archived", (ada: Someone) => ada.updateChannel("hers", { archived: true })],
])("a turn posts nothing if %s meanwhile", async (_, interrupt) => {
  const { ada, gateway, settled, requests } = await withHelper();
  gateway.script = () => interrupt(ada).then(() => "Too late.");
  const { message } = await askIn("hers", ada)();
  await settled();
  expect(requests).toHaveLength(1);
  expect(await textsIn(ada.thread(message.id))).toEqual([message.text]);
});
