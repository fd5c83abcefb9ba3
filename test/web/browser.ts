import { readFileSync } from "node:fs";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import which from "which";
import type { Someone } from "../support/server.js";

const AXE = readFileSync("node_modules/axe-core/axe.min.js", "utf8");

export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };

/** One Chromium for the file. A test fails if a page throws, breaks its content security policy or calls another host. */
export function useBrowser() {
  let browser: Browser;
  const faults: string[] = [];
  beforeAll(async () => {
    const executablePath = ["chromium", "chromium-browser", "google-chrome"]
      .map((name) => which.sync(name, { nothrow: true }))
      .find(Boolean);
    if (!executablePath) throw new Error("The web page's tests need Chromium on PATH.");
    browser = await chromium.launch({ executablePath });
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  async function open(url: string, options: BrowserContextOptions = {}) {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 800 },
      reducedMotion: "reduce",
      ...options,
    });
    context.setDefaultTimeout(60_000);
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("dialog", (dialog) => faults.push(`A script opened a dialog: ${dialog.message()}`));
    context.on("console", (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()));
    context.on(
      "request",
      (request) => new URL(request.url()).origin !== new URL(url).origin && faults.push(request.url()),
    );
    const page = await context.newPage();
    await page.goto(url);
    return page;
  }

  async function signIn(person: Someone, options?: BrowserContextOptions) {
    const page = await open((await person.createLink()).url, options);
    await page.getByRole("button", { name: `Sign in as ${person.name}` }).click();
    await page.getByRole("heading", { name: "Needs me" }).waitFor();
    return page;
  }

  return { open, signIn };
}

/** Goes to a path within the workspace that the page is in. */
export async function visit(page: Page, path: string) {
  await page.evaluate((url) => history.pushState(null, "", url), page.url().replace(/(\/w\/\w+).*/, "$1") + path);
}

/** What axe-core finds serious or critical, once nothing is loading or fading in. */
export async function seriousFindings(page: Page) {
  await page.waitForFunction(
    () => !document.querySelector('[aria-label="Loading"]') && document.getAnimations().length === 0,
  );
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(AXE);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 200)} ${failureSummary}`),
    );
}
