import { expect, test } from "vitest";
import { startBadLink } from "../support/network.js";
import { inboxTexts, useServer } from "../support/server.js";
import { button, choose, gone, messageWith, useBrowser, visit, write } from "./browser.js";
import { seedHistory } from "./scene.js";

const server = useServer({ worker: false });
const browser = useBrowser();

test("a busy channel stays live over a slow link that breaks, with few requests", async () => {
  const team = await server.team();
  const agent = await team.asAgent("builder");
  await seedHistory(server, agent, "general", 300);
  const link = await startBadLink(server.url);
  const page = await browser.signIn(team.owner, { through: link.url });
  link.latencyMs = 700;
  link.seen.length = 0;
  await page.getByRole("navigation").getByRole("link", { name: "general" }).click();
  for (let round = 1; round <= 4; round++) {
    for (let line = 1; line <= 10; line++) await agent.send("general", { text: `Round ${round} line ${line}.` });
    if (round === 3) link.cut();
    await messageWith(page, `Round ${round} line 10.`).waitFor();
  }
  expect(await messageWith(page, "Round").count()).toBe(40);
  await expect.poll(() => inboxTexts(team.owner)).not.toContain("Round 4 line 10.");
  const count = (asked: RegExp) => link.seen.filter((one) => asked.test(one)).length;
  expect(count(/inbox\/ack/)).toBeLessThanOrEqual(8);
  expect(count(/GET .*\/messages/)).toBeLessThanOrEqual(2);
});

test("a retraction reaches old messages, quotes, search results, cards and a bundle's view", async () => {
  const team = await server.team();
  const agent = await team.asAgent("builder");
  const page = await browser.signIn(team.owner);
  const leak = page.getByText("zebra");
  async function goesWhenRetracted(id: string) {
    await leak.first().waitFor();
    await agent.retract(id);
    await gone(leak);
  }

  await goesWhenRetracted((await agent.send("general", { text: "@ada a zebra?", awaitingReply: true })).message.id);
  const found = await agent.send("general", { text: "A zebra" });
  await visit(page, "/search?q=zebra");
  await goesWhenRetracted(found.message.id);
  const { bundle } = await agent.shareBundle("general", {
    title: "A zebra",
    notes: "Stripes",
    files: [{ path: "a.txt", content: "a" }],
  });
  await visit(page, `/bundles/${bundle.id}`);
  await goesWhenRetracted(bundle.id);

  const old = await agent.send("general", { text: "An old zebra" });
  for (let line = 0; line < 55; line++) await agent.send("general", { text: `Line ${line}` });
  await agent.reply(old.message.id, { text: "A late reply" });
  await visit(page, "/c/general");
  await button(page, "Earlier messages").dispatchEvent("click");
  await expect.poll(() => leak.count()).toBe(2);
  await goesWhenRetracted(old.message.id);
});

test("a bundle, a handle and a role reach an open page, and an open dialog writes back only what was changed", async () => {
  const team = await server.team();
  const [ada, bob, cy] = [team.owner, await team.asPerson("bob"), await team.asPerson("cy")];
  await cy.send("general", { text: "Hello" });
  const page = await browser.signIn(bob);
  await visit(page, "/bundles");
  await page.getByText("No bundles yet").waitFor();
  await ada.shareBundle("general", { title: "Fresh", notes: "Just made", files: [{ path: "a.txt", content: "a" }] });
  await page.getByRole("link", { name: "Fresh" }).waitFor();

  await visit(page, "/c/general");
  await messageWith(page, "Hello").waitFor();
  await ada.updatePerson("cy", { name: "cyrus" });
  await messageWith(page, "Hello").getByText("cyrus").waitFor();
  await ada.updatePerson("bob", { role: "admin" });
  await button(page, "bob admin").waitFor();

  await visit(page, "/members");
  await choose(page, "More about cyrus", "Change handle or role");
  await ada.updatePerson("cyrus", { role: "admin" });
  await write(page.getByRole("textbox", { name: "Handle" }), "cyril");
  await button(page, "Save").click();
  await expect.poll(() => cy.me()).toMatchObject({ name: "cyril", role: "admin" });
});

test("a search result opens at its message, with the words highlighted", async () => {
  const team = await server.team();
  const bob = await team.asPerson("bob");
  const { message } = await bob.send("general", { text: "Start" });
  for (let line = 0; line < 40; line++)
    await bob.reply(message.id, { text: line === 5 ? "The Crème in parseNeedle" : `Line ${line}` });
  const page = await browser.signIn(team.owner);
  const highlighted = () => page.evaluate(() => [...(CSS.highlights.get("found") ?? [])].map(String));
  await visit(page, "/search?q=creme+needles");
  await expect.poll(highlighted).toEqual(["Crème", "parseNeedle"]);
  await page.getByRole("link", { name: "Open the thread" }).click();
  const marked = page.getByRole("region", { name: "Thread" }).locator("[data-marked]");
  expect(await marked.innerText()).toContain("parseNeedle");
  expect((await marked.boundingBox()).y).toBeGreaterThan(50);
  expect((await marked.boundingBox()).y).toBeLessThan(200);
  await expect.poll(highlighted).toEqual(["Crème", "parseNeedle"]);
});

test("in 10,000 messages the page goes to the first unread, reads on without a jump, and holds at most 200", async () => {
  const team = await server.team();
  const agent = await team.asAgent("builder");
  await seedHistory(server, agent, "general", 10_000);
  await server.sql(
    "update inbox_entries set acked_at = now() where item_id in (select id from messages where author_id = $1 and seq < 4000)",
    [agent.id],
  );
  const page = await browser.signIn(team.owner);
  const numbered = (seq: number) => messageWith(page, new RegExp(`Message ${seq}$`));
  await visit(page, "/c/general");
  await numbered(10_000).waitFor();
  await button(page, "Go to the first unread").click();
  expect((await numbered(4000).boundingBox()).y).toBeLessThan(200);

  for (let last = 4046; last < 4300; last += 50) {
    const top = await numbered(last).evaluate((message) => {
      message.scrollIntoView({ block: "end" });
      return message.getBoundingClientRect().top;
    });
    await numbered(last + 50).waitFor();
    expect((await numbered(last).boundingBox()).y).toBeCloseTo(top, -1);
  }
  expect(await page.getByRole("article").count()).toBe(200);
  await agent.send("general", { text: "Message 10001" });
  await button(page, "Newest").click();
  await numbered(10_001).waitFor();
  await gone(button(page, "Newest"));
});

test("neither Show all nor a new message moves what is being read", async () => {
  const team = await server.team();
  const bob = await team.asPerson("bob");
  await bob.send("general", { text: Array.from({ length: 90 }, (_, line) => `Line ${line}`).join("\n") });
  const page = await browser.signIn(team.owner);
  await visit(page, "/c/general");
  const top = async () => (await messageWith(page, "Line 0").boundingBox()).y;
  const before = await top();
  await button(page, "Show all").click();
  await button(page, "Newest").waitFor();
  expect(await top()).toBeCloseTo(before, -1);
  await bob.send("general", { text: "Meanwhile" });
  await messageWith(page, "Meanwhile").waitFor();
  expect(await top()).toBeCloseTo(before, -1);
});
