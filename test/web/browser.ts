import { readFileSync } from "node:fs";
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import which from "which";
import { startBadLink } from "../support/network.js";
import type { Someone } from "../support/server.js";

const AXE = readFileSync("node_modules/axe-core/axe.min.js", "utf8");

const IN_FIREFOX = process.env.WEB_BROWSER === "firefox";

export const PHONE = { viewport: { width: 375, height: 740 }, ...(!IN_FIREFOX && { hasTouch: true, isMobile: true }) };

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });
export const messageWith = (within: Page | Locator, text: string | RegExp) =>
  within.getByRole("article").filter({ hasText: text });
export const gone = (locator: Locator) => locator.first().waitFor({ state: "detached" });

/** Chooses from a row's menu. */
export async function choose(page: Page, menu: string, item: string) {
  await button(page, menu).click();
  await page.getByRole("menuitem", { name: item }).click();
}

/** Adds an option to a field that offers matches while one types. */
export async function pick(page: Page, label: string, option: string) {
  await write(page.getByRole("dialog").getByLabel(label, { exact: true }), option);
  await page.getByRole("option", { name: option }).filter({ visible: true }).last().click();
}

/** The first takes less than half the processor time of the others. */
const CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

async function launch(): Promise<Browser> {
  const names = IN_FIREFOX ? ["firefox", "firefox-esr"] : CHROMIUMS;
  const executablePath = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!executablePath) throw new Error(`The web page's tests need one of these on PATH: ${names.join(", ")}.`);
  if (!IN_FIREFOX) return chromium.launch({ executablePath });
  // The current Playwright sends a command that Firefox ESR lacks. docs/contributing.md installs this older one.
  const older = "playwright-for-esr";
  // That channel drives an unpatched Firefox, over WebDriver BiDi.
  return (await import(older)).firefox.launch({ executablePath, channel: "moz-firefox" });
}

/** One browser for the file. A test fails if a page throws, breaks its content security policy or calls another host. */
export function useBrowser(otherOrigins = (): string[] => []) {
  let browser: Browser;
  const faults: string[] = [];
  beforeAll(async () => {
    browser = await launch();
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
      (request) =>
        ![new URL(url).origin, ...otherOrigins()].includes(new URL(request.url()).origin) && faults.push(request.url()),
    );
    const page = await context.newPage();
    await page.goto(url);
    return page;
  }

  /** `through` is the address of a proxy. */
  async function signIn(
    person: Someone,
    { through = person.url, ...options }: BrowserContextOptions & { through?: string } = {},
  ) {
    const page = await open((await person.createLink()).url.replace(person.url, through), options);
    await page.getByRole("button", { name: `Sign in as ${person.name}` }).click();
    await page.getByRole("heading", { name: "Needs me" }).waitFor();
    return page;
  }

  /** Signs in through a bad link, which is then slow. */
  async function signInSlowly(person: Someone, options: BrowserContextOptions = {}) {
    const link = await startBadLink(person.url);
    const page = await signIn(person, { through: link.url, ...options });
    link.latencyMs = 300;
    return { page, link };
  }

  return { open, signIn, signInSlowly };
}

/** Goes to a path within the workspace that the page is in. */
export async function visit(page: Page, path: string) {
  await page.evaluate((url) => history.pushState(null, "", url), page.url().replace(/(\/w\/\w+).*/, "$1") + path);
}

export function setVisibility(page: Page, value: DocumentVisibilityState) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "visibilityState", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  }, value);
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

/** Replaces a field's text key by key. In Firefox, React does not notice Playwright's `fill`. */
export async function write(field: Locator, text: string) {
  await field.press("ControlOrMeta+a");
  await field.pressSequentially(text);
}
