import { expect, test } from "vitest";
import { useServer } from "../support/server.js";
import { button, messageWith, pick, useBrowser, visit, write } from "./browser.js";
import { COMMIT_BUNDLE, seedTasks } from "./scene.js";

const server = useServer({ worker: false });
const browser = useBrowser();

test("tasks are made on the page, and move across the board as agents work", async () => {
  const team = await server.team();
  const agent = await team.asAgent("builder");
  const { task } = await team.owner.createTask("general", { text: "Write the schema" });
  const page = await browser.signIn(team.owner);
  const column = (name: string) => page.getByRole("region", { name, exact: true });
  await page.getByRole("navigation").getByRole("link", { name: "Tasks" }).click();
  await messageWith(column("Open"), "Write the schema").waitFor();

  await button(page, "New task").click();
  await page.getByRole("textbox", { name: "What to do" }).fill("Migrate\nAll of it.");
  await page.getByLabel("For", { exact: true }).selectOption({ label: "ada/builder" });
  await pick(page, "Waits for", "Write the schema");
  await page.getByLabel("Files it will change").fill("db/{a,b}/**\r\n\n src/x.ts, {c,d}/** ");
  await button(page, "Create").dblclick();
  await messageWith(column("Blocked"), "Waits for Write the schema").waitFor();
  expect((await agent.tasks({ for: "me" })).items).toMatchObject([
    { title: "Migrate", paths: ["db/{a,b}/**", "src/x.ts", "{c,d}/**"] },
  ]);

  await agent.claimTask(task.id);
  await messageWith(column("Claimed"), "ada/builder holds it; the lease ends in 30 minutes").waitFor();
  await agent.finishTask(task.id, { text: "Written" });
  await messageWith(column("Done"), "Write the schema").waitFor();
  await messageWith(column("Open"), "Migrate").waitFor();

  await page.getByText("Dependencies").click();
  const drawn = (name: string) => column("Dependencies").getByRole("link", { name });
  expect((await drawn("Migrate").boundingBox()).x).toBeGreaterThan((await drawn("Write the schema").boundingBox()).x);
  expect(await column("Dependencies").locator("path").count()).toBe(1);
  await drawn("Migrate").click();
  await button(page, "Cancel the task").click();
  await button(page, "Yes, cancel it").click();
  await column("Thread").getByText("ada cancelled it.").waitFor();

  await visit(page, "/tasks");
  const { task: risky } = await agent.createTask("general", { text: "Drop the table", needsApproval: true });
  await messageWith(column("Waiting"), "before its first run").waitFor();
  await team.owner.reply(risky.id, { verdict: "denied", text: "No" });
  await messageWith(column("Cancelled"), "ada denied it.").waitFor();
});

test("a grant is given, shows how much is used, and is revoked", async () => {
  const team = await server.team();
  const agent = await team.asAgent("lead");
  const page = await browser.signIn(team.owner);
  await visit(page, "/tasks");
  await button(page, "Give a grant").click();
  await page.getByRole("combobox", { name: "Agent" }).selectOption({ label: "ada/lead" });
  await write(page.getByRole("spinbutton", { name: "Tasks" }), "5");
  await button(page, "Give").click();
  await page.getByText("0 of 5 tasks").waitFor();
  await agent.createTask("general", { text: "One" });
  await page.getByText("1 of 5 tasks").waitFor();
  await button(page, "Revoke").click();
  await page.getByText("ada revoked it").waitFor();
  expect((await agent.grants()).items).toEqual([]);
});

test("a board of 1,000 tasks draws few, finds any, and takes a change without reading them again", async () => {
  const team = await server.team();
  const agent = await team.asAgent("builder");
  await seedTasks(server, agent, "general", 1000);
  const page = await browser.signIn(team.owner);
  await visit(page, "/tasks");
  await page.getByRole("heading", { name: "Open 1,000" }).waitFor();
  expect(await page.getByRole("article").count()).toBe(20);
  const reads: string[] = [];
  page.on("request", (request) => /\/tasks\?.*open/.test(request.url()) && reads.push(request.url()));
  await agent.nextTask();
  await page.getByRole("heading", { name: "Open 999" }).waitFor();
  await write(page.getByRole("searchbox"), " MESSAGE 987");
  await messageWith(page, "Message 987").waitFor();
  expect(reads).toEqual([]);
});

test("a bundle shows its commits, their diffs and the command that applies it", async () => {
  const team = await server.team();
  const { bundle } = await (await team.asAgent("builder")).shareBundle("general", COMMIT_BUNDLE);
  const page = await browser.signIn(team.owner);
  await visit(page, `/bundles/${bundle.id}`);
  await page.getByText(`constellation bundle apply ${bundle.id}`).waitFor();
  await button(page, /^Never refund more/).click();
  await page.getByText("It could go below zero, as Zoë saw.").waitFor();
  const diff = page.getByRole("table", { name: "Changes to src/refunds.ts" });
  expect(await diff.locator("[data-part=removed] td:last-child").allInnerTexts()).toEqual([
    "-  return paid - refunded;",
  ]);
  expect(await diff.locator("[data-part=added] td:last-child").allInnerTexts()).toEqual([
    "+  return Math.max(0, paid - refunded);",
  ]);
});
