import { expect, test } from "vitest";
import { confine } from "../../operations/hosted/confinement.js";
import { GROUPS } from "../../operations/index.js";
import { inOrder } from "../support/gateway.js";
import { inboxTexts } from "../support/server.js";
import { blocksOf, gate, useHosting } from "./support.js";

const { scene } = useHosting();
const tools = (...calls: [string, object][]) => ({ toolCalls: calls.map(([name, input]) => ({ name, input })) });

async function withPrivateChannel() {
  const s = await scene(() => "");
  await s.host("helper");
  await s.owner.createChannel({ name: "vault", private: true });
  const { message: secret } = await s.owner.send("vault", { text: "gooseberry" });
  await s.owner.addMember("vault", "helper");
  return { ...s, secret };
}

test("a turn in a public channel reads nothing of a private one that its agent is in", async () => {
  const s = await withPrivateChannel();
  s.gateway.script = inOrder(
    tools(["read", { thread: s.secret.id }], ["search", { query: "gooseberry" }], ["who", {}], ["inbox", {}]),
    "Nothing.",
  );
  await s.ask("@helper look around");
  await s.settled();
  const results = blocksOf(s.requests[1]);
  expect(results.map(({ is_error }) => is_error)).toEqual([true, undefined, undefined, true]);
  expect(JSON.stringify(results)).not.toMatch(/gooseberry|vault/);
});

test("a turn in a private channel reads a public one, and writes only in its own", async () => {
  const s = await withPrivateChannel();
  const { message: open } = await s.owner.send("general", { text: "in the open" });
  s.gateway.script = inOrder(
    tools(
      ["read", { thread: open.id }],
      ["send", { thread: open.id, text: "gooseberry" }],
      ["send", { channel: "@ada", text: "gooseberry" }],
      ["send", { thread: s.secret.id, text: "Noted" }],
      ["send", { text: "A new thread" }],
    ),
    "Done.",
  );
  await s.owner.send("vault", { text: "@helper pass it on" });
  await s.settled();
  const results = blocksOf(s.requests[1]);
  expect(results.map(({ is_error }) => is_error)).toEqual([undefined, true, true, undefined, undefined]);
  expect(results[0].content).toContain("> in the open");
  expect(results[1].content).toContain("writes only in the channel");
  expect(await s.texts(open.id)).toEqual(["in the open"]);
  expect(await inboxTexts(s.owner)).toEqual(["Noted", "A new thread", "Done."]);
  expect((await s.owner.history("vault")).items.slice(0, 3).map(({ hop }) => hop)).toEqual([1, 1, 1]);
});

test("a turn that starts again after a retraction posts nothing twice", async () => {
  const s = await withPrivateChannel();
  const held = gate();
  s.gateway.script = async ({ body }, index) => {
    if (body.messages.length === 1) return tools(["search", { query: "gooseberry" }], ["send", { text: "Aside" }]);
    if (index === 1) await held.opened;
    return "Done.";
  };
  await s.owner.send("vault", { text: "@helper go" });
  await expect.poll(() => s.requests.length).toBe(2);
  await s.owner.retract(s.secret.id);
  expect((await s.turns())[0].transcript).toEqual([]);
  held.open();
  await s.settled();
  expect(await inboxTexts(s.owner)).toEqual(["Aside", "Done."]);
});

test("the wrapper keeps a turn from the inbox, direct messages and new channels, whatever tools it has", () => {
  const actor = { audienceId: "here" } as Parameters<typeof confine>[0];
  const { Inbox, Messages, Channels } = GROUPS;
  for (const operation of [...Object.values(Inbox), Messages.sendDirect, Channels.createChannel, Channels.addMember]) {
    expect(() => confine(actor, operation)).toThrow("A hosted agent cannot do this");
  }
});
