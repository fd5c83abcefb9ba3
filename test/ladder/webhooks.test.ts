import { Webhook } from "standardwebhooks";
import { describe, expect, onTestFinished, test } from "vitest";
import { HttpWebhookCaller } from "../../activities/webhooks/caller.js";
import { Pacer } from "../../activities/webhooks/pacer.js";
import { newWebhookSecret } from "../../domain/ids.js";
import { pauseAskedFor } from "../../domain/ladder.js";
import { planOf, playedJob } from "../jobs/protocol.js";
import { useReceiver } from "../support/receiver.js";
import { inboxTexts, noticesOf, startServer, useServer } from "../support/server.js";

const HOUR = 3_600_000;
const env = { CONSTELLATION_WEBHOOK_ALLOW: "127.0.0.0/8" };
const receiver = useReceiver();
const RETRIES_MS = [10, 20, 30, 40, 50, 60, 70];
const quick = useServer({ env, ladderSchedule: { liveMs: 300, retriesMs: RETRIES_MS }, webhookTimeoutMs: HOUR });
// Its timers never fire, so whatever ends a ladder here is not the clock.
const patient = useServer({ env, ladderSchedule: { liveMs: HOUR, retriesMs: [HOUR] }, webhookTimeoutMs: HOUR });

async function withWebhook(server, answer?, format?) {
  const team = await server.team();
  const agent = await team.asAgent("bot");
  const endpoint = receiver.endpoint(answer);
  const { secret } = await agent.setWebhook({ url: endpoint.url, format });
  return { team, ada: team.owner, agent, endpoint, secret };
}

async function finished(sender, { message }) {
  await expect.poll(async () => (await sender.delivery(message.id)).state).toBe("finished");
  return (await sender.delivery(message.id)).recipients;
}

const historyOf = async (server, { message }) =>
  (await server.temporal.workflow.getHandle(`message-${message.id}`).fetchHistory()).events;

describe("the webhook rung", () => {
  test("a call verifies, holds the entry, and acknowledges nothing", async () => {
    const { ada, agent, endpoint, secret } = await withWebhook(quick);
    const recipients = await finished(ada, await ada.send("general", { text: "héllo" }));
    const [{ body, headers }] = endpoint.calls;
    const [entry] = (await agent.inbox()).items;
    expect(new Webhook(secret).verify(body, headers)).toEqual({
      type: "message",
      timestamp: entry.createdAt,
      data: entry,
    });
    expect(recipients).toMatchObject([
      { name: "bot", reachedBy: "webhook", attempts: 1, handedAt: expect.any(String), ackedAt: null },
    ]);
    expect(await agent.webhook()).toEqual({
      url: endpoint.url,
      format: "standard",
      failingSince: null,
      disabledAt: null,
    });
  });

  test("a failure and a redirect are retried under one id until a 2xx", async () => {
    const { ada, endpoint } = await withWebhook(quick, (attempt) => [500, 307, 204][attempt - 1]);
    const [{ rungs }] = await finished(ada, await ada.send("general", { text: "hi" }));
    expect(rungs.map(({ outcome }) => outcome)).toEqual(["written", "HTTP 500", "HTTP 307", "HTTP 204"]);
    expect(new Set(endpoint.calls.map(({ headers }) => headers["webhook-id"])).size).toBe(1);
  });

  test("so is a call that times out", async () => {
    const hasty = await startServer({
      env,
      ladderSchedule: { liveMs: 10, retriesMs: RETRIES_MS },
      webhookTimeoutMs: 3000,
    });
    onTestFinished(hasty.stop);
    const { ada, endpoint } = await withWebhook(hasty, (attempt) => (attempt === 1 ? "hang" : 204));
    const [{ rungs }] = await finished(ada, await ada.send("general", { text: "hi" }));
    // On a busy machine a retry may time out too.
    expect([...new Set(rungs.map(({ outcome }) => outcome))]).toEqual(["written", "timed out", "HTTP 204"]);
    expect(new Set(endpoint.calls.map(({ headers }) => headers["webhook-id"])).size).toBe(1);
  });

  test("it gives up after the schedule, whose waits are the workflow's timers, and the inbox keeps the entry", async () => {
    const { ada, agent, endpoint } = await withWebhook(quick, () => 503);
    const receipt = await ada.send("general", { text: "hi" });
    expect(await finished(ada, receipt)).toMatchObject([{ reachedBy: null, attempts: 8 }]);
    expect(endpoint.calls).toHaveLength(8);
    const timers = (await historyOf(quick, receipt)).flatMap((event) => event.timerStartedEventAttributes ?? []);
    const stretches = timers.map(({ startToFireTimeout }, index) => startToFireTimeout.nanos / 1e6 / RETRIES_MS[index]);
    expect(stretches.map((stretch) => stretch >= 1 && stretch <= 1.2)).toEqual(RETRIES_MS.map(() => true));
    expect(new Set(stretches).size).toBeGreaterThan(1);
    expect(await inboxTexts(agent)).toEqual(["hi"]);
  });

  test("a receiver that writes before it answers, or never answers well, is within the loop cap", async () => {
    const hops = [];
    const { team, ada, agent } = await withWebhook(patient, async () => {
      hops.push((await agent.send("general", { text: "noted" })).message.hop);
      return 500;
    });
    await ada.updateWorkspace({ unattendedLimit: 1 });
    const { message } = await (await team.asAgent("other")).send("general", { text: "@bot hello" });
    const trace = async () => (await ada.delivery(message.id)).recipients.find(({ name }) => name === "bot");
    await expect.poll(trace).toMatchObject({ attempts: 1, handedAt: null });
    expect(hops).toEqual([2]);
    await agent.send("general", { text: "one" });
    await expect(agent.send("general", { text: "two" })).rejects.toMatchObject({ code: "loop_cap" });
  });

  test("removing a webhook answers 200 with its address", async () => {
    const { agent, endpoint } = await withWebhook(quick);
    const { status, json } = await quick.http(agent.token, "DELETE", "/v1/me/webhook");
    expect([status, json]).toEqual([200, { url: endpoint.url }]);
    expect(await agent.removeWebhook()).toEqual({ url: null });
  });

  test("an ack ends a ladder that is waiting to retry", async () => {
    const { ada, agent, endpoint } = await withWebhook(patient, () => 500);
    const receipt = await ada.send("general", { text: "hi" });
    await expect.poll(async () => (await ada.delivery(receipt.message.id)).recipients[0].attempts).toBe(1);
    await agent.markRead("general");
    await finished(ada, receipt);
    expect(endpoint.calls).toHaveLength(1);
  });

  test("so does an ack that comes while the call is failing", async () => {
    const { ada, agent } = await withWebhook(patient, async () => (await agent.markRead("general")) && 500);
    expect(await finished(ada, await ada.send("general", { text: "hi" }))).toMatchObject([
      { attempts: 1, ackedAt: expect.any(String) },
    ]);
  });

  test("one endpoint that hangs delays nobody else", async () => {
    const { team, ada, endpoint: dead } = await withWebhook(patient, () => "hang");
    const alive = receiver.endpoint();
    await (await team.asAgent("other")).setWebhook({ url: alive.url });
    for (const text of ["1", "2", "3"]) await ada.send("general", { text });
    await expect.poll(() => [dead.calls.length, alive.calls.length]).toEqual([3, 3]);
  });

  test.each([
    ["a 410", 410, "0 days", "410"],
    ["five days of failures", 500, "121 hours", "5 days"],
  ])("%s switches it off and tells the owner once", async (_, status, failingFor, cause) => {
    const { ada, agent, endpoint } = await withWebhook(quick, () => status);
    await quick.sql("update webhooks set failing_since = now() - $2::interval where participant_id = $1", [
      agent.id,
      failingFor,
    ]);
    for (const text of ["1", "2"]) await finished(ada, await ada.send("general", { text }));
    expect(endpoint.calls).toHaveLength(1);
    expect(await noticesOf(ada)).toMatchObject([{ reason: "webhook_disabled", text: expect.stringContaining(cause) }]);
    expect((await agent.webhook()).disabledAt).not.toBeNull();
    expect((await agent.setWebhook({ url: endpoint.url })).disabledAt).toBeNull();
  });

  test("a paused agent is not called, cannot send, and is called once for its full inbox when it is resumed", async () => {
    const { ada, agent, endpoint } = await withWebhook(quick);
    await ada.updateAgent("bot", { paused: true });
    await finished(ada, await ada.send("general", { text: "hi" }));
    await expect(agent.send("general", { text: "x" })).rejects.toMatchObject({ code: "agent_paused" });
    expect([endpoint.calls, await inboxTexts(agent)]).toEqual([[], ["hi"]]);
    await ada.updateAgent("bot", { paused: false });
    await expect.poll(() => endpoint.entries()).toMatchObject([{ notice: { reason: "unpaused", pending: 1 } }]);
  });

  test("1,000 members with webhooks are all called, within a small history", async () => {
    const { team, ada, agent, endpoint } = await withWebhook(quick);
    const copies = (table, columns, values, key) =>
      quick.sql(
        `insert into ${table} (workspace_id, ${columns}) select workspace_id, ${values} from ${table}, generate_series(1, 999) n where ${key} = $1`,
        [agent.id],
      );
    await copies("participants", "id, kind, name, owner_id, machine", "id || n, kind, name || n, owner_id, n", "id");
    await copies(
      "memberships",
      "participant_id, channel_id, is_agent, receive",
      "participant_id || n, channel_id, true, receive",
      "participant_id",
    );
    await copies(
      "webhooks",
      "participant_id, url, format, secret",
      "participant_id || n, url, format, secret",
      "participant_id",
    );
    const receipt = await team.owner.send("general", { text: "all hands" });
    const recipients = await finished(ada, receipt);
    expect(recipients.filter(({ reachedBy }) => reachedBy === "webhook")).toHaveLength(1000);
    expect(new Set(endpoint.calls.map(({ headers }) => headers["webhook-id"])).size).toBe(1000);
    // Temporal warns at 10,240 events.
    expect((await historyOf(quick, receipt)).length).toBeLessThan(1000);
  });

  test("recipients with nothing to climb cost no history events", async () => {
    const team = await quick.team();
    await team.asAgent("bot");
    const receipt = await team.owner.send("general", { text: "hi" });
    await finished(team.owner, receipt);
    const events = await historyOf(quick, receipt);
    expect(
      events.filter((event) => event.timerStartedEventAttributes || event.activityTaskScheduledEventAttributes),
    ).toEqual([]);
  });
});

test("a ladder that a restore brings back climbs again, on a Temporal that saw it end", async () => {
  const { ada, endpoint } = await withWebhook(quick, () => 200);
  const receipt = await ada.send("general", { text: "hi" });
  await finished(ada, receipt);
  const { id } = receipt.message;
  await quick.temporal.workflow.getHandle(`message-${id}`).result();
  await quick.sql(
    `with entries as (update inbox_entries set attempts = 0, webhook_reached_at = null where item_id = $1)
    insert into outbox (workspace_id, ladder_of, pressing, due_at, job) select workspace_id, id, true, now(),
      json_build_object('kind', 'deliver', 'workspaceId', workspace_id, 'item', json_build_object('kind', 'message', 'id', id))
    from messages where id = $1`,
    [id],
  );
  await finished(ada, receipt);
  expect(endpoint.calls).toHaveLength(2);
});

describe("a receiver's rate limit", () => {
  test("Retry-After holds back the retry and every other message, and a 429 is no sign of a dead webhook", async () => {
    const { ada, agent, endpoint } = await withWebhook(quick, (call) => (call === 1 ? [429, "4"] : 200));
    const first = await ada.send("general", { text: "1" });
    await expect.poll(async () => (await ada.delivery(first.message.id)).recipients[0].attempts).toBe(1);
    expect((await agent.webhook()).failingSince).toBeNull();
    const second = await ada.send("general", { text: "2" });
    expect(await finished(ada, first)).toMatchObject([{ reachedBy: "webhook", attempts: 2 }]);
    expect(await finished(ada, second)).toMatchObject([{ reachedBy: "webhook", attempts: 1 }]);
    const [refused, ...later] = endpoint.calls;
    expect(later.map(({ at }) => at - refused.at >= 3990)).toEqual([true, true]);
  });

  test("a burst reaches a Slack that takes one a second, whole and each once", async () => {
    const taken = [];
    const { ada, endpoint } = await withWebhook(
      quick,
      (call) =>
        Date.now() - (taken.at(-1)?.at ?? 0) < 1000 ? [429, "1"] : taken.push(endpoint.calls[call - 1]) && 200,
      "slack",
    );
    const receipts = await Promise.all([..."12345"].map((text) => ada.send("general", { text })));
    for (const receipt of receipts) await finished(ada, receipt);
    expect(taken.map(({ body }) => JSON.parse(body).text.split("\n")[0].at(-1)).sort()).toEqual([..."12345"]);
    // On a busy machine two calls can leave closer together than they were booked.
    expect(endpoint.calls.length).toBeLessThan(9);
  });

  test("ntfy's burst is shared by its topics, and what rings is booked past a backlog", () => {
    let now = 1e6;
    const pacer = new Pacer(() => now);
    const book = (topic, patienceMs = 0) =>
      pacer.book({ format: "ntfy", url: `https://ntfy.example/${topic}` }, patienceMs);
    let [tokens, booked] = [60, 0];
    for (let step = 0; step < 6000; step++, now += 100, tokens = Math.min(60, tokens + 0.1 / 5)) {
      if (!book(step % 3).booked) continue;
      booked++;
      expect(--tokens).toBeGreaterThanOrEqual(0);
    }
    expect(booked).toBeGreaterThan(160);
    expect([book("a").booked, book("a", 10_000).booked]).toEqual([false, true]);
  });

  test.each([
    [429, "30", 30_000],
    [429, undefined, 5000],
    [429, "soon", 5000],
    [429, "-1", 5000],
    [503, "Thu, 01 Jan 1970 00:02:00 GMT", 120_000],
    [503, "9999999999", 10 * HOUR],
    [503, undefined, undefined],
    [200, "30", undefined],
  ])("%i with Retry-After %s asks for %s ms", (status, header, ms) => {
    expect(pauseAskedFor(status, header, 0)).toBe(ms);
  });
});

describe("the live rung before it", () => {
  const listen = (agent) => {
    const stop = new AbortController();
    return new Promise((resolve) => {
      const entries = agent.watch({ confirm: false, signal: stop.signal, onConnect: () => resolve({ first, stop }) });
      const first = entries.next();
    });
  };

  test("a confirmation spares the webhook", async () => {
    const { ada, agent, endpoint } = await withWebhook(patient);
    const { first, stop } = await listen(agent);
    const receipt = await ada.send("general", { text: "hi" });
    await expect
      .poll(async () => (await historyOf(patient, receipt)).some((event) => event.timerStartedEventAttributes))
      .toBe(true);
    await agent.confirm([(await first).value.id]);
    expect(await finished(ada, receipt)).toMatchObject([{ reachedBy: "live", attempts: 0 }]);
    expect(endpoint.calls).toEqual([]);
    stop.abort();
  });

  test("a write to a socket proves nothing: without a confirmation the webhook is called", async () => {
    const { ada, agent } = await withWebhook(quick);
    const { first, stop } = await listen(agent);
    const receipt = await ada.send("general", { text: "hi" });
    await first;
    expect(await finished(ada, receipt)).toMatchObject([{ reachedBy: "webhook" }]);
    stop.abort();
  });
});

describe("the owner rung", () => {
  test("an urgent message that reaches none of an owner's agents gives one notice, which climbs the owner's ladder", async () => {
    const team = await quick.team();
    const bo = await team.asPerson("bo");
    await bo.leave("general");
    const phone = receiver.endpoint();
    await bo.setWebhook({ url: phone.url });
    for (const name of ["one", "two"]) await team.asAgent(name, bo);
    const receipt = await team.owner.send("general", { text: "Production is down", urgent: true });
    expect((await finished(team.owner, receipt)).map(({ reachedBy }) => reachedBy)).toEqual(["owner", "owner"]);
    const notice = {
      reason: "urgent",
      threadId: receipt.message.id,
      text: expect.stringMatching(/agents one, two.*Production is down/),
    };
    expect(await noticesOf(bo)).toMatchObject([notice]);
    await expect.poll(phone.entries).toMatchObject([{ kind: "notice", notice }]);

    await team.owner.retract(receipt.message.id);
    expect((await noticesOf(bo))[0].text).not.toContain("Production");
  });

  test("with mentions, only the mentioned escalate; without urgency, nobody does", async () => {
    const team = await quick.team();
    const [bo, cy] = [await team.asPerson("bo"), await team.asPerson("cy")];
    await team.asAgent("wanted", bo);
    await team.asAgent("bystander", cy);
    await finished(bo, await team.owner.send("general", { text: "@wanted now", urgent: true }));
    await finished(bo, await team.owner.send("general", { text: "@bystander whenever" }));
    expect([(await noticesOf(bo)).length, (await noticesOf(cy)).length]).toEqual([1, 0]);
  });

  test("the owner is told after the first failed attempt, and the webhook goes on", async () => {
    const { ada } = await withWebhook(quick, (attempt) => (attempt < 3 ? 500 : 200));
    const [{ rungs, reachedBy }] = await finished(ada, await ada.send("general", { text: "now", urgent: true }));
    expect(rungs.map(({ outcome }) => outcome)).toEqual(["written", "HTTP 500", "told ada", "HTTP 500", "HTTP 200"]);
    expect(reachedBy).toBe("webhook");
  });

  test("the owner is not told when the first attempt works", async () => {
    const { ada } = await withWebhook(quick);
    await finished(ada, await ada.send("general", { text: "now", urgent: true }));
    expect(await noticesOf(ada)).toEqual([]);
  });
});

describe("formats", () => {
  const hostile = "<!channel> <@U1> <https://example.com|click> & *bold*\r\nX-Actions: view";

  test("in Slack, text cannot become a mention or a link", async () => {
    const { team, ada, endpoint } = await withWebhook(quick, undefined, "slack");
    const receipt = await ada.send("general", { text: hostile });
    await finished(ada, receipt);
    const payload = JSON.parse(endpoint.calls[0].body);
    expect(payload).toMatchObject({
      mrkdwn: false,
      link_names: false,
      text: expect.stringContaining("ada in #general: &lt;!channel&gt;"),
    });
    expect(payload.text.match(/<[^>]*>?/g)).toEqual([`<${quick.url}/w/${team.id}/m/${receipt.message.id}>`]);
  });

  test.for(["slack", "ntfy"])("in %s, an approval names its task and job, and links to its card", async (format) => {
    const { team, ada, id, take } = await playedJob(quick, { plan: planOf("Mend <the> check") });
    const endpoint = receiver.endpoint();
    await ada.setWebhook({ url: endpoint.url, format });
    const task = await take();
    const { questionId } = await task.commit({ askFirst: ["It changes the check"] });
    const link = `${quick.url}/w/${team.id}/m/${questionId}`;
    const callWith = (words: string) => endpoint.calls.find(({ body }) => body.includes(words));
    await expect.poll(() => callWith(link) && callWith(`Job ${id}: Move it`)).toBeDefined();
    const title = format === "slack" ? "Mend &lt;the&gt; check" : "Mend <the> check";
    expect(callWith(link).body).toContain(`Task ${task.id} of job ${id}: ${title}`);
    expect(callWith(link).headers.click).toBe(format === "ntfy" ? link : undefined);
  });

  test("in ntfy, text is the body and never a header, and a long one is cut with a pointer", async () => {
    const { ada, endpoint } = await withWebhook(quick, undefined, "ntfy");
    const receipt = await ada.send("general", { text: hostile + "🙂".repeat(5000), urgent: true });
    await finished(ada, receipt);
    const [{ headers, body }] = endpoint.calls;
    expect([headers.priority, headers["x-actions"]]).toEqual(["high", undefined]);
    expect(body).toContain(hostile);
    expect(body).toContain(`constellation thread ${receipt.message.id}`);
    expect(Buffer.byteLength(body)).toBeLessThan(4096);
  });

  test("a test call is signed and enters no inbox, and a password in the URL is sent as basic authorization", async () => {
    const { agent, endpoint } = await withWebhook(quick);
    const { secret } = await agent.setWebhook({ url: endpoint.url.replace("//", "//user:p%40ss@") });
    expect(await agent.testWebhook()).toEqual({ ok: true, status: 200, outcome: "HTTP 200" });
    const [{ body, headers }] = endpoint.calls;
    expect(new Webhook(secret).verify(body, headers).data.notice.reason).toBe("test");
    expect(headers.authorization).toBe(`Basic ${btoa("user:p@ss")}`);
    expect(await inboxTexts(agent)).toEqual([]);
  });
});

describe("the address guard, against our own receiver", () => {
  test.each(["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])(
    "%s is refused when set, and again when called",
    async (host) => {
      const endpoint = receiver.endpoint();
      const url = endpoint.url.replace("127.0.0.1", host);
      const caller = new HttpWebhookCaller([]);
      await expect(caller.check(url)).rejects.toMatchObject({
        code: "webhook_url_denied",
        message: expect.stringContaining("CONSTELLATION_WEBHOOK_ALLOW"),
      });
      const result = await caller.call(
        { url, format: "standard", secret: newWebhookSecret() },
        "id",
        { kind: "notice" },
        {},
      );
      expect(result).toEqual({ ok: false, outcome: expect.stringContaining("not public") });
      expect(endpoint.calls).toEqual([]);
      await caller.close();
    },
  );

  test("a name that resolves into an allowed range is called", async () => {
    const { agent, endpoint } = await withWebhook(quick);
    await agent.setWebhook({ url: endpoint.url.replace("127.0.0.1", "localhost") });
    expect((await agent.testWebhook()).ok).toBe(true);
  });
});
