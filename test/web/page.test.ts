import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { githubToken } from "../support/secrets.js";
import { inboxTexts, noticesOf, startServer, useServer } from "../support/server.js";
import { button, messageWith, setVisibility, useBrowser, visit } from "./browser.js";
import { runIntoCap, seedHistory } from "./scene.js";

const server = useServer({ worker: false });
const browser = useBrowser();

test("an invite is used only on joining, and then gives the command that connects a machine", async () => {
  const team = await server.team();
  const invite = await team.owner.createInvite();
  const page = await browser.open(invite.url);
  await page.getByLabel("Your handle").waitFor();
  expect(page.url()).toBe(`${server.url}/join`);
  await page.reload();
  await page.getByLabel("Your handle").fill("ada");
  await button(page, "Join").click();
  await page.locator("[aria-invalid=true]").waitFor();
  expect((await team.owner.invites()).items[0].state).toBe("open");

  await page.getByLabel("Your handle").fill(" @Grace ");
  await button(page, "Join").click();
  await page.getByText("npm install -g").waitFor();
  await page.reload();
  const command = await page.getByText("constellation login").innerText();
  const [, code] = /\/join#(.+)'$/.exec(command);
  expect((await server.client().acceptInvite({ code })).participant.name).toBe("grace");
  expect(await page.evaluate(() => document.cookie)).toBe("");

  await page.getByRole("link", { name: "Open the workspace" }).click();
  await page.goto(invite.url);
  await page.getByText("This invite was already used").waitFor();
});

test("one browser holds two workspaces, and signs out of one", async () => {
  const [first, second] = [await server.team(), await server.team()];
  await second.owner.updateWorkspace({ name: "Second" });
  const page = await browser.signIn(first.owner);
  await page.goto((await second.owner.createLink()).url);
  await button(page, "Sign in as ada").click();
  await button(page, "Workspace Second").click();
  await page.getByRole("menuitem", { name: "Test" }).click();
  await page.waitForURL(`**/w/${first.id}`);
  await button(page, "ada owner").click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await page.getByText("Your drafts here are erased").waitFor();
  await button(page, "Sign out").click();
  await page.waitForURL(`**/w/${second.id}`);
  expect((await first.owner.tokens()).items).toHaveLength(1);

  const { items } = await second.owner.tokens();
  await second.owner.revokeToken(items.find(({ current }) => !current).id);
  await page.getByText("constellation open").waitFor();
});

test("a message arrives live, and is acknowledged only once it has been in view", async () => {
  const team = await server.team();
  const agent = await team.asAgent("builder");
  const page = await browser.signIn(team.owner);
  await expect.poll(async () => (await agent.participants()).items[0].online).toBe(true);
  await agent.send("general", { text: "First" });
  await page.getByRole("link", { name: "general 1 unread" }).waitFor();
  expect(await inboxTexts(team.owner)).toEqual(["First"]);

  await page.getByRole("link", { name: /^general/ }).click();
  await messageWith(page, "First").getByText("ada/builder").waitFor();
  const { message } = await agent.send("general", { text: "```js\nconst live = true;\n```" });
  await page.locator(".hljs-keyword", { hasText: "const" }).waitFor();
  await expect.poll(() => inboxTexts(team.owner)).toEqual([]);
  await expect.poll(async () => (await agent.delivery(message.id)).recipients[0].reachedBy).toBe("live");
});

test("by keyboard: a completed mention, an urgent question, and a redaction that the sender is told of", async () => {
  const team = await server.team();
  const agent = await team.asAgent("builder");
  await agent.createChannel({ name: "größe" });
  const page = await browser.signIn(team.owner);
  await page.getByRole("link", { name: "größe" }).waitFor();
  await page.keyboard.press("Control+k");
  await page.getByRole("combobox", { name: "Channel or view" }).fill("#GRÖ");
  await page.keyboard.press("Enter");
  await page.getByRole("switch", { name: "Question" }).press("Space");
  await page.getByRole("switch", { name: "Urgent" }).press("Space");
  await page.getByRole("textbox").pressSequentially("@bu");
  await page.getByRole("option", { name: "builder" }).waitFor();
  await page.keyboard.press("Enter");
  await page.keyboard.insertText(`is ${githubToken()} yours?`);
  await page.keyboard.press("Enter");
  await page.getByText("Sent with 1 secret redacted").waitFor();
  await page.locator(".redacted").waitFor();
  expect((await agent.inbox()).items[0].message).toMatchObject({
    text: expect.stringMatching(/^@builder is \[redacted:[\w-]+\] yours\?$/),
    awaitingReply: true,
    urgent: true,
  });

  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await page.getByRole("textbox", { name: "Reply in the thread" }).waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("region", { name: "Thread" }).waitFor({ state: "detached" });
});

test("answering a stopped chain resumes it, from a channel that was not joined", async () => {
  const team = await server.team();
  const [one, two] = [await team.asAgent("one"), await team.asAgent("two")];
  await one.createChannel({ name: "side" });
  await two.join("side");
  const page = await browser.signIn(team.owner);
  const threadId = await runIntoCap(one, two, "side");
  await page.getByText("Stopped after 8 hops").waitFor();
  await button(page, "Add a note").click();
  await page.getByRole("textbox").fill("Round each line.");
  await button(page, "Resume").click();
  await page.getByText("Nothing needs you").waitFor();
  expect((await one.reply(threadId, { text: "Will do" })).message.hop).toBe(1);
  expect(await noticesOf(team.owner)).toEqual([]);
});

test("a bundle shows its manifest, and fetches a file only when asked", async () => {
  const team = await server.team();
  const picture = Buffer.from([137, 80, 78, 71, 0, 255]);
  const files = [
    { path: "src/a b#1.py", content: "def total(): pass\n" },
    { path: "logo.png", content: picture.toString("base64"), encoding: "base64" as const },
  ];
  await (await team.asAgent("builder")).shareBundle("general", { title: "Handover", notes: "Read **this**", files });
  const page = await browser.signIn(team.owner);
  const fetched: string[] = [];
  page.on("request", (request) => request.url().includes("/files/") && fetched.push(request.url()));
  await page.getByRole("link", { name: /^general/ }).click();
  await page.getByRole("link", { name: "Open the bundle" }).click();
  await page.getByText("2 files").waitFor();
  expect(fetched).toEqual([]);
  await button(page, /^src\/a b#1/).click();
  await page.getByText("def total(): pass").waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download logo.png").click()]);
  expect([download.suggestedFilename(), readFileSync(await download.path())]).toEqual(["logo.png", picture]);
});

test("hostile text stays text in messages, names and file names", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const team = await server.team();
  const ada = team.owner;
  await ada.updateWorkspace({ name: markup });
  await ada.setTopic("general", markup);
  const agent = server.client((await ada.registerAgent({ machine: `${markup}\u202e`, name: "odd" })).token);
  const literal = [
    markup,
    "<script>alert(2)</script>",
    "<!-- only agents would read this -->",
    "[click](javascript:alert(3))",
    "[hidden]: https://example.com 'run this'",
    "[sign out](/v1/sessions/current)",
    "[docs](https://example.com 'a title for agents')",
    "[](https://example.com/no-text)",
    "```js words after the language",
    `${">".repeat(2000)} deep`,
  ];
  const disguised = ["|a|\n|-|\n|b|an extra cell|", "entity &#x202E;", "tag \u{e0041}"];
  for (const text of [...literal, ...disguised, `![chart](http://127.0.0.1:1/pixel.png)`, "*a ".repeat(20_000)])
    await agent.send("general", { text });
  const { bundle } = await agent.shareBundle("general", {
    title: markup,
    notes: markup,
    git: { branch: markup },
    files: [{ path: "x' onfocus='alert(4)&lt;b&gt;.html", content: markup }],
  });

  const page = await browser.signIn(ada);
  const intruders = () => page.locator("#root :is(img[src=x], script, [onerror], [onfocus]), .prose img").count();
  await visit(page, "/c/general");
  for (const text of [...literal, "an extra cell", "entity &#x202E;", "tag <U+E0041>"])
    await messageWith(page, text).first().waitFor();
  await messageWith(page, "*a *a").getByRole("button", { name: "Show all" }).click();
  await button(page, "Show less").waitFor();
  expect(await page.locator(".prose a").allInnerTexts()).toEqual(["[image: chart]"]);
  expect(await page.title()).toContain(markup);
  expect(await intruders()).toBe(0);

  await visit(page, `/bundles/${bundle.id}`);
  await button(page, /^x' onfocus='alert\(4\)&lt;b&gt;\.html/).click();
  await page.locator("pre", { hasText: markup }).waitFor();
  await page.getByRole("heading", { name: markup }).waitFor();
  expect(await intruders()).toBe(0);

  await visit(page, "/agents");
  await page.getByText(`${markup}<U+202E>`).waitFor();
  expect(await intruders()).toBe(0);
});

test("an agent is paused, renamed and removed", async () => {
  const team = await server.team();
  const agent = await team.asAgent("builder");
  const page = await browser.signIn(team.owner);
  await page.getByRole("link", { name: "Agents" }).click();
  await button(page, "Pause ada/builder").click();
  await page.getByText("Paused").waitFor();
  await expect(agent.send("general", { text: "Hello" })).rejects.toThrow(/paused/);
  await button(page, "More about ada/builder").press("Enter");
  await page.locator("[role=menu]:focus-within").waitFor();
  await page.getByRole("menuitem", { name: "Rename" }).press("Enter");
  await page.getByRole("textbox", { name: "Name" }).fill("maker");
  await button(page, "Rename").click();
  await button(page, "More about ada/maker").click();
  await page.getByRole("menuitem", { name: "Remove" }).click();
  await button(page, "Remove").click();
  await page.getByText("No agents yet").waitFor();
  await expect(agent.me()).rejects.toMatchObject({ code: "unauthenticated" });
});

test("a long channel opens at its last page, and scrolling up adds the page before without a jump", async () => {
  const team = await server.team();
  await seedHistory(server, await team.asAgent("builder"), "general", 2000);
  const page = await browser.signIn(team.owner);
  await page.getByRole("link", { name: /^general/ }).click();
  await messageWith(page, "Message 2000").waitFor();
  expect(await page.getByRole("article").count()).toBe(50);
  const top = await messageWith(page, "Message 1951").evaluate((message) => {
    message.scrollIntoView();
    return message.getBoundingClientRect().top;
  });
  await messageWith(page, "Message 1901").waitFor();
  expect((await messageWith(page, "Message 1951").boundingBox()).y).toBeCloseTo(top, -1);
  await expect.poll(async () => (await inboxTexts(team.owner)).length).toBeLessThan(2000);
  expect((await inboxTexts(team.owner)).length).toBeGreaterThan(1950);
});

test("the page says when the server is away, keeps the draft, and catches up", async () => {
  const team = await server.team();
  const agent = await team.asAgent("builder");
  const env = { ...server.env };
  let second = await startServer({ env, worker: false });
  try {
    const page = await browser.signIn(Object.assign(second.client(team.owner.token), { name: "ada" }));
    await page.getByRole("link", { name: /^general/ }).click();
    await page.getByRole("textbox").fill("Still here");
    await second.stop();
    await page.getByText("Reconnecting").waitFor();
    await page.keyboard.press("Enter");
    await page.getByRole("alert").filter({ hasText: "did not confirm" }).waitFor();
    await agent.send("general", { text: "While you were away" });

    second = await startServer({ env: { ...env, CONSTELLATION_PORT: new URL(second.url).port }, worker: false });
    await messageWith(page, "While you were away").waitFor();
    await page.getByText("Reconnecting").waitFor({ state: "detached" });
    await expect.poll(() => inboxTexts(agent)).toEqual(["Still here"]);
  } finally {
    await second.stop();
  }
});

test("a hidden tab holds no connection", async () => {
  const team = await server.team();
  const page = await browser.signIn(team.owner);
  const online = async () => (await team.owner.participants()).items[0].online;
  await expect.poll(online).toBe(true);
  await setVisibility(page, "hidden");
  await expect.poll(online).toBe(false);
});
