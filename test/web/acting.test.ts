// A click does what was meant and nothing else, and a failure is told: on a slow link, after a night, behind a proxy.
import type { Locator } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { startTlsProxy } from "../support/network.js";
import { inboxTexts, noticesOf, startServer, useServer } from "../support/server.js";
import { button, gone, messageWith, PHONE, pick, setVisibility, useBrowser, visit, write } from "./browser.js";

const server = useServer({ worker: false });
const browser = useBrowser();

async function middleOf(control: Locator) {
  const { x, y, width, height } = await control.boundingBox();
  return [x + width / 2, y + height / 2] as const;
}

test("what was acted on stays in place with its outcome, so a second tap does nothing", async () => {
  const team = await server.team();
  const [ada, agent] = [team.owner, await team.asAgent("builder")];
  for (const text of ["@ada first?", "@ada second?"]) await agent.send("general", { text, approval: true });
  for (const tasks of [3, 4]) await ada.createGrant("general", { to: "builder", tasks, hours: 1, text: "Go" });
  for (const label of ["Cy", "Di"]) await ada.createInvite({ label });
  const { page } = await browser.signInSlowly(ada, PHONE);

  const [approve, next] = [await middleOf(button(page, "Approve").first()), button(page, "Approve").last()];
  const nextWas = await middleOf(next);
  await page.mouse.click(...approve);
  await page.getByText("You approved this.").waitFor();
  await expect.poll(() => page.title()).toMatch(/^\(1\)/);
  await page.mouse.click(...approve);
  expect(await middleOf(next)).toEqual(nextWas);

  await visit(page, "/members");
  const [invite, nextInvite] = [await middleOf(button(page, "Revoke").first()), button(page, "Revoke").last()];
  const nextInviteWas = await middleOf(nextInvite);
  await page.mouse.click(...invite);
  await page.getByText("revoked", { exact: true }).waitFor();
  expect(await middleOf(nextInvite)).toEqual(nextInviteWas);

  await visit(page, "/tasks");
  const revoke = await middleOf(button(page, "Revoke").first());
  await page.mouse.dblclick(...revoke);
  await page.getByText("ada revoked it").waitFor();
  await page.mouse.click(...revoke);
  await page.reload();
  await page.getByText("ada revoked it").waitFor();
  expect((await agent.grants()).items).toMatchObject([{ tasks: 3 }]);
  expect(await noticesOf(agent)).toMatchObject([{ reason: "grant_revoked", by: "ada" }]);
  expect((await ada.questions()).items).toMatchObject([{ text: "@ada second?" }]);
});

test("a picker offers everyone, marks what is private and closes, and a dialog starts afresh", async () => {
  const team = await server.team();
  const ada = team.owner;
  await ada.createChannel({ name: "sec", private: true });
  for (let number = 1; number <= 10; number++) await team.asAgent(`agent-${number}`);
  const { page } = await browser.signInSlowly(ada);
  const offers = page.locator(".offers").getByRole("option");

  await button(page, "Write a direct message").click();
  await page.getByRole("dialog").getByLabel("To", { exact: true }).click();
  await expect.poll(() => offers.count()).toBe(10);
  await offers.last().click();
  await expect.poll(() => offers.count()).toBe(0);
  await button(page, "Cancel").click();

  await visit(page, "/members");
  await button(page, "Invite someone").click();
  await page.getByLabel("Whom it is for").fill("Cy");
  await page.getByLabel("Role").selectOption("admin");
  await page.getByRole("dialog").getByLabel("Channels", { exact: true }).click();
  await expect.poll(() => offers.allInnerTexts()).toEqual(["#general", "#sec (private)"]);
  await pick(page, "Channels", "general");
  await button(page, "Make the link").click();
  await page.getByText("/join#").waitFor();
  expect((await ada.invites()).items).toMatchObject([{ role: "admin", channels: ["general"] }]);
  await button(page, "Close").click();
  await button(page, "Invite someone").click();
  expect(await page.getByLabel("Role").inputValue()).toBe("member");
  await button(page, "Cancel").click();
  await visit(page, "/audit");
  await page.locator(".row", { hasText: /invite\.create\s*for Cy/ }).waitFor();
});

test("a reply that fails after its thread was closed shows everywhere, and goes by itself", async () => {
  const team = await server.team();
  const agent = await team.asAgent("builder");
  const { message } = await agent.send("general", { text: "Ready" });
  const { page, link } = await browser.signInSlowly(team.owner);
  await visit(page, `/c/general/${message.id}`);
  await write(page.getByRole("textbox", { name: "Reply in the thread" }), "Do not deploy");
  link.isDown = true;
  link.cut();
  await page.keyboard.type("\nOn second thoughts\n");
  await page.getByRole("link", { name: "Search" }).click();
  await button(page, "Show it").click();
  await page.getByRole("dialog").getByText("Do not deploy").waitFor();
  await button(page.getByRole("alert").filter({ hasText: "On second thoughts" }), "Discard").click();
  await page.getByText("Discarded.").waitFor();
  link.isDown = false;
  await gone(page.getByText("has not been sent"));
  expect(await inboxTexts(agent)).toEqual(["Do not deploy"]);
});

test("a card that a teammate settles does not leave the next one under the pointer", async () => {
  const team = await server.team();
  const [bob, agent] = [await team.asPerson("bob"), await team.asAgent("builder")];
  const { message } = await agent.send("general", { text: "@ada @bob first?", approval: true });
  await agent.send("general", { text: "@ada second?", approval: true });
  const { page } = await browser.signInSlowly(team.owner);
  const nextWas = await middleOf(button(page, "Approve").last());
  await button(page, "Approve").first().hover();
  await bob.reply(message.id, { text: "Yes", verdict: "approved" });
  await page.getByText("This no longer waits for you.").waitFor();
  expect(await middleOf(button(page, "Approve"))).toEqual(nextWas);
});

test("a Deny that loses to a teammate's Approve says so", async () => {
  const team = await server.team();
  const [bob, agent] = [await team.asPerson("bob"), await team.asAgent("builder")];
  const { message } = await agent.send("general", { text: "@ada @bob may I?", approval: true });
  const { page } = await browser.signInSlowly(team.owner);
  await page.route("**/replies", async (route) => {
    await bob.reply(message.id, { text: "Yes", verdict: "approved" });
    await route.continue();
  });
  await button(page, "Deny").click();
  await page.getByText("Nothing needs you").waitFor();
  await page.getByRole("alert").getByText("Not sent. bob has approved it already.").waitFor();
  expect(await button(page, "Send again").count()).toBe(0);
});

test("Enter in a note reopens nothing, Escape loses no words, and a task goes to the board's channel", async () => {
  const team = await server.team();
  const [ada, agent] = [team.owner, await team.asAgent("builder")];
  await agent.createChannel({ name: "side" });
  const { task } = await ada.createTask("general", { text: "Finished" });
  await agent.claimTask(task.id);
  await agent.finishTask(task.id, { text: "Done" });
  const { page } = await browser.signInSlowly(ada);
  await visit(page, `/m/${task.id}`);
  await button(page, "Add a note").click();
  const note = page.getByRole("textbox", { name: "What to do differently" });
  await write(note, "Thanks\n");
  expect(await note.inputValue()).toBe("Thanks\n");

  await visit(page, "/tasks?channel=side");
  await button(page, "New task").click();
  await write(page.getByRole("textbox", { name: "What to do" }), "Over here");
  await page.keyboard.press("Escape");
  await button(page, "Create").click();
  await messageWith(page, "Over here").waitFor();
  expect((await ada.tasks()).items).toMatchObject([{ state: "done" }, { title: "Over here", channel: "side" }]);
});

test("an admin's sign-in link says what it costs, and one's own does not", async () => {
  const team = await server.team();
  const bob = await team.asPerson("bob");
  const page = await browser.open((await team.owner.createLink("bob")).url);
  await page.getByText(/^ada made this link.*out of your private channels/).waitFor();
  expect((await server.client().previewInvite((await bob.createLink()).code)).madeBy).toBeUndefined();
});

test("a tab that slept through the night shows the morning as it is", async () => {
  const team = await server.team();
  const [ada, agent] = [team.owner, await team.asAgent("builder")];
  await agent.send("general", { text: "@ada in the evening?", approval: true });
  const { page, link } = await browser.signInSlowly(ada);
  await button(page, "Approve").click();
  await page.getByText("You approved this.").waitFor();
  await setVisibility(page, "hidden");
  link.isDown = true;
  link.cut();

  const { task } = await ada.createTask("general", { text: "Night work" });
  await agent.claimTask(task.id);
  await agent.finishTask(task.id, { text: "Done" });
  await agent.send("general", { text: "@ada in the morning?", awaitingReply: true });
  await page.clock.setFixedTime(Date.now() + 9 * 3_600_000);
  await setVisibility(page, "visible");
  await page.getByText("Reconnecting").waitFor();
  link.isDown = false;
  await messageWith(page, "in the morning?").waitFor();
  await page.getByRole("link", { name: "Night work Done" }).waitFor();
  expect(await page.getByText(/in the evening|Reconnecting/).count()).toBe(0);
});

test("behind a proxy that ends HTTPS, the page signs in, stays live, writes and hands out the public address", async () => {
  const team = await server.team();
  const agent = await team.asAgent("builder");
  // Each needs the other's port.
  const target = new URL(server.url);
  const publicUrl = `https://127.0.0.1:${(await startTlsProxy(target)).port}`;
  const behind = await startServer({ env: { ...server.env, CONSTELLATION_PUBLIC_URL: publicUrl }, worker: false });
  onTestFinished(() => behind.stop());
  target.port = new URL(behind.url).port;

  const page = await browser.signIn(Object.assign(behind.client(team.owner.token), { name: "ada" }), {
    ignoreHTTPSErrors: true,
  });
  expect(page.url()).toBe(`${publicUrl}/w/${team.id}`);
  expect(await page.context().cookies()).toMatchObject([{ secure: true, httpOnly: true }]);
  await agent.send("general", { text: "@ada may I?", approval: true });
  await button(page, "Approve").click();
  await expect.poll(() => inboxTexts(agent)).toEqual(["@builder Approved."]);
  await visit(page, "/agents");
  await button(page, "Connect a machine").click();
  await page.getByText(`constellation login '${publicUrl}/join#`).waitFor();
});
