import { expect, onTestFinished, test, vi } from "vitest";
import { planOf, playedJob } from "../jobs/protocol.js";
import { Machine } from "../support/cli.js";
import { githubToken } from "../support/secrets.js";
import { startServer, useServer } from "../support/server.js";
import { labelsOf } from "../support/slack.js";
import { cardWith, fromSlack, linked, QUICK, settled, textsFromSlack, useSlack } from "./support.js";

const slack = useSlack();
// It has no bridge, so that each test can start and stop its own.
const server = useServer({ worker: false });

async function startBridge() {
  const before = slack.connections();
  const bridge = await startServer({
    worker: false,
    env: { ...server.env, ...slack.env },
    slackPace: QUICK,
  });
  let stopping: Promise<void>;
  const stop = () => {
    stopping ??= bridge.stop();
    return stopping;
  };
  onTestFinished(async () => {
    await stop();
    await vi.waitUntil(() => slack.connections() <= before, 60_000);
  });
  await expect.poll(slack.connections).toBe(before + 1);
  return { stop, as: ({ name, token }) => Object.assign(bridge.client(token), { name, token }) };
}

async function scene() {
  const bridge = await startBridge();
  const { id, owner: ada, asAgent } = await server.team();
  onTestFinished(() => server.operator.deleteWorkspace(id));
  const bot = await asAgent("bot");
  const phone = await linked(slack, bridge.as(ada));
  const ask = async (text: string, more = {}) =>
    (await bot.send("general", { text: `@ada ${text}`, awaitingReply: true, ...more })).message;
  return { bridge, ada, phone, ask };
}

test("a server without the tokens says so, and makes no code", async () => {
  const { owner } = await server.team();
  expect(await owner.slack()).toEqual({ available: false, link: null });
  await expect(owner.createSlackCode()).rejects.toMatchObject({ code: "no_slack" });
});

test("with two API processes, a repeated event and a double press give one message here and one there", async () => {
  const { bridge, ada, phone, ask } = await scene();
  const second = new Machine({ ...server.env, ...slack.env }).start(["serve"]);
  await expect.poll(slack.connections).toBe(2);
  const [approval, question] = [await ask("may I?", { approval: true }), await ask("which key?")];
  const [approvalCard, questionCard] = [await cardWith(phone, "may I?"), await cardWith(phone, "which key?")];

  // The connections take turns, so each process gets some of these.
  for (const label of ["Approve", "Approve", "Deny", "Deny"]) phone.press(approvalCard, label);
  const again = phone.write(`Take ${githubToken()}`, { thread_ts: questionCard.ts });
  for (let repeats = 0; repeats < 3; repeats++) again();
  await settled(approvalCard, "by ada.");
  await settled(questionCard, "Answered by ada.");
  await expect.poll(() => phone.notes().at(-1)).toContain("redacted");

  // The other process takes the link over.
  await bridge.stop();
  await ask("still there?");
  await cardWith(phone, "still there?");
  expect(await fromSlack(ada, approval.id)).toHaveLength(1);
  expect(await fromSlack(ada, question.id)).toHaveLength(1);
  expect([phone.cards().length, phone.notes().length]).toEqual([3, 2]);
  second.child.kill();
  expect((await second.done).code).toBe(0);
  // Each process keeps its own pauses, so one may run into the other's.
  slack.faults.splice(0, Infinity, ...slack.faults.filter((fault) => !fault.includes("Retry-After")));
});

test("a link whose process was killed is left alone until its lease has run out", async () => {
  const { bridge, phone, ask } = await scene();
  await bridge.stop();
  await server.sql("update slack_links set holder = 'killed', held_until = now() + interval '1 hour'");
  await expect.poll(slack.connections).toBe(0);
  await ask("anyone?");
  await startBridge();
  phone.write("Hello");
  await expect.poll(phone.notes).toHaveLength(2);
  expect(phone.cards()).toEqual([]);

  await server.sql("update slack_links set held_until = now()");
  await ask("now?");
  await cardWith(phone, "now?");
  expect(phone.cards()).toHaveLength(2);
});

test("a press on a card that Slack still shows after the job went on changes nothing", async () => {
  const bridge = await startBridge();
  const { ada, id, now } = await playedJob(server, { plan: planOf("Mend the roof") });
  onTestFinished(() => server.sql("delete from slack_links"));
  await ada.pauseJob(id);
  const phone = await linked(slack, bridge.as(ada));
  const paused = await cardWith(phone, "is paused");
  await server.sql("update slack_links set holder = 'killed', held_until = now() + interval '1 hour'");
  await ada.resumeJob(id);

  phone.press(paused, "Finish the job");
  await expect.poll(() => phone.whispers).toEqual(["This was settled before that press."]);
  expect(await now()).toMatchObject({ state: "running" });
});

test("a 429, a connection cut before or after a post, and a refused text give one message each", async () => {
  const { ada, phone, ask } = await scene();
  const mishaps = ["limit", "cut before", "cut after"] as const;
  for (const mishap of mishaps) {
    slack.plan("chat.postMessage", mishap);
    const { id } = await ask(`despite ${mishap}?`, { approval: true });
    const card = await cardWith(phone, mishap);
    slack.plan("chat.update", mishap);
    phone.press(card, "Approve");
    await settled(card, "Approved by ada.");
    expect(await textsFromSlack(ada, id)).toEqual(["Approved."]);
  }
  slack.plan("chat.postMessage", "too long");
  await ask("and last?", { approval: true });
  expect(labelsOf(await cardWith(phone, "Slack refused its text"))).toEqual(["Approve", "Deny"]);
  expect(phone.cards()).toHaveLength(mishaps.length + 1);
});

test("a reply written while the connection is cut, or Slack is out of reach, arrives afterwards", async () => {
  const { ada, phone, ask } = await scene();
  const { id } = await ask("which port?");
  const thread = { thread_ts: (await cardWith(phone, "which port?")).ts };

  slack.state.isDown = true;
  slack.cutConnections();
  phone.write("8443", thread);
  await ask("and the host?");
  await expect.poll(() => server.sql("select from slack_cards where ts is null")).toHaveLength(1);
  slack.state.isDown = false;
  await expect.poll(() => textsFromSlack(ada, id)).toEqual(["8443"]);
  await cardWith(phone, "and the host?");

  const opened = () => slack.calls.filter(({ method }) => method === "apps.connections.open").length;
  const before = opened();
  slack.askToReconnect();
  phone.write("or 443", thread);
  await expect.poll(opened).toBeGreaterThan(before);
  await expect.poll(() => textsFromSlack(ada, id)).toEqual(["8443", "or 443"]);

  // Slack now counts as many replies as were heard.
  phone.remove("8443");
  phone.writeUnheard("not 80", thread);
  await expect.poll(slack.connections).toBe(1);
  slack.askToReconnect();
  await expect.poll(() => textsFromSlack(ada, id)).toEqual(["8443", "or 443", "not 80"]);
  expect(phone.cards()).toHaveLength(2);
});

test("replies written while the bridge was down arrive in order, and earlier ones not again", async () => {
  const { bridge, ada, phone, ask } = await scene();
  const { id } = await ask("which port?");
  const thread = { thread_ts: (await cardWith(phone, "which port?")).ts };
  phone.write("one", thread);
  await expect.poll(() => server.sql("select from slack_cards where heard <> '{}'")).toHaveLength(1);
  await bridge.stop();
  await expect.poll(slack.connections).toBe(0);
  // As after a day.
  await server.sql("delete from idempotency_keys");

  phone.write("two", thread);
  phone.write("a bot's", { ...thread, bot_id: "B2" });
  phone.write("three", thread);
  await ask("asked meanwhile?");
  await startBridge();
  await cardWith(phone, "asked meanwhile?");
  await expect.poll(() => textsFromSlack(ada, id)).toEqual(["one", "two", "three"]);
  expect(phone.cards()).toHaveLength(2);
});
