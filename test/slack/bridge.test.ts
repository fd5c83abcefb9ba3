import { describe, expect, test } from "vitest";
import { PACE } from "../../bridges/slack/settings.js";
import { formatMessage } from "../../cli/output/messages.js";
import { renderMessage } from "../../domain/digest/messages.js";
import { quoteMessage } from "../../domain/hosted/quoting.js";
import { LIMITS } from "../../domain/limits.js";
import { escalate } from "../../operations/delivery/ladder.js";
import { agent, planOf, project } from "../job-runner/support.js";
import { playedJob, planOf as tasksOf } from "../jobs/protocol.js";
import { Machine } from "../support/cli.js";
import { githubToken } from "../support/secrets.js";
import { useServer } from "../support/server.js";
import { controlsIn, labelsOf, shown } from "../support/slack.js";
import { cardWith, fromSlack, linked, QUICK, settled, textsFromSlack, useSlack } from "./support.js";

const slack = useSlack();
const server = useServer(() => ({ worker: false, env: slack.env, slackPace: QUICK }));

async function scene(privateText = false) {
  const team = await server.team();
  const bot = await team.asAgent("bot");
  const phone = await linked(slack, team.owner, privateText);
  const ask = async (text: string, more = {}, channel = "general") =>
    (await bot.send(channel, { text: `@ada ${text}`, awaitingReply: true, ...more })).message;
  return { ...team, ada: team.owner, bot, phone, ask };
}

describe("a job", () => {
  test("waits for approval, a press approves it, the task lands, and the report comes", async () => {
    const { id, owner, start, work, task, file } = await project(server, { "check.sh": "true\n" });
    const phone = await linked(slack, owner);
    const job = await start(planOf("Edit the check", "Write a note"), { check: "sh check.sh" });
    const agents = agent({ "Edit the check": "echo 'true # new' > check.sh", "Write a note": "echo x > note" });
    const working = work(job, agents, { once: false });

    const card = await cardWith(phone, "needs your approval");
    const { id: taskId, questionId } = await task(job, "Edit the check");
    expect(shown(card)).toContain(`Task ${taskId} of job ${job.id} is in a private channel`);
    expect(JSON.stringify(phone.messages)).not.toContain("check");
    await owner.updateSlack({ privateText: true });
    await cardWith(phone, `Task ${taskId} of job ${job.id}: Edit the check`);
    expect(controlsIn(card)).toEqual([`<${server.url}/w/${id}/m/${questionId}|Open in Constellation>`]);
    const waiting = await cardWith(phone, "waits on a person: 1 of 2 tasks done");
    phone.press(card, "Approve");

    expect(await working).toMatchObject({ state: "done" });
    expect(file(job, "check.sh")).toBe("true # new");
    expect(await fromSlack(owner, taskId)).toMatchObject([{ verdict: "approved", author: { name: "ada" } }]);
    await settled(card, "Approved by ada.");
    await settled(waiting, "moved on");
    const report = shown(await cardWith(phone, "is done: 2 of 2 tasks done"));
    expect(report).toContain(job.branch);
    expect(report.match(/is done/g)).toHaveLength(1);
    expect(phone.cards()).toHaveLength(3);
  });

  test("in its private channel sends buttons and no text, and goes on from a spent budget", async () => {
    const { ada, id, take, now, job } = await playedJob(server, { plan: tasksOf("Quietly", "Softly"), budgetUsd: 2 });
    const phone = await linked(slack, ada);
    const first = await take();
    const run = await ada.startRun(first.id, { claim: first.task.claim, role: "work" });
    await ada.updateRun(run.id, { usage: { costUsd: 2.5 }, outcome: "finished" });
    await first.commit();

    const paused = await cardWith(phone, `Job ${id} is paused: 0 of 2 tasks done. Its budget is spent.`);
    phone.press(paused, "Resume, up to $5");
    await expect.poll(now).toMatchObject({ state: "running", budgetUsd: 5 });
    await ada.pauseJob(id);
    phone.press(await cardWith(phone, "A person paused it"), "Finish the job");
    await cardWith(phone, `Job ${id} is done`);
    expect(phone.cards()).toHaveLength(3);
    for (const secret of ["Quietly", "Move it", job.channel, job.branch])
      expect(JSON.stringify(phone.messages)).not.toContain(secret);
  });

  test("loses its report's text when a task that it names is retracted", async () => {
    const { ada, id } = await playedJob(server, { plan: tasksOf("Buy Initech") });
    const phone = await linked(slack, ada, true);
    await ada.cancelJob(id);
    const report = await cardWith(phone, "Buy Initech");
    await ada.retract((await ada.tasks({ job: id, state: "cancelled" })).items.find((task) => task.id !== id).id);
    await settled(report, "repeats one that was");
    expect(JSON.stringify(phone.messages)).not.toContain("Initech");
  });
});

describe("what needs a person", () => {
  test("comes once, and is updated in place when it is settled elsewhere", async () => {
    const { ada, bot, phone, ask } = await scene();
    await bot.send("general", { text: "Halfway there" });
    const approval = await ask("may I?", { approval: { grant: { tasks: 3, hours: 2 } } });
    const card = await cardWith(phone, "It would let bot create 3 tasks in 2 hours");
    expect(labelsOf(card)).toEqual(["Approve", "Deny"]);
    const stale = structuredClone(card);
    await ada.reply(approval.id, { text: "No", verdict: "denied" });
    await settled(card, "Denied by ada.");

    phone.press(stale, "Approve");
    await bot.send("general", { text: "@ada for your information" });
    const mention = await cardWith(phone, "mentioned you");
    phone.press(mention, "Dismiss");
    await settled(mention, "no longer needs you");
    expect(phone.cards()).toHaveLength(2);
    expect(await ada.digest({ detail: "full" })).toMatchObject({ needsYou: [], unread: [] });
    expect(await fromSlack(ada, approval.id)).toEqual([]);
  });

  test("a stopped chain is resumed, and a failed task tried again", async () => {
    const { ada, bot, asAgent, phone } = await scene();
    const other = await asAgent("other");
    await ada.updateWorkspace({ loopCap: 1 });
    const { message } = await bot.send("general", { text: "@other ping" });
    await expect(other.reply(message.id, { text: "@bot pong" })).rejects.toMatchObject({ code: "loop_cap" });
    const stop = await cardWith(phone, "Stopped after 1 hops");
    phone.press(stop, "Resume");
    await settled(stop, "no longer needs you");
    await other.reply(message.id, { text: "pong" });

    const { task } = await ada.createTask("general", { text: "Mend the roof" });
    for (let attempt = 0; attempt < 3; attempt++)
      await bot.failTask(task.id, { claim: (await bot.claimTask(task.id)).claim, text: "It rains" });
    const failed = await cardWith(phone, `Task ${task.id} has failed`);
    expect(shown(failed)).toMatch(/Mend the roof[\s\S]*It rains/);
    phone.press(failed, "Try again");
    await settled(failed, "It goes on");
    expect(await ada.task(task.id)).toMatchObject({ state: "open" });
  });

  test("a notice has its buttons, and shows neither a private channel's name nor a tool's output", async () => {
    const { ada, bot, phone } = await scene();
    await ada.createChannel({ name: "merger", private: true });
    await ada.join("merger", { agent: "bot" });
    const { message } = await ada.send("merger", { text: "@bot price Initech" });
    await bot.giveUp(message.id, "broken", { text: "cannot open Initech.csv", runs: 3 });
    await cardWith(phone, "Your agent bot cannot work");
    await bot.giveUp(message.id, "failed");
    const card = await cardWith(phone, "gave up");
    expect(JSON.stringify(phone.messages)).not.toMatch(/Initech|merger/);
    phone.press(card, "Ask again");
    await settled(card, "no longer needs you");
    expect(await fromSlack(ada, message.id)).toMatchObject([{ mentions: ["bot"], answersThrough: 0 }]);
  });

  test("an approval keeps its buttons when newer ones push it out of the digest", async () => {
    const { ada, phone, ask } = await scene();
    await ask("the first?", { approval: true });
    const card = await cardWith(phone, "the first?");
    for (let more = 0; more < LIMITS.needsListed; more++) await ask("another?", { approval: true });
    const posted = phone.cards().length;
    await expect.poll(() => phone.cards().length).toBeGreaterThan(posted + 1);
    phone.press(card, "Approve");
    await settled(card, "Approved by ada.");
    await ada.unlinkSlack();
    await expect.poll(() => phone.notes().at(-1)).toContain("no longer linked");
  });

  test("a mention and a notice are dismissed though the digest's lists are full", async () => {
    const { owner: ada, asAgent } = await server.team();
    const bot = await asAgent("bot");
    const mention = () => bot.send("general", { text: "@ada look" });
    const giveUp = async () => bot.giveUp((await ada.send("general", { text: "@bot work" })).message.id, "failed");
    for (let old = 0; old < LIMITS.needsListed; old++) await mention();
    const phone = await linked(slack, ada);
    await mention();
    await giveUp();
    const cards = [await cardWith(phone, "mentioned you"), await cardWith(phone, "gave up")];
    for (let more = 0; more < LIMITS.needsListed; more++) await giveUp();
    for (const card of cards) {
      phone.press(card, "Dismiss");
      await settled(card, "no longer needs you");
    }
    const { needsYou, unread } = await ada.digest({ detail: "full" });
    expect([needsYou.length, unread.length]).toEqual([LIMITS.needsListed, LIMITS.needsListed]);
    await ada.unlinkSlack();
    await expect.poll(() => phone.notes().at(-1)).toContain("no longer linked");
  });

  test("a mention keeps its one card while a notice about its message comes and goes", async () => {
    const { id, bot, asPerson, phone } = await scene();
    const { message } = await (await asPerson("bob")).send("general", { text: "@ada @bot it is down", urgent: true });
    const mention = await cardWith(phone, "sent an urgent message");
    await server.services.db.transaction(id, (tx) => escalate(tx, message.id, [bot.id]));
    const notice = await cardWith(phone, "has not reached");
    await bot.confirm((await bot.inbox()).items.map(({ id }) => id));
    await bot.send("general", { text: "Looking" });
    await settled(notice, "no longer needs you");
    expect(labelsOf(mention)).toEqual(["Dismiss"]);
    phone.press(mention, "Dismiss");
    await settled(mention, "no longer needs you");
    expect(phone.cards()).toEqual([mention, notice]);
  });

  test("an agent's mention or link stays text, however long", async () => {
    const { phone, ask } = await scene();
    const hostile = "<!channel> <@U1> <https://example.com|click> &lt; *bold*";
    await ask(`${hostile}\n${"&<".repeat(20_000)}`);
    const card = await cardWith(phone, hostile);
    expect(controlsIn(card)).toEqual([expect.stringMatching(/\|Open in Constellation>$/)]);
    expect(shown(card)).toContain("There is more");
  });

  test("a private channel's text stays out until the person turns it on, and goes when they turn it off", async () => {
    const { ada, phone, ask } = await scene();
    await ada.createChannel({ name: "merger", private: true });
    await ada.join("merger", { agent: "bot" });
    const question = await ask("shall we buy Initech?", {}, "merger");
    const card = await cardWith(phone, "in a private channel");
    expect(JSON.stringify(phone.messages)).not.toMatch(/Initech|merger/);

    await ada.updateSlack({ privateText: true });
    await cardWith(phone, "Initech");
    await ada.reply(question.id, { text: "Yes" });
    await settled(card, "Answered by ada.");
    await ada.updateSlack({ privateText: false });
    await settled(card, "in a private channel");
    expect(JSON.stringify(phone.messages)).not.toMatch(/Initech|merger/);
  });

  test("a person whose company sign-in has run out is told nothing new until it is renewed", async () => {
    const { ada, bot, phone, ask } = await scene();
    const endSignIn = (at: string | null) =>
      server.sql("update tokens set sign_in_ends_at = $2 where participant_id = $1 and label = 'Slack'", [ada.id, at]);
    const earlier = await ask("marlin?");
    const card = await cardWith(phone, "marlin?");
    // Past the pause between posts, a new card would come before an old one changes.
    await expect.poll(() => Date.now() - slack.calls.at(-1).at).toBeGreaterThan(1.2 * PACE.postMs);
    await endSignIn("2020-01-01");
    await ask("swordfish?", { approval: true });
    await ada.reply(earlier.id, { text: "Yes" });
    await cardWith(phone, "has run out");
    expect(phone.cards()).toEqual([card]);
    expect(shown(card)).not.toMatch(/marlin|Answered/);

    await endSignIn(null);
    await bot.send("general", { text: "Still here" });
    await cardWith(phone, "swordfish");
    await settled(card, "Answered by ada.");
    expect(phone.cards()).toHaveLength(2);
  });

  test("a text leaves Slack when it is retracted, deleted or old, settled or not", async () => {
    const { id, ada, bot, phone, ask } = await scene();
    const asked = [];
    for (const text of ["open", "answered", "expired", "old"]) asked.push(await ask(`${text} swordfish?`));
    const cards = await Promise.all(asked.map(({ text }) => cardWith(phone, text)));
    for (const { id } of asked.slice(1)) await ada.reply(id, { text: "Yes" });
    for (const card of cards.slice(1)) await settled(card, "Answered by ada.");
    await expect
      .poll(() => server.sql("select from slack_cards where workspace_id = $1 and settled_at is null", [id]))
      .toHaveLength(1);
    await server.sql("delete from messages where thread_id = $1", [asked[2].id]);
    await server.sql("update slack_cards set settled_at = now() - interval '31 days' where ts = $1", [cards[3].ts]);
    for (const { id } of asked.slice(0, 2)) await bot.retract(id);

    await expect.poll(() => JSON.stringify(phone.messages)).not.toContain("swordfish");
    await expect.poll(() => server.sql("select from slack_cards where workspace_id = $1", [id])).toHaveLength(3);
    expect(JSON.stringify(await server.sql("select * from slack_cards"))).not.toContain("swordfish");
  });
});

describe("a reply in the thread", () => {
  test("answers that question alone, is marked, and its writer is told of a redaction", async () => {
    const { ada, bot, phone, ask } = await scene();
    const first = await ask("which port?");
    const second = (await bot.reply(first.id, { text: "@ada which key?", awaitingReply: true })).message;
    const card = await cardWith(phone, "which key?");
    const secret = githubToken();
    phone.write(`${secret} if a &lt; b, see <http://main.py|main.py>`, { thread_ts: card.ts });

    await settled(card, "Answered by ada.");
    const [reply] = await fromSlack(ada, first.id);
    expect(reply).toMatchObject({ replyTo: second.id, author: { name: "ada" }, hop: 0 });
    expect(reply.text).toMatch(/^\[.*\] if a < b, see main\.py$/);
    expect((await ada.digest()).needsYou.map(({ id }) => id)).toEqual([first.id]);
    await expect.poll(() => phone.notes().at(-1)).toContain("1 secret redacted");
    expect(server.logs.join()).not.toContain(secret);
    for (const form of [formatMessage, renderMessage, quoteMessage]) expect(form(reply)).toMatch(/via.{1,3}slack/i);
    expect((await ada.audit({ action: "message.send" })).items[0].detail).toMatchObject({ via: "slack" });
  });

  test("that no event brought is written before a later reply or press", async () => {
    const { ada, phone, ask } = await scene();
    const { id } = await ask("may I?", { approval: true });
    const card = await cardWith(phone, "may I?");
    const thread = { thread_ts: card.ts };
    phone.writeUnheard("one", thread);
    phone.write("two", thread);
    phone.writeUnheard("three", thread);
    phone.press(card, "Approve");
    phone.write("four", thread);
    await expect.poll(() => textsFromSlack(ada, id)).toContain("four");
    expect(await textsFromSlack(ada, id)).toEqual(["one", "two", "three", "Approved.", "four"]);
  });

  test("decides no approval, and a refused one is told why", async () => {
    const { ada, phone, ask } = await scene();
    await ada.createChannel({ name: "side" });
    await ada.join("side", { agent: "bot" });
    const approval = await ask("may I?", { approval: true }, "side");
    const card = await cardWith(phone, "may I?");
    phone.write("yes", { thread_ts: card.ts });
    await expect.poll(() => phone.notes().at(-1)).toContain("decides nothing");
    expect((await ada.answer(approval.id)).answer).toBeNull();
    await ada.updateChannel("side", { archived: true });
    phone.write("really", { thread_ts: card.ts });
    await expect.poll(() => phone.notes().at(-1)).toMatch(/was not sent.*archived/);
  });
});

describe("nothing is changed by", () => {
  test("a bot, an edit, a stranger, or someone pressing another's button", async () => {
    const { ada, asPerson, phone, ask } = await scene();
    const [bobsPhone, stranger] = [await linked(slack, await asPerson("bob", "admin")), slack.account()];
    const approval = await ask("may I?", { approval: true });
    const card = await cardWith(phone, "may I?");
    const thread = { thread_ts: card.ts };

    phone.write("as a bot", { ...thread, user: "UOTHER", bot_id: "B2" });
    phone.write("as an app in her name", { ...thread, bot_id: "B2", app_id: "A2" });
    phone.write("as a workflow", { ...thread, user: undefined, subtype: "bot_message" });
    phone.write("her own", thread);
    phone.edit("edited");
    for (const { user } of [bobsPhone, stranger]) phone.press(card, "Approve", user);
    bobsPhone.press(card, "Approve");
    stranger.write("approve it", thread);

    await expect
      .poll(() => [...phone.whispers, ...bobsPhone.whispers])
      .toEqual(Array(3).fill(expect.stringContaining("Nothing was changed")));
    await expect.poll(stranger.notes).toEqual([expect.stringContaining("not linked")]);
    expect(await textsFromSlack(ada, approval.id)).toEqual(["her own"]);
    expect((await ada.answer(approval.id)).answer).toBeNull();
  });

  test.for(["unlinked", "removed", "signed in anew by an admin"])(
    "a person who was %s, whose texts leave Slack",
    async (fate) => {
      const { owner: ada, asPerson, asAgent } = await server.team();
      const [bob, bot] = [await asPerson("bob"), await asAgent("bot")];
      const phone = await linked(slack, bob);
      const { message } = await bot.send("general", { text: "@bob swordfish?", approval: true });
      const card = structuredClone(await cardWith(phone, "swordfish"));
      if (fate === "unlinked") await bob.unlinkSlack();
      else if (fate === "removed") await ada.removeParticipant(bob.id);
      else await server.client().acceptInvite({ code: (await ada.createLink("bob")).code });

      phone.press(card, "Approve");
      phone.write("Go on", { thread_ts: card.ts });
      await expect.poll(() => phone.notes().join()).toMatch(/^(?=.*is not linked)(?=.*no longer linked to bob)/);
      expect(phone.whispers).toEqual([expect.stringContaining("Nothing was changed")]);
      expect(await fromSlack(ada, message.id)).toEqual([]);
      expect(JSON.stringify(phone.messages)).not.toContain("swordfish");
    },
  );
});

describe("linking", () => {
  test("takes a person's code once, in time, however it is typed", async () => {
    const { owner: ada, asAgent } = await server.team();
    await expect((await asAgent("bot")).createSlackCode()).rejects.toMatchObject({ code: "forbidden" });
    const [phone, late, thief] = [slack.account(), slack.account(), slack.account()];
    const expired = await ada.createSlackCode();
    await server.sql("update slack_links set code_expires_at = now() where participant_id = $1", [ada.id]);
    late.write(expired.code);
    await expect.poll(late.notes).toEqual([expect.stringContaining("has expired")]);

    const short = await ada.createToken("short", { expiresInHours: 1 });
    const { code } = await server.client(short.token).createSlackCode();
    phone.write(` link \`${code.toUpperCase()}\` `);
    await expect
      .poll(ada.slack.bind(ada))
      .toMatchObject({ link: { slackUser: phone.user, expiresAt: short.expiresAt } });
    thief.write(code);
    await expect.poll(thief.notes).toEqual([expect.stringContaining("was used")]);

    const next = await linked(slack, ada);
    expect((await ada.slack()).link.slackUser).toBe(next.user);
    await expect.poll(() => phone.notes().at(-1)).toContain("no longer linked");
  });

  test("from the command line, with the steps and the doctor", async () => {
    const { owner: ada } = await server.team();
    const machine = new Machine({ CONSTELLATION_URL: server.url, CONSTELLATION_TOKEN: ada.token });
    const { manifest } = await machine.json(["slack", "setup"]);
    expect(manifest.settings).toMatchObject({
      socket_mode_enabled: true,
      event_subscriptions: { bot_events: ["message.im"] },
    });
    const phone = slack.account();
    phone.write(await machine.ok(["slack", "link", "--private-text"]));
    await expect.poll(phone.notes).toEqual([expect.stringContaining("with the text of private channels")]);
    expect(await machine.ok(["slack", "private-text", "off"])).toMatch(
      new RegExp(`${phone.user}[^]*Private text +off`),
    );
    await machine.ok(["slack", "unlink"]);
    expect(await machine.json(["slack", "show"])).toEqual({ available: true, link: null });
    await expect.poll(phone.notes).toHaveLength(2);

    const examine = async (env) =>
      JSON.parse((await machine.run(["--json", "doctor"], { env: { ...slack.env, ...env } })).stdout)
        .checks.filter(({ check }) => check.startsWith("Slack"))
        .map(({ status, detail }) => `${status} ${detail}`);
    expect(await examine({})).toEqual(["ok constellation in Example", "ok Socket Mode can connect"]);
    expect(await examine({ SLACK_APP_TOKEN: "" })).toEqual([expect.stringMatching(/^warn.*SLACK_APP_TOKEN/)]);
    expect(await examine({ SLACK_APP_TOKEN: slack.env.SLACK_BOT_TOKEN })).toEqual([
      expect.stringMatching(/^fail.*starts with xapp-/),
    ]);
    slack.state.scopes = ["chat:write", "im:write"];
    expect(await examine({ SLACK_APP_TOKEN: "xapp-wrong" })).toEqual([
      "fail It lacks im:history.",
      expect.stringMatching(/^fail.*invalid_auth/),
    ]);
    expect(slack.faults.splice(0)).toEqual(["apps.connections.open: invalid_auth"]);
  });
});
