import { describe, expect, test } from "vitest";
import { inboxTexts, useServer } from "../support/server.js";

// No worker: every message here is delivered with Temporal out of reach.
const server = useServer({ worker: false });

async function pair() {
  const team = await server.team();
  return { team, sender: team.owner, reader: await team.asAgent("reader") };
}

describe("membership", () => {
  test("traffic reaches a member from joining until leaving, and history can be read without either", async () => {
    const { sender, reader } = await pair();
    await sender.createChannel({ name: "Billing", topic: "Money" });
    await sender.send("billing", { text: "before" });
    await expect(reader.send("billing", { text: "x" })).rejects.toMatchObject({ code: "not_a_member" });
    await sender.join("billing", { agent: "reader" });
    await sender.send("billing", { text: "during" });
    await reader.leave("billing");
    expect((await sender.send("billing", { text: "after" })).delivered).toBe(0);
    expect(await inboxTexts(reader)).toEqual(["during"]);
    expect((await reader.history("billing")).items).toHaveLength(3);
    await expect(reader.createChannel({ name: "#BILLING" })).rejects.toMatchObject({ code: "name_taken" });
  });

  test("`mentions` narrows a channel to mentions and the threads one wrote in, and joining again keeps it", async () => {
    const { sender, reader } = await pair();
    await reader.join("general", { receive: "mentions" });
    expect((await reader.join("general")).receive).toBe("mentions");
    const { message } = await sender.send("general", { text: "plain", awaitingReply: true });
    await sender.reply(message.id, { text: "still plain" });
    await sender.send("general", { text: "@reader look" });
    await reader.reply(message.id, { text: "mine" });
    await sender.reply(message.id, { text: "in your thread" });
    expect(await inboxTexts(reader)).toEqual(["@reader look", "in your thread"]);
  });

  test("while members come and go, each receipt counts exactly the inboxes that hold its message", async () => {
    const { sender, reader } = await pair();
    const sending = Promise.all(
      Array.from({ length: 40 }, (_, index) => sender.send("general", { text: String(index) })),
    );
    for (let round = 0; round < 10; round++) await (round % 2 ? reader.join("general") : reader.leave("general"));
    const counted = (await sending)
      .filter(({ delivered }) => delivered === 1)
      .sort((a, b) => a.message.seq - b.message.seq);
    expect(await inboxTexts(reader)).toEqual(counted.map(({ message }) => message.text));
  });
});

describe("the inbox", () => {
  test("listing and confirming acknowledge nothing; an ack takes exactly its ids, once", async () => {
    const { sender, reader } = await pair();
    for (const text of ["1", "2", "3"]) await sender.send("general", { text });
    const page = await reader.inbox({ limit: 2 });
    expect(page).toMatchObject({ pending: 3, next: page.items[1].id });
    expect(await reader.confirm([page.items[0].id])).toEqual({ confirmed: 1 });
    expect(await reader.ack([page.items[1].id, page.items[1].id])).toEqual({ acked: 1 });
    expect(await reader.ack([page.items[1].id])).toEqual({ acked: 0 });
    expect(await inboxTexts(reader)).toEqual(["1", "3"]);
    expect((await sender.audit({ action: "inbox.ack" })).items).toMatchObject([
      { agent: "reader", detail: { count: 1 } },
    ]);
  });

  test("an ack that names someone else's entry changes nothing", async () => {
    const { team, sender, reader } = await pair();
    const other = await team.asAgent("other");
    await sender.send("general", { text: "both" });
    const ids = [(await reader.inbox()).items[0].id, (await other.inbox()).items[0].id];
    await expect(reader.ack(ids)).rejects.toMatchObject({ code: "not_found" });
    expect([await inboxTexts(reader), await inboxTexts(other)]).toEqual([["both"], ["both"]]);
  });

  test("filters and mark-read keep to one channel", async () => {
    const { sender, reader } = await pair();
    await reader.createChannel({ name: "ops" });
    await sender.join("ops");
    await sender.send("ops", { text: "in ops" });
    await sender.send("general", { text: "@reader in general" });
    expect(await reader.inbox({ channel: "ops" })).toMatchObject({
      pending: 1,
      items: [{ message: { text: "in ops" } }],
    });
    expect(await reader.inbox({ for: "me" })).toMatchObject({ pending: 1, items: [{ mentioned: true }] });
    expect((await reader.channels()).items.map(({ pending }) => pending)).toEqual([1, 1]);
    expect(await reader.markRead("#OPS")).toEqual({ acked: 1 });
    expect(await inboxTexts(reader)).toEqual(["@reader in general"]);
    const listed = (await sender.participants()).items.find(({ id }) => id === reader.id);
    expect(listed).toMatchObject({ pending: 1, oldestPendingAt: (await reader.inbox()).items[0].createdAt });
  });

  test("a reader who follows by cursor misses nothing while many channels are written at once", async () => {
    const { team, reader } = await pair();
    const writers = [];
    for (const name of ["a", "b", "c", "d"]) {
      const writer = await team.asAgent(`writer-${name}`);
      await writer.createChannel({ name });
      await reader.join(name);
      writers.push(() => Promise.all(Array.from({ length: 15 }, () => writer.send(name, { text: name }))));
    }
    const writing = Promise.all(writers.map((write) => write()));
    const seen = [];
    while (seen.length < 60) seen.push(...(await reader.inbox({ cursor: seen.at(-1)?.id, wait: 30 })).items);
    await writing;
    expect(seen).toEqual((await reader.inbox({ limit: 200 })).items);
  });
});
