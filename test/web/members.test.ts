import { expect, test } from "vitest";
import { githubToken } from "../support/secrets.js";
import { inboxTexts, useServer } from "../support/server.js";
import { button, choose, gone, messageWith, pick, useBrowser, visit } from "./browser.js";

const server = useServer({ worker: false });
const browser = useBrowser();

test("a guest is invited, is warned before signing out, and gets back in by an admin's link", async () => {
  const { owner } = await server.team();
  await owner.createChannel({ name: "billing" });
  const page = await browser.signIn(owner);
  const shownLink = () => page.getByRole("dialog").getByText("/join#").innerText();
  await visit(page, "/members");
  await button(page, "Invite someone").click();
  await page.getByLabel("Whom it is for").fill("Cy from the bank");
  await page.getByLabel("Role").selectOption("guest");
  await pick(page, "Channels", "billing");
  await button(page, "Make the link").dblclick({ delay: 100 });
  await page.getByText("works only on the server's own machine").waitFor();
  const guest = await browser.open(await shownLink());
  expect((await owner.invites()).items).toHaveLength(1);
  await button(page, "Close").click();

  await guest.getByLabel("Your handle").fill("cy");
  await button(guest, "Join").click();
  await page.getByText("Cy from the bank, as guest in #billing used").waitFor();
  await guest.getByRole("link", { name: "Open the workspace" }).click();
  await choose(guest, "cy guest", "Sign out");
  await guest.getByText("This browser is your only way in").waitFor();
  await button(guest, "Sign out").click();
  await guest.getByText("Ask an admin for a sign-in link").waitFor();

  await choose(page, "More about cy", "Make a sign-in link");
  await button(page, "Make the link").click();
  await guest.goto(await shownLink());
  await button(guest, "Sign in as cy").click();
  await guest.getByRole("link", { name: "billing" }).waitFor();
});

test("a private channel and a direct conversation are started, and statuses show in Members", async () => {
  const team = await server.team();
  const bob = await team.asPerson("bob");
  const page = await browser.signIn(team.owner);
  await button(page, "Create a channel").click();
  await page.getByRole("textbox", { name: "Name" }).fill("sec");
  await page.getByRole("checkbox", { name: "Private" }).check();
  await button(page, "Create").click();
  await page.getByRole("heading", { name: "#sec (private)" }).waitFor();
  await button(page, "1 member").click();
  await pick(page, "Add someone", "bob");
  await button(page, "Take out bob").waitFor();
  await bob.history("sec");
  await button(page, "Take out bob").click();
  await gone(button(page, "Take out bob"));
  await expect(bob.history("sec")).rejects.toMatchObject({ code: "not_found" });
  await button(page, "Close").click();

  await button(page, "Write a direct message").click();
  await pick(page, "To", "bob");
  await page.getByRole("dialog").getByRole("textbox", { name: "Message" }).fill("Between us");
  await button(page.getByRole("dialog"), "Send").click();
  await messageWith(page, "Between us").waitFor();
  expect(await inboxTexts(bob)).toEqual(["Between us"]);

  await visit(page, "/members");
  await choose(page, "More about ada", "Set your status");
  await page.getByLabel("What you are doing").fill("On call");
  await button(page, "Save").click();
  await bob.updateMe({ status: "At lunch", description: "Knows the ledger" });
  for (const text of ["On call", "At lunch", "Knows the ledger"])
    await page.getByRole("main").getByText(text).waitFor();
});

test("a warning covers and moves nothing and goes on moving on, and the audit trail names removed people", async () => {
  const team = await server.team();
  await team.asPerson("bob");
  await team.owner.removeParticipant("bob");
  const page = await browser.signIn(team.owner);
  await visit(page, "/tasks");
  const before = await button(page, "New task").boundingBox();
  await button(page, "New task").click();
  await page.getByRole("textbox", { name: "What to do" }).fill(`Rotate ${githubToken()}`);
  await button(page, "Create").click();
  const warning = await page.getByRole("alert").boundingBox();
  const view = await page.locator(".panes").boundingBox();
  expect(warning.y).toBeGreaterThanOrEqual(view.y + view.height);
  expect((await button(page, "New task").boundingBox()).y).toBeCloseTo(before.y, -1);

  await page.getByRole("link", { name: "Audit trail" }).click();
  await page.locator(".row", { hasText: /person\.remove\s*bob/ }).waitFor();
  expect(await page.getByRole("alert").count()).toBe(0);
  expect(await page.getByRole("main").innerText()).not.toMatch(/[[{"]|\b(?=\w*\d)[0-9a-z]{12}\b/);
});
