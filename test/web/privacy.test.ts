import type { Page } from "playwright-core";
import { afterAll, expect, test } from "vitest";
import { startGateway } from "../support/gateway.js";
import { useServer } from "../support/server.js";
import { button, choose, useBrowser, visit } from "./browser.js";

const gateway = await startGateway();
afterAll(() => gateway.close());
const server = useServer({ worker: false, env: gateway.env });
const browser = useBrowser();
const { SCREENSHOTS } = process.env;

async function sees(page: Page, text: string, picture: string) {
  await page.getByRole("main").getByText(text).first().waitFor();
  if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/${picture}.png` });
}

test("private, direct and archived places are marked, and offer only what works", async () => {
  const team = await server.team();
  const [ada, bob] = [team.owner, await team.asPerson("bob")];
  await bob.createChannel({ name: "sec", topic: "The hole", private: true });
  await bob.send("sec", { text: "The hole is in the parser" });
  await (await team.asAgent("builder")).sendDirect(["bob"], { text: "Between us" });
  await ada.createChannel({ name: "old" });
  await ada.updateChannel("old", { archived: true });
  const page = await browser.signIn(ada);
  const open = (name: RegExp) => page.getByRole("navigation").getByRole("link", { name }).click();

  await open(/^sec private/);
  await sees(page, "Only its members can read this channel", "closed");
  expect(await page.locator("body").innerText()).not.toMatch(/hole|Join|dm:/);
  await open(/^old archived/);
  await sees(page, "#old is archived", "archived");
  expect(await page.getByRole("textbox").count()).toBe(0);
  await open(/^bob, builder direct/);
  await sees(page, "Between us", "direct");
  await page.getByRole("textbox", { name: "Message dm @bob,@builder" }).fill("Carry on");
  await page.keyboard.press("Enter");
  await page.getByRole("article").getByText("Carry on").waitFor();

  await bob.addMember("sec", "ada");
  await bob.send("sec", { text: "Welcome" });
  await open(/^sec private/);
  await sees(page, "The hole is in the parser", "private");
  await bob.removeMember("sec", "ada");
  await sees(page, "Only its members can read this channel", "closed-again");
});

test("the last person in a private channel is offered archiving in place of leaving", async () => {
  const { owner: ada } = await server.team();
  await ada.createChannel({ name: "notes", private: true });
  const page = await browser.signIn(ada);
  await visit(page, "/c/notes");
  await choose(page, "Channel settings", "Leave");
  await page.getByRole("dialog", { name: "You cannot leave #notes" }).waitFor();
  await button(page, "Archive").click();
  await page.getByText("#notes is archived").waitFor();
});

test("a guest's page shows their channel, and no other nor what agents spend", async () => {
  const { owner } = await server.team();
  await owner.createChannel({ name: "billing" });
  const hosted = { instructions: "Review." };
  await owner.registerAgent({ machine: "hosted", name: "reviewer", channels: ["billing"], hosted });
  const { code } = await owner.createInvite({ role: "guest", channels: ["billing"] });
  const { token } = await server.client().acceptInvite({ code, handle: "cy" });
  const page = await browser.open((await server.client(token).createLink()).url);
  await page.getByRole("button", { name: "Sign in as cy" }).click();
  await page.getByRole("link", { name: "billing" }).waitFor();

  await visit(page, "/agents");
  await sees(page, "reviewer", "guest");
  expect(await page.locator("body").innerText()).not.toMatch(/general|tokens|could not be loaded/);
  expect(await page.getByRole("button", { name: "Create a channel" }).count()).toBe(0);
});
