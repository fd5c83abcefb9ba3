import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { planOf, playedJob } from "../jobs/protocol.js";
import { useServer } from "../support/server.js";
import { button, choose, gone, PHONE, pick, seriousFindings, useBrowser, visit, write } from "./browser.js";
import { largeJob, playNight } from "./night.js";

const server = useServer({ worker: false });
const browser = useBrowser();
const { SCREENSHOTS } = process.env;

const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const lane = (page: Page, name: string) => page.getByRole("group", { name, exact: true });
const row = (page: Page, title: string) => region(page, "The job's tasks").getByRole("link", { name: title });

test("a night's job is read in the morning, at both widths and in both schemes", { timeout: 300_000 }, async () => {
  const { ada, id, refunds, morning } = await playNight(server);
  const findings: string[] = [];
  async function check(page: Page, view: string) {
    const device = page.viewportSize().width < 500 ? "phone" : "desktop";
    findings.push(...(await seriousFindings(page)).map((finding) => `${view}: ${finding}`));
    const boxes = page.locator("body, .scroller, .bar");
    if (await boxes.evaluateAll((all) => all.some((box) => box.scrollWidth > box.clientWidth)))
      findings.push(`${view}: scrolls sideways on a ${device}`);
    if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/job-${view}-${device}.png` });
  }

  const phone = await browser.signIn(ada, { ...PHONE, colorScheme: "dark" });
  const card = region(phone, "Move every service to the new billing client");
  await card.getByText("12 of 13 tasks done").waitFor();
  await card.getByText("constellation/new-billing-client").waitFor();
  await card.getByText("+      - run: npm run test:contract").waitFor();
  await check(phone, "needs-me");
  await card.getByRole("link", { name: "Move every service" }).click();
  await lane(phone, "Worker 4").scrollIntoViewIfNeeded();
  await check(phone, "waiting");
  await row(phone, "Move the refunds").click();
  await phone.getByRole("log", { name: "The log of run 2" }).waitFor();
  await button(phone, /^Run 2 .* Worker \d with claude-code/).waitFor();
  await check(phone, "task");
  await phone.context().close();

  const page = await browser.signIn(ada, { viewport: { width: 1360, height: 850 } });
  await page.getByText("npm run test:contract").waitFor();
  await check(page, "needs-me");
  await page.getByRole("navigation").getByRole("link", { name: "Jobs" }).click();
  await page.getByRole("link", { name: "Move every service" }).click();
  await region(page, "Needs you").waitFor();
  await morning();
  await page.getByText(`constellation job pr ${id}`).waitFor();
  // The night's clock has moved what the page had already read.
  await page.reload();
  const queue = lane(page, "Landing queue");
  await button(queue, /^Check of the last commit, in a fresh worktree: passed/).waitFor();
  await button(queue, /^Landed at .*: Delete the old client$/).waitFor();
  await button(queue, /^Sent back for a conflict.*Move the payouts/).waitFor();
  await button(lane(page, "Waiting"), /^Run the contract tests in CI. Waiting on a person .* for 8h/).waitFor();
  await page.getByRole("img", { name: /^Spent over time: \$11\.04 of \$20\.00/ }).waitFor();
  // The eight hours in which nothing ran leave the room to the work.
  expect((await button(page, /^Add the new billing client. Finished/).boundingBox()).width).toBeGreaterThan(80);
  await check(page, "done");

  await button(queue, /^Check of “Move the refunds.*: failed/).click();
  await page.getByRole("dialog").getByText("expected 1999").waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("toolbar").focus();
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await region(page, "Task").getByRole("log").getByText("Editing for: Add the new billing client").waitFor();
  await page.keyboard.press("Escape");
  await gone(region(page, "Task"));

  await page.emulateMedia({ colorScheme: "dark" });
  await visit(page, `/jobs/${id}/${refunds.id}`);
  await button(region(page, "Checks"), /Failed$/).click();
  await region(page, "Checks").getByText("expected 1999").waitFor();
  await region(page, "Its change").scrollIntoViewIfNeeded();
  await page.getByRole("table", { name: "Changes to src/refunds/index.ts" }).waitFor();
  await check(page, "task");
  await visit(page, `/jobs/${id}?show=changes`);
  const commits = region(page, "The branch's changes").getByRole("article");
  await commits.last().scrollIntoViewIfNeeded();
  await commits.last().getByText("npm run test:contract").waitFor();
  expect(await commits.count()).toBe(13);
  await check(page, "changes");
  expect(findings).toEqual([]);
});

test("a plan is edited, and is approved as it then stands", async () => {
  const { ada, id, now } = await playedJob(server, { plan: planOf("First", "Second", "Third"), approvePlan: true });
  const page = await browser.signIn(ada);
  const plan = region(page, "The plan to approve");
  await plan.getByRole("link", { name: "Second" }).click();
  await button(page, "Edit").click();
  await write(page.getByRole("textbox", { name: "What to do" }), "Later");
  await pick(page, "Waits for", "First");
  await button(page, "Save").click();
  await plan.getByRole("link", { name: "Later" }).waitFor();
  await plan.getByRole("link", { name: "Third" }).click();
  await page.getByRole("heading", { name: "Third" }).waitFor();
  await button(page, "Cancel the task").click();
  await button(page, "Yes, cancel it").click();
  await button(page, "Add a task").click();
  await write(page.getByRole("textbox", { name: "What to do" }), "Fourth");
  await button(page, "Add").click();
  await expect.poll(() => plan.getByRole("link").allInnerTexts()).toEqual(["First", "Later", "Fourth"]);
  await row(page, "Later It waits for task “First”.").waitFor();

  await button(page, "Approve").click();
  await page.getByText("You approved this.").waitFor();
  expect(await now()).toMatchObject({ id, state: "running", tasks: { open: 2, blocked: 1, cancelled: 1 } });
});

test("on a slow link, each approval shows its own diff or says that it has none, and no button moves", async () => {
  const { ada, take } = await playedJob(server, { plan: planOf("One", "Two") });
  const [one, two] = [await take(0), await take(1)];
  await one.change("ci.yml", "run: curl", { askFirst: ["ci.yml"] });
  const { pendingCommit } = await two.commit({ askFirst: [".env"] });
  const { page } = await browser.signInSlowly(ada, { viewport: { width: 1280, height: 1100 } });
  const approve = button(page, "Approve");
  await page.getByText(`git show ${pendingCommit}`).waitFor();
  const places = () => approve.evaluateAll((all) => all.map((one) => one.getBoundingClientRect().y));
  const before = await places();
  await region(page, "The change to approve").getByText("+run: curl").waitFor();
  expect(await places()).toEqual(before);

  await approve.first().dblclick();
  await page.getByText("1 landing, 1 waiting on a person.").waitFor();
  expect(await places()).toEqual(before.slice(1));
  await page.getByText("+run: curl").waitFor();
  const states = [(await ada.task(one.id)).state, (await ada.task(two.id)).state];
  expect(states.toSorted()).toEqual(["landing", "waiting"]);
});

test("a job is followed, paused, given more, has work sent back and reverted, and is cancelled", async () => {
  const { ada, team, id, take, land, now } = await playedJob(server, {
    plan: planOf("One", "Two", "Three"),
    budgetUsd: 1,
    remote: "origin",
    channel: "general",
  });
  const page = await browser.signIn(ada);
  await visit(page, `/jobs/${id}`);
  await row(page, "Open One").waitFor();
  const [one, two] = [await take(0), await take(1)];
  const run = await ada.startRun(one.id, { claim: 1, role: "work", tool: "codex" });
  await button(lane(page, "Worker 1"), /^One. Running/).waitFor();
  await ada.updateRun(run.id, { usage: { costUsd: 1.5 }, outcome: "finished" });
  for (const given of [one, two]) await given.commit();
  await row(page, "Landing One").waitFor();
  await land();
  await page.getByText("Its budget of $1 is spent.").waitFor();

  await button(page, "Resume").click();
  await write(page.getByRole("spinbutton", { name: "Budget" }), "7.5");
  await button(page.getByRole("dialog"), "Resume").click();
  await button(page, "Pause").click();
  await page.getByText("ada paused it.").waitFor();
  expect(await now()).toMatchObject({ pausedFor: "person", budgetUsd: 7.5, maxTasks: 100 });
  await ada.resumeJob(id);
  await button(page, "Pause").waitFor();

  await row(page, "Done One").click();
  await button(page, "Send back").click();
  await write(page.getByRole("textbox", { name: "What to do differently" }), "Keep the cents");
  await button(page, "Send it back").click();
  await row(page, "Open One ada reopened it.").waitFor();
  expect((await ada.thread(one.id)).items.at(-1).text).toBe("Keep the cents");
  await row(page, "Done Two").click();
  await page.getByRole("heading", { name: "Two" }).waitFor();
  await button(page, "Revert").click();
  await button(page, "Revert it").dblclick();
  await page.getByRole("heading", { name: 'Revert "Two"' }).waitFor();

  const other = await browser.signIn(await team.asPerson("bob"));
  await visit(other, `/jobs/${id}/${two.id}`);
  await other.getByText("Landed as").waitFor();
  expect(await button(other, /^(Pause|Revert|Send back|Add a task)$/).count()).toBe(0);

  await choose(page, "More about this job", "Add a machine");
  await page.getByText(`constellation job work ${id} --tool codex`).waitFor();
  await page.keyboard.press("Escape");
  await choose(page, "More about this job", "Cancel the job");
  await page.getByText("3 tasks that are not done will be cancelled").waitFor();
  await button(page, "Yes, cancel it").click();
  await other.getByText("ada cancelled it. 3 of its 4 tasks are not done.").waitFor();
});

test("a task outside a job shows its runs, with a log that grows and that a retraction erases", async () => {
  const team = await server.team();
  const agent = await team.asAgent("builder");
  const { task } = await team.owner.createTask("general", { text: "Build it" });
  const { message } = await team.owner.reply(task.id, { text: "Use the old password" });
  const { claim } = await agent.claimTask(task.id);
  const page = await browser.signIn(team.owner);
  await visit(page, "/tasks");
  await page.getByRole("link", { name: "Runs and logs" }).click();
  await page.getByText("No worker has run").waitFor();

  const run = await agent.startRun(task.id, { claim, role: "work" });
  let offset = 0;
  const print = async (text: string) => ({ offset } = await agent.appendLog(run.id, { offset, text }));
  const log = page.getByRole("log", { name: "The log of run 1" });
  await print("First <b>é</b>\n");
  await log.getByText("First <b>é</b>").waitFor();
  await print("Second\n");
  await expect.poll(() => log.textContent()).toBe("First <b>é</b>\nSecond\n");
  await print(`${"A line of output\n".repeat(4000)}Last\n`);
  await log.getByText(/Last\s*$/).waitFor();
  expect(await log.evaluate((box) => box.scrollHeight - box.scrollTop - box.clientHeight)).toBeLessThan(2);
  await button(page, "Show the whole log").click();
  await log.getByText(/^First/).waitFor();

  await agent.updateRun(run.id, { usage: { costUsd: 0.25 }, outcome: "timed_out" });
  await button(page, /\$0\.25 Timed out$/).waitFor();
  await team.owner.retract(message.id);
  await expect.poll(() => log.textContent()).toBe("[retracted]\n");
});

test("a job of 1,000 tasks and 100 workers draws few, finds any, and reads only what changes", async () => {
  const { ada, id, assignments } = await largeJob(server);
  const page = await browser.signIn(ada);
  await visit(page, `/jobs/${id}`);
  await lane(page, "Worker 12").waitFor();
  expect(await page.locator(".job-task").count()).toBe(50);
  const wholeReads: string[] = [];
  page.on("request", (request) => /\/timeline$|\/tasks\?/.test(request.url()) && wholeReads.push(request.url()));

  await write(page.getByRole("searchbox"), "MODULE 801");
  const [{ task }] = assignments;
  await ada.submitTask(task.id, { claim: task.claim, outcome: "finished", commit: "ab".repeat(20) });
  await page.locator(".job-task", { hasText: /^LandingMove module 801/ }).waitFor();
  await page.getByText("These are 12 of 100 workers.").waitFor();
  await page.getByText("Show 88 more").click();
  await expect.poll(() => page.locator('[aria-label="Worker 100"] button').count()).toBe(9);
  await page.waitForResponse(/\/timeline\?since/);
  expect(wholeReads).toEqual([]);
});
