import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { agent, planOf, project } from "../job-runner/support.js";
import { Machine } from "../support/cli.js";
import { startProvider, type TestProvider, Visitor } from "../support/provider.js";
import { useServer } from "../support/server.js";
import { button, choose, seriousFindings, useBrowser, visit, write } from "./browser.js";

let provider: TestProvider;
beforeAll(async () => {
  provider = await startProvider();
});
afterEach(() => void Object.assign(provider, { forged: undefined, isDown: false }));
afterAll(() => provider.close());
const server = useServer(() => ({ worker: false, env: provider.env }));
const browser = useBrowser(() => [provider.issuer]);

const SIGN_IN = "Sign in with your company account";
const heading = (page: Page, name: string | RegExp) => page.getByRole("heading", { name }).waitFor();
const runOut = (workspaceId: string) =>
  server.sql("update tokens set sign_in_ends_at = now() where workspace_id = $1 and sign_in_ends_at is not null", [
    workspaceId,
  ]);

/** Presses a button that leads to the provider, and signs in there. */
async function through(page: Page, label: string, account: string) {
  await button(page, label).click();
  await page.getByLabel("Name", { exact: true }).fill(account);
  await button(page, "Continue").click();
}

/** Starts `login`, and opens the address that it prints. */
async function startLogin(machine: Machine, ...args: string[]) {
  const { output, done } = machine.start(["login", ...args]);
  await expect.poll(() => output.stderr).toContain("code there");
  const [, url, code] = /(http\S+)\n.*: (\S+)/.exec(output.stderr);
  const page = await browser.open(url);
  const confirm = async (typed = code.toLowerCase()) => {
    await write(page.getByLabel("The code in your terminal"), typed);
    await button(page, "Confirm").click();
  };
  return { page, done, confirm };
}

test("an owner links an account, requires it, and is back where they were after their time is up", async () => {
  const [team, ada] = [await server.team(), randomUUID()];
  await team.asPerson("bob");
  const page = await browser.signIn(team.owner);
  await visit(page, "/members");
  await through(page, "Link your account", ada);
  await page.getByText(`is linked: ${ada}@example.com`).waitFor();
  expect(await seriousFindings(page)).toEqual([]);

  await button(page, "Change").click();
  await page.getByText("link an account within that time: bob.").waitFor();
  await page.getByLabel("People sign in").selectOption("24");
  await button(page, "Save").click();
  await page.getByText("It is required, every day.").waitFor();

  await runOut(team.id);
  await page.reload();
  await button(page, SIGN_IN).waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  // The provider still knows this browser.
  await button(page, SIGN_IN).click();
  await heading(page, "Members");

  await button(page, "Change").click();
  await page.getByLabel("People sign in").selectOption("");
  await button(page, "Save").click();
  await button(page, "Unlink").click();
  await button(page.getByRole("dialog"), "Unlink").click();
  await button(page, "Link your account").waitFor();
  const stranger = await browser.open(server.url);
  await through(stranger, SIGN_IN, ada);
  await stranger.getByRole("alert").getByText("belongs to no member here").waitFor();

  // The provider knows this browser as ada, and still asks whose account is to be linked.
  const other = randomUUID();
  await through(page, "Link your account", other);
  await page.getByText(`is linked: ${other}@example.com`).waitFor();
  provider.forged = { aud: "other" };
  await through(stranger, "Try again", other);
  await stranger.getByRole("alert").getByText("another audience").waitFor();

  provider.isDown = true;
  await button(stranger, "Try again").click();
  await stranger.getByRole("alert").getByText("does not answer").waitFor();
  await page.reload();
  await heading(page, "Members");
});

test("an invite that is tied to an address turns another account away, and takes the right one", async () => {
  const [team, bob] = [await server.team(), randomUUID()];
  const admin = await browser.signIn(team.owner);
  await visit(admin, "/members");
  await button(admin, "Invite someone").click();
  await admin.getByLabel("Their company address").fill(`${bob}@example.com`);
  await button(admin, "Make the link").click();
  const page = await browser.open(await admin.getByRole("dialog").getByText("/join#").innerText());
  await admin.keyboard.press("Escape");

  await write(page.getByLabel("Your handle"), "bob");
  expect(await button(page, "Join without it").count()).toBe(0);
  await through(page, "Join with your company account", "eve");
  await page.getByRole("alert").getByText("you signed in as eve@example.com").waitFor();
  await through(page, "Try again", bob);
  await heading(page, /Welcome, bob/);

  await admin.getByText(`${bob}@example.com`).nth(1).waitFor();
  await choose(admin, "More about bob", "Unlink company account");
  await button(admin.getByRole("dialog"), "Unlink").click();
  await expect.poll(async () => (await team.owner.accounts()).items).toEqual([]);
  await new Visitor(server.url).link(await team.owner.createLink(), bob);
  const owner = new Machine({ CONSTELLATION_URL: server.url, CONSTELLATION_TOKEN: team.owner.token });
  await owner.ok(["members", "unlink", "@Ada"]);
  expect((await team.owner.accounts()).items).toEqual([]);
});

test("the command line joins through the browser, signs in again without disturbing its agent, and signs out", async () => {
  const [team, bob, machine] = [await server.team(), randomUUID(), new Machine()];
  await new Visitor(server.url).link(await team.owner.createLink(), randomUUID());
  const owner = new Machine({ CONSTELLATION_URL: server.url, CONSTELLATION_TOKEN: team.owner.token });
  expect(await owner.ok(["workspace", "set", "--company-sign-in", "7d"])).toContain("company sign-in every 168 hours");
  const invite = await owner.json(["invite", "--email", `${bob}@example.com`]);

  const joining = await startLogin(machine, invite.url, "--handle", "bob");
  await through(joining.page, "Join with your company account", bob);
  await joining.confirm("BBBB-BBBB");
  await joining.page.getByText("That is not the code").waitFor();
  expect(await seriousFindings(joining.page)).toEqual([]);
  await joining.confirm();
  expect(await joining.done).toMatchObject({ code: 0, stdout: expect.stringContaining("as bob (member)") });
  expect(await owner.ok(["members", "accounts"])).toMatch(new RegExp(`bob +${bob}@example.com`));
  const agentTokens = () =>
    server.sql("select id from tokens where workspace_id = $1 and label = 'agent' and revoked_at is null", [team.id]);
  const before = await agentTokens();

  await runOut(team.id);
  await machine.ok(["send", "general", "Still here"]);
  expect((await machine.run(["doctor"])).stdout).toMatch(/end of its time.\n.*Fix: constellation login/);
  const again = await startLogin(machine);
  await through(again.page, SIGN_IN, bob);
  await again.confirm();
  await heading(again.page, "Go back to your terminal");
  expect((await again.done).code).toBe(0);
  expect(await agentTokens()).toEqual(before);
  expect((await machine.run(["doctor"])).stdout).toMatch(/Company sign-in +It is required, and yours ends in/);

  await runOut(team.id);
  await machine.ok(["logout"]);
  expect([before.length, await agentTokens()]).toEqual([1, []]);

  provider.isDown = true;
  const env = { CONSTELLATION_URL: server.url, CONSTELLATION_OPERATOR_TOKEN: server.operatorToken };
  expect(await machine.ok(["recover", "--workspace", team.id, "--handle", "bob"], { env })).toContain("as bob");
});

test("a job goes on to its end when the sign-in runs out, and that token then opens nothing else", async () => {
  const { id, owner, start, cli, notes, hasNote, subjects } = await project(server);
  await new Visitor(server.url).link(await owner.createLink(), randomUUID());
  await owner.updateWorkspace({ companySignInHours: 1 });
  const idle = server.client((await owner.createToken()).token);
  const [job, other] = [await start(planOf("a", "b")), await start(planOf("c"))];
  const exec = agent({ "*": 'await go; echo x > "$NAME"' });
  const working = cli(["work", job.id, "--exec", exec, "--workers", "1", "--lease", "6"]);
  await expect.poll(() => hasNote("a.1")).toBe(true);
  await runOut(id);

  const ended = { code: "unauthenticated", facts: { signInEnded: true } };
  const closed = [
    () => owner.me(),
    () => owner.tasks(),
    () => owner.tasks({ job: other.id }),
    () => owner.jobBoard(other.id),
    () => owner.startRun(other.id, { claim: 1, role: "work" }),
    () => owner.addWorkers(job.id, { machine: "another", count: 1 }),
    () => owner.cancelJob(job.id),
    () => owner.createLink(),
    () => idle.jobBoard(job.id),
  ];
  for (const call of closed) await expect(call(), String(call)).rejects.toMatchObject(ended);
  const { token } = await server.client().acceptInvite({ code: (await server.operator.recover(id)).code });
  const own = (await server.client(token).tokens()).items.filter(({ participant }) => participant.id === owner.id);
  expect(own.map(({ label }) => label)).toEqual(["first sign-in", "sign-in link"]);

  writeFileSync(join(notes, "go"), "");
  const { code, stderr } = await working;
  expect(code, stderr).toBe(0);
  expect(stderr).not.toMatch(/sign-in|not tidied/);
  expect(subjects(job).sort()).toEqual(["a", "b"]);
  await server.sql("update jobs set ended_at = now() - interval '1 hour' where id = $1", [job.id]);
  await expect(owner.job(job.id)).rejects.toMatchObject(ended);
});
