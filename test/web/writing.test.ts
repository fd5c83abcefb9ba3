import fc from "fast-check";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Markdown } from "../../web/text/markdown.js";
import { startBadLink } from "../support/network.js";
import { githubToken } from "../support/secrets.js";
import { inboxTexts, useServer } from "../support/server.js";
import { button, gone, messageWith, PHONE, useBrowser, visit, write } from "./browser.js";

const server = useServer({ worker: false });
const browser = useBrowser();

async function inGeneral(options = {}) {
  const team = await server.team();
  const agent = await team.asAgent("builder");
  const link = await startBadLink(server.url);
  const page = await browser.signIn(team.owner, { through: link.url, ...options });
  await visit(page, "/c/general");
  return { agent, link, page, box: page.getByRole("textbox", { name: "Message #general" }) };
}

test("no key is lost while a send is in flight, and messages keep their order", async () => {
  const { agent, link, page, box } = await inGeneral();
  await write(box, "First");
  link.latencyMs = 700;
  await page.keyboard.type("\ndo not deploy today\nand a draft");
  await expect.poll(() => inboxTexts(agent)).toEqual(["First", "do not deploy today"]);
  await gone(page.getByText("Sending:"));
  expect(await box.inputValue()).toBe("and a draft");
});

test("on a phone, a draft and a send whose answer was lost outlast a reload, without a key, and it goes once", async () => {
  const { agent, link, page, box } = await inGeneral(PHONE);
  const key = githubToken();
  link.losesAnswer = (request) => request.startsWith("POST /v1/channels/general/messages");
  await write(box, `Use ${key}`);
  await button(page, "Send").click();
  await write(box, `Or ${key} later`);
  await button(page, "Send again").waitFor();
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(key);

  await page.reload();
  link.losesAnswer = () => false;
  expect(await box.inputValue()).toMatch(/^Or \[redacted:[\w-]+\] later$/);
  await page.getByText("Sent with 1 secret redacted").waitFor();
  expect(await inboxTexts(agent)).toEqual([expect.stringMatching(/^Use \[redacted/)]);
});

test("leaving the channel during a send leaves nothing of it behind", async () => {
  const { agent, link, page, box } = await inGeneral();
  await write(box, `Use ${githubToken()}`);
  link.latencyMs = 700;
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Search" }).click();
  await expect.poll(() => inboxTexts(agent)).toHaveLength(1);
  await page.goBack();
  await page.getByText("Sent with 1 secret redacted").waitFor();
  expect(await box.inputValue()).toBe("");
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("draft")))).toEqual([]);
});

test("a refused question can be edited or asked with its @word as code, and errors name no command", async () => {
  const { agent, page, box } = await inGeneral();
  await page.getByRole("switch", { name: "Question" }).press("Space");
  await write(box, "Is @Override needed, as in `@Test`?");
  await box.press("Enter");
  await button(page, "Edit").click();
  expect(await box.inputValue()).toBe("Is @Override needed, as in `@Test`?");
  await box.press("Enter");
  await button(page, "Ask with the @word as code").click();
  await expect
    .poll(async () => (await agent.questions()).items.map(({ text }) => text))
    .toEqual(["Is `@Override` needed, as in `@Test`?"]);

  await visit(page, "/c/nowhere");
  expect(await page.getByRole("alert").innerText()).toMatch(/There is no channel #nowhere\. [^:]*$/);
  await button(page, "Create a channel").click();
  await page.getByRole("textbox", { name: "Name" }).fill("x".repeat(300));
  await button(page, "Create").click();
  expect(await page.getByRole("dialog").getByRole("alert").innerText()).toMatch(/^Name[^"/]*250[^"/]*$/);
});

const CODE = [
  "def __init__(self, *args, **kwargs):\n    self._a_ = a*b + c*d\n\n\treturn 2**3 + 4**5",
  "--- a/x\n+++ b/x\n@@ -1 +1 @@\n- old\n+ new\n  same",
  "# a comment\n> out.txt\n1. one\n1. one again\n***\nrm *.o *.a ~~x~~",
  "    indented\n\n        more",
  'C:\\dir\\_x\\\\y \\* &amp; &#65; <T> a[i](x) "**/*.ts", "src/**" /** doc **/',
  "now=`date` && echo `` a`b `` `  x  `",
  "a.ts:1 - error\n1 let totl\n      ~~~~\nb.ts:2 - error\n2 let summ\n      ~~~~\nFound 2 errors.",
];

test("code without a fence is shown and copied as it was written", async () => {
  const { agent, link, page } = await inGeneral();
  link.latencyMs = 300;
  for (const text of CODE) await agent.send("general", { text });
  await agent.send("general", {
    text: "Still **bold**, *slanted*, `code` and [a link](https://example.com).\n\n|a|\n|-|\n|**b**|",
  });
  const marked = messageWith(page, "Still").locator(".prose :is(strong, em, code, a, th)");
  await expect.poll(() => marked.allInnerTexts()).toEqual(["bold", "slanted", "`code`", "a link", "a", "b"]);
  expect((await page.locator(".prose").allInnerTexts()).slice(0, -1)).toEqual(CODE);
  await messageWith(page, "now=").locator(".prose").selectText();
  expect(await page.evaluate(() => String(getSelection()).trim())).toBe(CODE.find((text) => text.startsWith("now=")));
});

test("a compiler's underline opens no code block, and a fence after it still does", () => {
  const text = "let totl\n  ~~~~\n@ada why?\n\n```\nfenced\n```";
  const html = renderToStaticMarkup(createElement(Markdown, { text, mentions: ["ada"] }));
  expect(html).toContain('<p>let totl\n  ~~~~\n<span class="mention">@ada</span> why?</p>');
  expect(html).toMatch(/<pre.*fenced/s);
});

test("text without backticks, stars around words, tables or links keeps every character", () => {
  const pieces = [
    "_",
    "__",
    "a*b",
    "x",
    " ",
    "  ",
    "\t",
    "\n",
    "\n\n",
    "- ",
    "+ ",
    "> ",
    "# ",
    "1. ",
    "\\",
    "&lt;",
    "<b>",
    "[",
    "]",
    "===",
    "a@b.co",
  ];
  const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 20 }), (parts) => {
      const text = parts.join("");
      const html = renderToStaticMarkup(createElement(Markdown, { text, mentions: [] }));
      const shown = html.replace(/<[^>]*>/g, "").replace(/&(lt|gt|amp);/g, (entity) => ENTITIES[entity]);
      expect(shown.trimEnd()).toBe(text.replace(/^\s*\n/, "").trimEnd());
    }),
    { seed: 1, numRuns: 1000 },
  );
});
