import { afterAll, expect, test } from "vitest";
import { startGateway } from "../support/gateway.js";
import { inboxTexts, useServer } from "../support/server.js";
import { button, choose, gone, messageWith, PHONE, useBrowser, visit, write } from "./browser.js";
import { failTask } from "./scene.js";

let isRefusing = true;
const gateway = await startGateway(() => (isRefusing ? { status: 400 } : "Reviewed."));
afterAll(() => gateway.close());
const server = useServer({ env: gateway.env });
const browser = useBrowser();

test("approve, deny, answer and reopen are done on the card, which goes on every open page", async () => {
  const team = await server.team();
  const [ada, agent] = [team.owner, await team.asAgent("builder")];
  const [phone, desk] = [await browser.signIn(ada, PHONE), await browser.signIn(ada)];
  async function settles(heading: string, act: () => Promise<unknown>) {
    await desk.getByRole("region", { name: heading }).waitFor();
    await act();
    for (const page of [phone, desk]) await page.getByText("Nothing needs you").waitFor();
  }

  await agent.send("general", { text: "@ada may I split this?", approval: { grant: { tasks: 40, hours: 12 } } });
  await phone.getByText("Approving lets builder create up to 40 tasks in #general within 12 hours.").waitFor();
  await settles("Approvals", () => button(phone, "Approve").dblclick());
  expect((await agent.grants()).items).toMatchObject([{ tasks: 40, by: { name: "ada" } }]);

  const asked = await agent.send("general", { text: "@ada may I drop the table?", approval: true });
  await settles("Approvals", async () => {
    await button(phone, "Add a note").click();
    await write(phone.getByRole("textbox"), "Not today");
    await button(phone, "Deny").click();
  });
  expect((await agent.answer(asked.message.id)).answer).toMatchObject({
    verdict: "denied",
    text: "@builder Not today",
  });

  await agent.send("general", { text: "@ada which port?", awaitingReply: true });
  await settles("Questions", async () => {
    await button(phone, "Answer").click();
    await write(phone.getByRole("textbox"), "7420");
    await button(phone, "Answer").click();
  });

  await agent.send("general", { text: "The disk is full", urgent: true });
  await settles("Urgent", () => button(phone, "Dismiss").click());

  const { task } = await ada.createTask("general", { text: "Mend the export" });
  await failTask(agent, task.id);
  await settles("Tasks in trouble", () => button(phone, "Reopen").click());
  expect(await ada.task(task.id)).toMatchObject({ state: "open", attempts: 0 });
});

test("what happened counts from the visit before", async () => {
  const team = await server.team();
  const agent = await team.asAgent("builder");
  await agent.send("general", { text: "Before the first look" });
  const page = await browser.signIn(team.owner);
  const happened = page.getByRole("region", { name: "What happened" });
  await happened.getByText("1 message").waitFor();
  await page.reload();
  await happened.getByText("1 message").waitFor();

  await page.getByRole("link", { name: "Search" }).click();
  const { task } = await team.owner.createTask("general", { text: "Night work" });
  await agent.claimTask(task.id);
  await agent.finishTask(task.id, { text: "Done" });
  await page.clock.setFixedTime(Date.now() + 8 * 3600_000);
  await page.getByRole("link", { name: "Needs me" }).click();
  await happened.getByText("2 messages").waitFor();
  await happened.getByRole("link", { name: "Night work Done" }).waitFor();
});

test("a chain that stopped in two threads shows both, resumes both, and keeps its picture", async () => {
  const team = await server.team();
  const [one, two] = [await team.asAgent("one"), await team.asAgent("two")];
  await team.owner.updateWorkspace({ loopCap: 2 });
  const first = (await one.send("general", { text: "@two start" })).message;
  const second = (await two.send("general", { text: "@one over here" })).message;
  await two.reply(first.id, { text: "And here" });
  await expect(one.reply(first.id, { text: "Refused in the first" })).rejects.toMatchObject({ code: "loop_cap" });
  await expect(one.reply(second.id, { text: "Refused in the second" })).rejects.toMatchObject({ code: "loop_cap" });

  const page = await browser.signIn(team.owner);
  for (const text of ["Refused in the first", "Refused in the second"]) await page.getByText(text).waitFor();
  await button(page, "Resume").click();
  await page.getByText("Nothing needs you").waitFor();
  for (const { id } of [first, second]) expect((await one.thread(id)).items.at(-1).text).toBe("Carry on.");
  await visit(page, `/c/general/${first.id}?show=chain`);
  await page.getByText("ada replied, which reset the count").waitFor();
  await page.getByText("2 of 2 hops").waitFor();
});

test("an agent that was stopped outside any thread is resumed on its card", async () => {
  const team = await server.team();
  const [one, two] = [await team.asAgent("one"), await team.asAgent("two")];
  await team.owner.updateWorkspace({ unattendedLimit: 1 });
  await two.send("general", { text: "@one hello" });
  await one.inbox();
  await one.send("general", { text: "First" });
  await expect(one.send("general", { text: "Second" })).rejects.toMatchObject({ code: "loop_cap" });
  const page = await browser.signIn(team.owner);
  await button(page, "Resume").click();
  await page.getByText("Nothing needs you").waitFor();
  expect((await inboxTexts(one)).join()).toContain("It said: Second");
});

test("a card's reply is for that card alone, and Retry answers nothing", async () => {
  const team = await server.team();
  const [ada, one, two] = [team.owner, await team.asAgent("one"), await team.asAgent("two")];
  const { message } = await one.send("general", { text: "@two which port?", awaitingReply: true });
  await two.giveUp(message.id, "failed");
  const ask = async (text: string) => (await one.reply(message.id, { text, awaitingReply: true })).message.id;
  const [host, user] = [await ask("@ada which host?"), await ask("@ada which user?")];
  await one.reply(message.id, { text: "@ada the disk is full", urgent: true });
  const page = await browser.signIn(ada);

  await button(page, "Retry").click();
  await gone(button(page, "Retry"));
  const card = page.locator(".card").filter({ hasText: "which host?" });
  await button(card, "Answer").click();
  await write(card.getByRole("textbox"), "db1");
  await button(card, "Answer").click();
  await card.getByText("You replied.").waitFor();
  expect((await one.questions()).items.map(({ id }) => id)).toEqual([user, message.id]);
  expect((await one.answer(host)).answer).toMatchObject({ text: "@one db1", replyTo: host });
  await messageWith(page, "the disk is full").waitFor();
  await visit(page, `/c/general/${message.id}`);
  await page.getByRole("region", { name: "Thread" }).getByRole("link", { name: "ada/one: @ada which host?" }).waitFor();
});

test("a hosted agent is made and edited, and its failure is retried from the card", async () => {
  const { owner: ada } = await server.team();
  const page = await browser.signIn(ada);
  await visit(page, "/agents");
  await button(page, "Host an agent on the server").click();
  await write(page.getByRole("textbox", { name: "Name" }), "Reviewer");
  await write(page.getByRole("textbox", { name: "Instructions" }), "Review.");
  await button(page, "Create").click();
  await choose(page, "More about ada/reviewer", "Instructions and budget");
  await write(page.getByRole("textbox", { name: "Instructions" }), "Review with care.");
  await ada.updateAgent("reviewer", { hosted: { dailyTokenBudget: 77_000 } });
  await button(page, "Save").click();
  await gone(page.getByRole("dialog"));
  expect(await ada.hostedSettings("reviewer")).toMatchObject({
    instructions: "Review with care.",
    dailyTokenBudget: 77_000,
  });

  await ada.send("general", { text: "@reviewer have a look" });
  await visit(page, "/");
  await page.getByText("reviewer did not answer").waitFor();
  isRefusing = false;
  await button(page, "Retry").click();
  await page.getByText("Nothing needs you").waitFor();
  await visit(page, "/c/general");
  await messageWith(page, "Reviewed.").waitFor();
});
