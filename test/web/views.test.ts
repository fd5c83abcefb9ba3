import type { Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startGateway } from "../support/gateway.js";
import { useServer } from "../support/server.js";
import { PHONE, seriousFindings, useBrowser, visit } from "./browser.js";
import { busyWorkspace } from "./scene.js";

const gateway = await startGateway();
afterAll(() => gateway.close());
const server = useServer({
  worker: false,
  env: gateway.env,
});
const browser = useBrowser();
let scene: Awaited<ReturnType<typeof busyWorkspace>>;
beforeAll(async () => {
  scene = await busyWorkspace(server);
});

/** A folder for a picture of each view. It gets both colour schemes. */
const { SCREENSHOTS } = process.env;
const LOOKS = [
  ["desktop", "light"],
  ["phone", "dark"],
] as [string, "light" | "dark"][];

test.each(LOOKS)(
  "every view fits a %s in %s, and axe-core finds nothing serious",
  { timeout: 600_000 },
  async (device, colorScheme) => {
    const findings: string[] = [];
    async function check(page: Page, view: string, landmark: string | RegExp) {
      await page.getByText(landmark).filter({ visible: true }).first().waitFor();
      findings.push(...(await seriousFindings(page)).map((finding) => `${view}: ${finding}`));
      const tooWide = await page.evaluate(() =>
        [document.body, ...document.querySelectorAll(".scroller, .bar")].some(
          (box) => box.scrollWidth > box.clientWidth,
        ),
      );
      if (tooWide) findings.push(`${view}: scrolls sideways`);
      if (!SCREENSHOTS) return;
      for (const scheme of [colorScheme === "dark" ? "light" : "dark", colorScheme] as const) {
        await page.emulateMedia({ colorScheme: scheme });
        await page.locator(`html[data-mantine-color-scheme=${scheme}]`).waitFor();
        await page.screenshot({ path: `${SCREENSHOTS}/${view}-${device}-${scheme}.png`, animations: "disabled" });
      }
    }

    const page = await browser.open(server.url, { colorScheme, ...(device === "phone" && PHONE) });
    await check(page, "signed-out", "There is no password");
    await page.goto((await scene.ada.createLink()).url);
    await check(page, "sign-in", "Sign in as ada");
    await page.keyboard.press("Enter");
    await check(page, "needs-me", "Stopped after 8 hops");
    await page.getByText("Since I last looked").waitFor({ state: "attached" });
    await page.getByText("Refused by a guardrail").scrollIntoViewIfNeeded();
    await check(page, "happened", "Refused by a guardrail");
    if (device === "phone") {
      await page.getByRole("button", { name: "Open the menu" }).click();
      await check(page, "menu", "Audit trail");
      await page.keyboard.press("Escape");
    }

    await visit(page, `/c/general/${scene.threadId}`);
    await check(page, "thread", "Your reply resets the count");
    await visit(page, `/c/general/${scene.threadId}?show=chain`);
    await check(page, "chain", "At the cap of 8");
    await visit(page, "/tasks");
    await check(page, "board", "holds it");
    await page.getByRole("button", { name: "New task" }).click();
    await check(page, "new-task", "What to do");
    await page.keyboard.press("Escape");
    await visit(page, "/tasks?show=dependencies");
    await check(page, "dependencies", "An arrow leads");
    await visit(page, `/m/${scene.endpoint}`);
    await check(page, "task", "the lease ends");
    await visit(page, "/c/releases");
    await check(page, "empty-channel", "Nothing has been said");
    await visit(page, "/c/nowhere");
    await check(page, "error", "could not be loaded");
    await visit(page, "/search?q=refund");
    await check(page, "search", "partial refund");
    await page.getByRole("button", { name: "More about this message" }).first().click();
    await page.getByRole("menuitem", { name: "Delivery" }).click();
    await check(page, "delivery", "Delivered to");
    await visit(page, "/bundles");
    await check(page, "bundles", "2 files");
    await page.getByRole("link", { name: "Partial refunds" }).click();
    await page.getByRole("button", { name: /^Never refund more/ }).click();
    await check(page, "bundle", "export function");
    await visit(page, "/agents");
    await check(page, "agents", "today (UTC)");
    await visit(page, "/members");
    await check(page, "members", "Made by ada");
    await visit(page, "/audit");
    await check(page, "audit", "message.send");

    await page.goto((await scene.ada.createInvite({ role: "guest", channels: ["billing"] })).url);
    await check(page, "invite", "Your handle");
    await page.getByLabel("Your handle").fill(`${device}-${colorScheme}`);
    await page.keyboard.press("Enter");
    await check(page, "welcome", "constellation login");
    await page.getByRole("link", { name: "Open the workspace" }).click();
    await check(page, "all-clear", "Nothing needs you");
    await visit(page, "/c/billing");
    await page.getByRole("textbox").fill("@");
    await check(page, "channel", "remainingCents");
    expect(findings).toEqual([]);
  },
);
