import { expect, test } from "vitest";
import { GATEWAY_KEY, inOrder } from "../support/gateway.js";
import { noticesOf } from "../support/server.js";
import { blocksOf, callerOf, gate, historyText, shownIn, useHosting } from "./support.js";

const { server, scene } = useHosting();
const TOKEN = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"}`;
const tool = (name: string, input = {}) => ({ toolCalls: [{ name, input }] });

test("it answers a mention and later replies in the thread, and nothing else reaches it", async () => {
  const usage = { inputTokens: 100, outputTokens: 20, cacheReadInputTokens: 3, cacheCreationInputTokens: 4 };
  const s = await scene(inOrder({ text: `Looks fine. ${TOKEN}`, usage }, "Still fine."));
  await s.host("reviewer", { instructions: `Review marmalade. ${TOKEN}`, model: "chosen-model" });
  await s.owner.join("general", { agent: "reviewer", receive: "all" });
  await s.ask("Anyone for lunch?");
  const question = await s.ask("@reviewer is the quince safe?");
  const answer = await s.owner.waitForAnswer(question, 60);
  expect(answer).toMatchObject({ hop: 1, text: expect.stringMatching(/^Looks fine\. \[redacted:/) });
  await s.owner.reply(question.id, { text: "And now?" });
  await s.settled();

  expect((await s.texts(question.id)).slice(2)).toEqual(["And now?", "Still fine."]);
  expect(s.requests.map((request) => shownIn(request).map((line) => line.new ?? false))).toEqual([
    [true],
    [false, false, true],
  ]);
  expect(s.requests[0]).toMatchObject({ modelId: "chosen-model", streaming: true });
  expect(s.requests[0]?.body.system?.at(-1)).toMatchObject({
    text: expect.stringMatching(/^Review marmalade\. \[redacted:/),
    cache_control: { type: "ephemeral" },
  });
  expect(await s.pendingFor("reviewer")).toBe(0);
  expect((await s.owner.usage()).agents[0]).toMatchObject({
    tokensToday: 142,
    days: [{ calls: 2, tokens: 142, inputTokens: 110 }],
  });
  const history = await historyText(server, `chain-${question.id}`);
  expect(history).toContain("replied");
  expect(history + server.logs.join()).not.toMatch(/quince|marmalade|Looks fine/);
  expect(
    await server.sql("select from outbox where workspace_id = $1 and job->'event'->>'type' = 'turn'", [s.id]),
  ).toEqual([]);
});

test("messages that arrive in mid-turn get one more turn, and other threads and agents do not wait", async () => {
  const held = gate();
  const s = await scene(async (request, index) => {
    if (index === 0) await held.opened;
    return `${callerOf(request)} on ${shownIn(request)
      .flatMap((line) => (line.new ? line.text : []))
      .join(" + ")}`;
  });
  await Promise.all([s.host("slow"), s.host("quick")]);
  const first = await s.ask("@slow one");
  await expect.poll(() => s.requests.length).toBe(1);
  await s.owner.reply(first.id, { text: "@slow two" });
  await s.owner.reply(first.id, { text: "@slow three" });
  const aside = await s.ask("@slow aside");
  expect(await s.owner.waitForAnswer(aside, 60)).toMatchObject({ text: "slow on @slow aside" });
  held.open();
  await s.settled();
  expect((await s.texts(first.id)).slice(3)).toEqual(["slow on @slow one", "slow on @slow two + @slow three"]);

  const stalled = gate();
  s.gateway.script = async (request) => {
    if (callerOf(request) === "slow") await stalled.opened;
    return callerOf(request) === "slow" ? tool("end_without_reply") : "Here.";
  };
  const both = await s.ask("@slow @quick who is there?");
  expect(await s.owner.waitForAnswer(both, 60)).toMatchObject({ author: { name: "quick" } });
  stalled.open();
  await s.settled();
  expect(await s.texts(both.id)).toHaveLength(2);
  expect(await s.pendingFor("slow")).toBe(0);
});

test("two agents stop at the cap with no call beyond it, their owners are told once, and a person restarts them", async () => {
  const s = await scene((request) => (callerOf(request) === "ping" ? "@pong your turn" : "@ping your turn"));
  const bob = await s.asPerson("bob");
  await Promise.all([s.host("ping"), s.host("pong", {}, bob)]);
  const { id } = await s.ask("@ping begin");
  await s.settled();
  const EIGHT = [1, 2, 3, 4, 5, 6, 7, 8];
  expect((await s.thread(id)).map(({ hop }) => hop)).toEqual([0, ...EIGHT]);
  expect(s.requests).toHaveLength(8);
  for (const owner of [s.owner, bob])
    expect(await noticesOf(owner)).toMatchObject([{ reason: "loop_cap", threadId: id }]);
  expect((await s.owner.audit({ action: "refusal.loop_cap" })).items).toMatchObject([{ agent: "ping" }]);
  await expect.poll(async () => (await s.owner.chain(id)).path.map(({ hop }) => hop)).toEqual(EIGHT);

  // This reaches both at once, so their replies cross.
  await bob.reply(id, { text: "Carry on" });
  await s.settled();
  expect((await s.thread(id)).map(({ hop }) => hop)).toEqual([0, ...EIGHT, 0, ...EIGHT]);
  expect(s.requests).toHaveLength(16);
  expect(await noticesOf(bob)).toMatchObject([{ reason: "loop_cap" }]);
});

test("three agents that all answer everything pay for no reply that is refused", async () => {
  const s = await scene(() => "@ann @ben @cat again");
  await Promise.all(["ann", "ben", "cat"].map((name) => s.host(name)));
  await s.owner.updateWorkspace({ loopCap: 5 });
  const { id } = await s.ask("@ann @ben @cat begin");
  await s.settled();
  const thread = await s.thread(id);
  expect(thread.at(-1)?.hop).toBe(5);
  expect(s.requests).toHaveLength(thread.length - 1);
  expect(await noticesOf(s.owner)).toHaveLength(1);
});

test("a loop through bundles in new threads is one chain, and the backstop skips a call too", async () => {
  const s = await scene((request) => {
    if (request.body.messages.length > 1) return tool("end_without_reply");
    return tool("share_bundle", {
      title: `For @${callerOf(request) === "ping" ? "pong" : "ping"}`,
      files: [{ path: "a", content: "a" }],
    });
  });
  await Promise.all([s.host("ping"), s.host("pong")]);
  await s.owner.updateWorkspace({ loopCap: 3 });
  await s.ask("@ping begin");
  await s.settled();
  expect((await s.owner.history("general")).items.map(({ hop }) => hop)).toEqual([3, 2, 1, 0]);
  expect(s.requests).toHaveLength(6);

  const t = await scene(() => "Done.");
  await t.host("helper");
  await t.owner.updateWorkspace({ unattendedLimit: 1 });
  const builder = await t.asAgent("builder", await t.asPerson("bob"));
  const { id } = await t.ask("@helper one", builder);
  await t.settled();
  await builder.reply(id, { text: "two" });
  await t.settled();
  expect(t.requests).toHaveLength(1);
  expect((await noticesOf(t.owner))[0]?.text).toContain("unattended");
});

test("a question that comes during a turn gets an answer of its own", async () => {
  const { open, opened } = gate();
  const s = await scene(() => (s.requests.length === 1 ? opened.then(() => "8443") : "db1"));
  await s.host("reviewer");
  const first = await s.ask("@reviewer which port?");
  await expect.poll(() => s.requests).toHaveLength(1);
  const { message } = await s.owner.reply(first.id, { text: "@reviewer which host?", awaitingReply: true });
  open();
  expect((await s.owner.waitForAnswer(message, 60))?.text).toBe("db1");
  expect((await s.owner.answer(first.id)).answer?.text).toBe("8443");
});

test("a paused agent makes no call, and on resuming takes up what is pending", async () => {
  const s = await scene(() => "Back.");
  await s.host("reviewer");
  await s.owner.updateAgent("reviewer", { paused: true });
  const questions = [await s.ask("@reviewer one"), await s.ask("@reviewer two"), await s.ask("@reviewer never mind")];
  await s.owner.retract(questions[2]?.id ?? "");
  expect(await s.turns()).toEqual([]);
  await s.owner.updateAgent("reviewer", { paused: false });
  await s.settled();
  expect(await Promise.all(questions.map(async ({ id }) => (await s.texts(id)).slice(1)))).toEqual([
    ["Back."],
    ["Back."],
    [],
  ]);
  expect(await s.pendingFor("reviewer")).toBe(0);
});

test("its tools read and share as a member, and say what they cut or cannot do", async () => {
  const s = await scene(() => "");
  await s.host("reviewer");
  const files = [
    { path: "long.txt", content: `${"word ".repeat(6000)}the end` },
    { path: "image.bin", content: "//79/A==", encoding: "base64" as const },
  ];
  const { bundle } = await s.owner.shareBundle("general", { title: "Refund notes", files });
  const { id } = bundle;
  const share = { title: "Review", files: [{ path: "review.md", content: `Remove ${TOKEN}` }] };
  s.gateway.script = inOrder(
    {
      thinking: "Let me look.",
      toolCalls: [
        { name: "search", input: { query: "refunds" } },
        { name: "read", input: { thread: bundle.threadId } },
        { name: "get_bundle", input: { id } },
        { name: "get_bundle", input: { id, files: ["long.txt"] } },
        { name: "get_bundle", input: { id, files: ["long.txt"], offset: 30_000 } },
        { name: "get_bundle", input: { id, files: ["image.bin"] } },
        { name: "share_bundle", input: share },
      ],
    },
    {
      toolCalls: [
        { name: "read_bundle_file", input: { id, path: "long.txt" } },
        { name: "get_bundle", input: { id: "no\0such" } },
        { name: "search", input: { query: 5 } },
        { name: "constructor" },
        { name: "share_bundle", input: { title: "Keys", files: [{ path: ".env", content: "A=1" }] } },
        { name: "share_bundle", input: share },
      ],
    },
    "Reviewed.",
  );
  const question = await s.ask("@reviewer look");
  await s.settled();

  const [, good = [], bad = []] = s.requests.map((request) => blocksOf(request));
  const [found, thread, manifest, start, end, binary] = good.map(({ content }) => content);
  for (const text of [found, thread])
    expect(text).toMatch(new RegExp(`#general ${id}\\nada \\d+s bundle ${id}\\n> Refund`));
  expect(manifest).toMatch(/by ada.*```\nTitle: Refund notes\n.*image.bin 4\nlong.txt 30007\n```$/s);
  expect(start.length).toBeLessThan(24_300);
  expect(start).toMatch(/```\n\[cut, 60\d\d more characters: offset=239\d\d\]$/);
  expect(end).toMatch(/```\nthe end\n```$/);
  expect(binary).toMatch(/Binary, 4 bytes.$/);
  expect(bad.map(({ is_error }) => is_error)).toEqual([true, true, true, true, true, undefined]);
  expect(s.requests[1]?.body.messages[1]?.content[0]).toMatchObject({ type: "thinking", signature: "signature-0" });
  expect(JSON.stringify(s.requests.map(({ body }) => body))).not.toContain(TOKEN);
  expect((await s.owner.bundles()).items).toMatchObject([
    { author: { name: "reviewer" }, files: [{ redacted: true }] },
    { id },
  ]);
  expect(await s.texts(question.id)).toEqual(["@reviewer look", "Reviewed."]);
});

test("a retraction erases what a turn in flight has read, and the answer that drew on it", async () => {
  const held = gate();
  const s = await scene(() => "");
  await s.host("reviewer");
  const { bundle } = await s.owner.shareBundle("general", {
    title: "Pay",
    files: [{ path: "pay.txt", content: "gooseberry" }],
  });
  s.gateway.script = async (_, index) => {
    if (index === 0) return tool("get_bundle", { id: bundle.id, files: ["pay.txt"] });
    await held.opened;
    return index === 1 ? "It says gooseberry." : "It is gone.";
  };
  const question = await s.ask("@reviewer what does it say?");
  await expect.poll(() => s.requests.length).toBe(2);
  expect(JSON.stringify(await s.turns())).toContain("gooseberry");
  await s.owner.retract(bundle.messageId);
  expect(JSON.stringify(await s.turns())).not.toContain("gooseberry");
  held.open();
  await s.settled();
  expect((await s.texts(question.id)).slice(1)).toEqual(["It is gone."]);
  expect((await s.owner.usage()).agents[0]?.days).toMatchObject([{ calls: 3 }]);
});

test("passing trouble is retried, after the whole of a stated wait, and what it cost is counted", async () => {
  const s = await scene(
    inOrder(
      { status: 429, headers: { "retry-after": "1" } },
      { text: "Half", streamError: { type: "overloaded_error" } },
      tool("search", { query: "x" }),
      { text: "Half", framing: "binary", streamError: { type: "throttlingException" } },
      { text: "Half", cut: "mid-answer" },
      { text: "Nearly whole", stopReason: "max_tokens" },
    ),
  );
  await s.host("reviewer");
  const { id } = await s.ask("@reviewer go");
  await s.settled();
  expect((await s.texts(id)).slice(1)).toEqual([expect.stringMatching(/^Nearly whole\n\n\[Cut off/)]);
  expect((s.requests[1]?.receivedAt ?? 0) - (s.requests[0]?.receivedAt ?? 0)).toBeGreaterThanOrEqual(1000);
  expect((await s.owner.usage()).tokensToday).toBeGreaterThanOrEqual(2 * 15 + 2 * 11);
  expect(await noticesOf(s.owner)).toEqual([]);
});

test.each([
  ["a refused key", { status: 401, body: { message: `Bad key ${GATEWAY_KEY} for quince` } }, 1, "GATEWAY_API_KEY"],
  ["an invalid request in mid-stream", { streamError: { type: "validationException" } }, 1, "refused the request"],
  ["a failure in mid-stream", { text: "Half", streamError: { type: "api_error" } }, 1, "broke off"],
  ["a web page", { body: "<html>Sign in</html>" }, 1, "GATEWAY_BASE_URL"],
  ["a lasting outage", { status: 503 }, 3, "HTTP 503"],
  ["a failing model", { status: 424, headers: { "x-amzn-errortype": "ModelErrorException:x" } }, 3, "model kept"],
  ["a stream's error", { framing: "binary", streamError: { type: "modelStreamErrorException" } }, 3, "model kept"],
  ["a used-up quota", { status: 400, headers: { "x-amzn-errortype": "ServiceQuotaExceededException" } }, 3, "used up"],
  ["thinking without end", { thinking: "Hm", stopReason: "max_tokens" }, 1, "on thinking"],
  ["a pass", tool("end_without_reply"), 1, "without a reply"],
  ["an empty answer", { text: " " }, 1, "empty"],
  ["a refusal", { text: "Well", stopReason: "refusal" }, 1, "declined"],
  ["a cut tool call", { toolCalls: [{ name: "search", input: '{"que' }], stopReason: "max_tokens" }, 1, "tool call"],
  ["tools without end", tool("search", { query: "x" }), 10, "10 model calls"],
])("after %s the asker and the owner are told, and the question stays open", async (_, answer, calls, words) => {
  const s = await scene(() => answer);
  await s.host("reviewer");
  const asker = await s.asAgent("builder", await s.asPerson("bob"));
  const { id } = await s.ask("@reviewer quince?", asker);
  await s.settled();
  expect(s.requests).toHaveLength(calls);
  for (const reader of [asker, s.owner]) {
    expect(await noticesOf(reader)).toMatchObject([
      { reason: "turn_failed", threadId: id, messageId: id, text: expect.stringContaining(words) },
    ]);
  }
  expect((await asker.questions()).items).toMatchObject([{ id }]);
  const kept = (await historyText(server, `chain-${id}`)) + server.logs.join() + JSON.stringify(await noticesOf(asker));
  expect(kept).not.toContain(GATEWAY_KEY);
  expect(kept).not.toContain("quince");
});

test("an answer that is written before end_without_reply is posted", async () => {
  const s = await scene(() => ({ text: "It is safe.", ...tool("end_without_reply") }));
  await s.host("reviewer");
  expect(await s.owner.waitForAnswer(await s.ask("@reviewer safe?"), 60)).toMatchObject({ text: "It is safe." });
});

test("a gateway that reports no tokens still uses up the budget", async () => {
  const s = await scene(() => ({ text: "Done.", usage: { inputTokens: 0, outputTokens: 0 } }));
  await s.host("reviewer");
  await s.ask("@reviewer go");
  await s.settled();
  expect((await s.owner.usage()).tokensToday).toBeGreaterThan(500);
});

test("an agent that is removed in mid-turn posts nothing, and the asker is told", async () => {
  const s = await scene(() => "");
  await s.host("reviewer");
  s.gateway.script = () => s.owner.removeParticipant("reviewer").then(() => "Too late.");
  const { id } = await s.ask("@reviewer go");
  await s.settled();
  expect(await s.texts(id)).toHaveLength(1);
  expect((await noticesOf(s.owner))[0]?.text).toContain("removed");
  expect((await s.owner.usage()).agents).toMatchObject([{ removed: true, tokensToday: 15 }]);
});

test.each(["agent", "workspace"])(
  "turns at once stay within the %s's budget, and raising it answers the rest",
  async (scope) => {
    const s = await scene(() => ({ text: "Done.", usage: { inputTokens: 700, outputTokens: 3800 } }));
    await s.host("reviewer");
    const setBudget = (dailyTokenBudget: number) =>
      scope === "agent"
        ? s.owner.updateAgent("reviewer", { hosted: { dailyTokenBudget } })
        : s.owner.updateWorkspace({ dailyTokenBudget });
    await setBudget(9500);
    const bob = await s.asPerson("bob");
    await Promise.all([1, 2, 3, 4].map((n) => s.ask(`@reviewer ${n}`, bob)));
    await s.settled();
    expect((await s.owner.usage()).tokensToday).toBe(9000);
    expect((await bob.questions()).items).toHaveLength(2);
    const notice = { reason: "budget", text: expect.stringMatching(`constellation ${scope} .*--daily-token-budget`) };
    for (const reader of [bob, s.owner]) expect(await noticesOf(reader)).toMatchObject([notice, notice]);

    await setBudget(100_000);
    await s.settled();
    expect((await bob.questions()).items).toEqual([]);

    await server.operator.deleteWorkspace(s.id);
    const left =
      "select from hosted_agents where workspace_id = $1 union all select from token_usage where workspace_id = $1";
    expect(await server.sql(left, [s.id])).toEqual([]);
  },
);
