// What the page says is true, helps, and is the part that matters.
import fc from "fast-check";
import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import { excerptOf } from "../../web/text/excerpt.js";
import { useHosting } from "../hosted/support.js";
import { useReceiver } from "../support/receiver.js";
import { button, gone, messageWith, PHONE, useBrowser, visit, write } from "./browser.js";
import { failTask, seedTasks } from "./scene.js";

const receiver = useReceiver();
const { server, scene } = useHosting({
  env: { CONSTELLATION_WEBHOOK_ALLOW: "127.0.0.1/32" },
  ladderSchedule: { liveMs: 10, retriesMs: [10] },
});
const browser = useBrowser();

const logWith = (last: string, after = 0) =>
  Array.from({ length: 451 + after }, (_, index) => (index === 450 ? last : `Step ${index} passed`)).join("\n");
const topOf = async (element: Locator) => (await element.boundingBox()).y;

test("in a private channel, a hosted agent's trouble shows in its thread, and its answer goes to members' webhooks alone", async () => {
  let answer: (text: string) => void;
  const mended = new Promise<string>((resolve) => {
    answer = resolve;
  });
  const { owner: ada, asPerson, settled } = await scene((_, index) => (index === 0 ? { status: 503 } : mended));
  const [bob, cy] = [await asPerson("bob"), await asPerson("cy")];
  const [inside, outside] = [receiver.endpoint(), receiver.endpoint()];
  await bob.setWebhook({ url: inside.url });
  await cy.setWebhook({ url: outside.url });
  await ada.createChannel({ name: "sec", private: true });
  await ada.addMember("sec", "bob");
  await ada.registerAgent({ machine: "hosted", name: "helper", channels: ["sec"], hosted: { instructions: "Help." } });
  const { message } = await ada.send("sec", { text: "@helper where is the hole?" });
  const { page } = await browser.signInSlowly(ada);
  await visit(page, `/c/sec/${message.id}`);
  await page.getByText("helper has no answer yet: its model is failing (HTTP 503)").waitFor();
  await expect(cy.turns(message.id)).rejects.toMatchObject({ code: "not_found" });

  answer("@bob @cy it is in the parser");
  await messageWith(page.getByRole("region", { name: "Thread" }), "in the parser").waitFor();
  await gone(page.getByText("has no answer yet"));
  await settled();
  await expect
    .poll(() => inside.entries().map(({ message }) => message.text))
    .toContain("@bob @cy it is in the parser");
  await ada.send("general", { text: "@cy in the open" });
  await expect.poll(() => outside.entries().map(({ message }) => message.text)).toEqual(["@cy in the open"]);
});

test("a budget is raised on its card, which names no command and offers no Retry", async () => {
  const { owner: ada } = await scene(() => "Here I am.");
  await ada.registerAgent({
    machine: "hosted",
    name: "helper",
    hosted: { instructions: "Help.", dailyTokenBudget: 1 },
  });
  await ada.send("general", { text: "@helper hello" });
  const { page } = await browser.signInSlowly(ada);
  await button(page, "Raise the budget").waitFor();
  expect(await page.getByRole("main").innerText()).not.toMatch(/constellation|Retry/);
  await button(page, "Raise the budget").click();
  await write(page.getByLabel("Tokens a day"), "500000");
  await button(page, "Raise").click();
  await page.getByText("You raised the budget.").waitFor();
  await expect.poll(async () => (await ada.history("general")).items[0].text).toBe("Here I am.");
});

test("Escape keeps a hosted agent's instructions, and a paused one is not called offline", async () => {
  const { owner: ada } = await scene(() => "Here I am.");
  const { page } = await browser.signInSlowly(ada);
  await visit(page, "/agents");
  await button(page, "Host an agent on the server").click();
  await write(page.getByRole("textbox", { name: "Name" }), "helper");
  await write(page.getByRole("textbox", { name: "Instructions" }), "Be brief.");
  await page.keyboard.press("Escape");
  await button(page, "Create").click();
  await button(page, "Pause ada/helper").click();
  expect(await ada.hostedSettings("helper")).toMatchObject({ instructions: "Be brief." });
  await button(page, "Resume ada/helper").waitFor();
  expect(await page.locator(".roster").innerText()).toMatch(/^(?!.*(Offline|Online)).*paused/is);
});

test("the paused, the removed, the counts and a bundle's command are told as they are", async () => {
  const team = await server.team();
  const [ada, bob, agent] = [team.owner, await team.asPerson("bob"), await team.asAgent("builder")];
  await agent.createChannel({ name: "work" });
  await seedTasks(server, agent, "work", 12);
  await server.sql(
    `update tasks set state = 'done', changed_at = now() - case when id in (
       select id from tasks where workspace_id = $1 limit 2) then interval '3 days' else interval '1 hour' end
     where workspace_id = $1`,
    [team.id],
  );
  await agent.send("general", { text: "@ada which port?", awaitingReply: true });
  await agent.send("general", { text: "@ada so you know" });
  await ada.sendDirect(["bob"], { text: "Between us" });
  await ada.removeParticipant(bob.id);
  await ada.updateAgent("builder", { paused: true });
  await ada.createChannel({ name: "sec", private: true });
  const { bundle } = await ada.shareBundle("sec", { title: "Notes", files: [{ path: "a.txt", content: "a" }] });
  const { page } = await browser.signInSlowly(ada);

  expect((await ada.digest()).needsYou).toHaveLength(1);
  await page.getByRole("link", { name: "Needs me 1 waiting 1 unread" }).waitFor();
  await page.getByText("These are 8 of 10 done").waitFor();
  await page.getByRole("link", { name: "10 Done 0 Failed" }).click();
  await page.getByRole("heading", { name: "Done 10" }).waitFor();

  await page.getByRole("link", { name: "bob (removed)" }).click();
  await page.getByText("bob is no longer in this workspace. This can only be read.").waitFor();
  await visit(page, "/c/general");
  await write(page.getByRole("textbox", { name: "Message #general" }), "@builder are you there?\n");
  await page.getByText("@builder is paused").waitFor();

  await visit(page, "/audit");
  await page.locator(".row", { hasText: "person.remove" }).first().waitFor();
  expect(await page.locator(".rows").innerText()).not.toContain("dm:");

  await visit(page, `/bundles/${bundle.id}`);
  await page.getByText(`constellation bundle get ${bundle.id} --out bundle-${bundle.id} --as-person`).waitFor();
  await expect(agent.bundle(bundle.id)).rejects.toThrow("in a private channel that builder is not in");
});

test("on a phone, a failure shows its end, a search its hit and a thread its first unread", async () => {
  const team = await server.team();
  const [ada, bob, agent] = [team.owner, await team.asPerson("bob"), await team.asAgent("builder")];
  await failTask(agent, (await ada.createTask("general", { text: "Build" })).task.id, logWith("Error: no space left"));
  await bob.send("general", { text: logWith("The zebra escaped", 100) });
  const { message } = await bob.send("general", { text: "Start" });
  for (let line = 1; line <= 30; line++) {
    await bob.reply(message.id, { text: `Line ${line}.` });
    if (line === 9) await ada.markRead("general");
  }
  const { page } = await browser.signInSlowly(ada, PHONE);
  await messageWith(page, "Error: no space left").waitFor();
  await button(page, "What happened").click();
  expect(await topOf(page.getByRole("heading", { name: "What happened" }))).toBeLessThan(700);

  const thread = page.getByRole("region", { name: "Thread" });
  await visit(page, "/search?q=zebra");
  await page.getByText("The zebra escaped").click();
  const hit = await thread.getByText("The zebra escaped").boundingBox();
  expect([hit.y > 0, hit.y + hit.height < PHONE.viewport.height]).toEqual([true, true]);

  await visit(page, `/c/general/${message.id}`);
  expect(await topOf(messageWith(thread, "Line 10."))).toBeCloseTo(100, -2);
});

test("on a phone, the header shows the channel's name, and Back returns to the place", async () => {
  const team = await server.team();
  const [ada, agent] = [team.owner, await team.asAgent("builder")];
  await ada.createChannel({ name: "billing-and-refunds" });
  await seedTasks(server, agent, "billing-and-refunds", 120);
  for (let line = 1; line <= 20; line++) await ada.send("general", { text: `A zebra, number ${line}.` });
  const { page } = await browser.signInSlowly(ada, PHONE);
  async function returnsTo(text: RegExp | string, leave: (row: Locator) => Promise<unknown>) {
    const row = messageWith(page, text);
    await row.evaluate((element) => element.scrollIntoView());
    const [top, address] = [await topOf(row), page.url()];
    // A scroll is reported with the next frame.
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    await leave(row);
    await page.waitForURL((url) => url.href !== address);
    await page.goBack();
    await expect.poll(async () => Math.abs((await topOf(row)) - top)).toBeLessThan(70);
  }

  await visit(page, "/search?q=zebra");
  await returnsTo("number 12.", (row) => row.getByText("A zebra").click());
  await visit(page, "/tasks");
  await button(page, "Show more").click();
  await returnsTo(/Message 30\s/, (row) => row.getByRole("link").click());

  await visit(page, "/c/billing-and-refunds");
  await button(page, /^Mark \d+ read/).waitFor();
  const heading = page.getByRole("heading", { name: "#billing-and-refunds" });
  expect(
    await heading.evaluate((h1) => h1.scrollWidth <= h1.clientWidth && h1.scrollHeight <= h1.clientHeight + 2),
  ).toBe(true);
  await returnsTo(/Message 95$/, (row) => row.getByRole("link", { name: "Open the thread" }).click());
  await returnsTo(/Message 90$/, () => visit(page, "/agents"));
});

test("an excerpt is short, and holds the place that it is for", () => {
  const lines = fc.array(
    fc.nat(400).map((length) => "x".repeat(length)),
    { minLength: 1, maxLength: 200, size: "max" },
  );
  fc.assert(
    fc.property(lines, fc.nat(), (some, seed) => {
      const text = `${some.join("\n")}x`;
      const at = text.indexOf("x", seed % text.length);
      for (const [focus, held] of [
        [at, at],
        ["start", 0],
        ["end", text.length - 1],
      ] as const) {
        const { from, to } = excerptOf(text, focus) ?? { from: 0, to: text.length };
        expect([from <= held, held < to, to - from <= 3000]).toEqual([true, true, true]);
      }
    }),
    { seed: 1 },
  );
});
