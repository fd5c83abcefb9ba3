import { expect, test } from "vitest";
import { cardWith, QUICK, useSlack } from "../slack/support.js";
import { useServer } from "../support/server.js";
import { controlsIn } from "../support/slack.js";
import { button, choose, messageWith, seriousFindings, useBrowser } from "./browser.js";

const slack = useSlack();
const server = useServer(() => ({ worker: false, env: slack.env, slackPace: QUICK }));
const browser = useBrowser();

test("Slack is linked and unlinked on the page, and a card's link opens the thread with its mark", async () => {
  const { owner: ada, asAgent } = await server.team();
  const [bot, phone] = [await asAgent("bot"), slack.account()];
  const page = await browser.signIn(ada);
  await choose(page, "ada owner", "Slack");
  await button(page, "Link my account").click();
  await expect.poll(slack.connections).toBe(1);
  phone.write(await page.getByText(/^slack-\w+$/).innerText());
  await page.getByText(`Linked to the Slack account ${phone.user}`).waitFor();
  await page.getByLabel("Send the text of private channels").click();
  await expect.poll(async () => (await ada.slack()).link.privateText).toBe(true);
  expect(await seriousFindings(page)).toEqual([]);

  await bot.send("general", { text: "@ada may I?", approval: true });
  const card = await cardWith(phone, "may I?");
  await page.goto(controlsIn(card)[0].slice(1).split("|")[0]);
  await button(page, "Approve").waitFor();
  phone.press(card, "Approve");
  await messageWith(page, "Approved.").getByText("Via Slack").first().waitFor();

  await choose(page, "ada owner", "Slack");
  await button(page, "Unlink").click();
  await button(page, "Link my account").waitFor();
  expect((await ada.slack()).link).toBeNull();
});
