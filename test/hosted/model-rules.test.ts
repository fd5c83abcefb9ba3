import { expect, test } from "vitest";
import { diagnose } from "../../activities/hosted/gateway-failures.js";
import { buildPrompt, opening } from "../../domain/hosted/prompt.js";
import { ingestAnswer } from "../../domain/hosted/transcript.js";
import { CALL_SCHEDULE } from "../../domain/hosted/turns.js";
import { InvokeModelGatewayError } from "../../gateway/index.js";
import type { Answer, GatewayRequest } from "../support/gateway.js";
import { noticesOf } from "../support/server.js";
import { gate, historyText, useHosting } from "./support.js";

const { server, scene } = useHosting({ ladderSchedule: { liveMs: 10, turnMs: 3_600_000, retriesMs: [] } });
const hasty = useHosting({ ladderSchedule: { liveMs: 10, turnMs: 10, retriesMs: [] } });
const TOKEN = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"}`;
const search = (query: string) => ({ thinking: "Hm", toolCalls: [{ name: "search", input: { query } }] });

const thinkingIn = (messages) => messages.flatMap(({ content }) => content.filter(({ type }) => type === "thinking"));

/** Refuses, as the Messages API does, a thinking block before which anything has changed, cache marks apart. */
function bindingThinking(answer: (index: number) => Promise<Answer>) {
  const prefixes = new Map<string, string>();
  const prefixOf = ({ system, tools, messages }: GatewayRequest["body"], length: number) =>
    JSON.stringify([system, tools, messages.slice(0, length)], (key, value) =>
      key === "cache_control" ? undefined : value,
    );
  return ({ body }: GatewayRequest, index: number) => {
    const isBound = body.messages.every((message, at) =>
      thinkingIn([message]).every(({ signature }) => prefixes.get(signature) === prefixOf(body, at)),
    );
    prefixes.set(`signature-${index}`, prefixOf(body, body.messages.length));
    return isBound ? answer(index) : { status: 400, body: "The block is bound to a different conversation" };
  };
}

test("thinking goes back only behind what it was made behind, whatever is redacted or edited in mid-turn", async () => {
  const s = await scene(
    bindingThinking(async (index) => {
      if (index === 2) await s.owner.updateAgent("reviewer", { hosted: { instructions: "Be brief." } });
      return (
        [search(TOKEN), { ...search("a"), text: `Hm ${TOKEN}` }, search("b"), search("c")][index] ?? { text: "Done." }
      );
    }),
  );
  await s.host("reviewer");
  const { id } = await s.ask("@reviewer go");
  await s.settled();
  expect((await s.texts(id)).slice(1)).toEqual(["Done."]);
  expect(s.requests.map(({ body }) => thinkingIn(body.messages).length)).toEqual([0, 1, 2, 0, 1]);
  expect(s.requests[0].body.max_tokens).toBe(16_384);
});

test("the cap's note stays where it was given, with the thinking that followed it", () => {
  const situation = { name: "a", instructions: "b", model: null, tools: [], callsMade: 0 };
  const first = buildPrompt({ ...situation, transcript: opening("x"), mayMentionAgents: false });
  const content = [{ type: "thinking", thinking: "Hm", signature: "s" }];
  const answer = { ...ingestAnswer({ content, stopReason: "tool_use" }), asked: first.asked };
  const transcript = [...opening("x"), answer, ...opening("y")];
  const { messages } = buildPrompt({ ...situation, transcript, mayMentionAgents: true }).prompt;
  expect(messages.slice(0, 2)).toEqual([first.prompt.messages[0], { role: "assistant", content }]);
  expect(messages[0].content.at(-1).text).toContain("loop cap");
});

test("thinking that follows redacted text in one answer is dropped", () => {
  const thinking = { type: "thinking", thinking: "Hm", signature: "s" };
  const kept = (text) => thinkingIn([ingestAnswer({ content: [{ type: "text", text }, thinking], stopReason: null })]);
  expect([kept("Plain"), kept(TOKEN)]).toEqual([[thinking], []]);
});

test("the retries after throttling outlast a quota's minute twice over", () => {
  const error = new InvokeModelGatewayError({ reason: "http-status", status: 429, message: "" });
  const { attempts, firstRetryMs } = CALL_SCHEDULE;
  const waits = Array.from({ length: attempts - 1 }, (_, index) => diagnose(error, firstRetryMs * 2 ** index).waitMs);
  expect(waits.reduce((sum, ms) => sum + ms)).toBeGreaterThan(120_000);
});

test("the owner hears of an urgent message while the gateway hangs", async () => {
  const held = gate();
  const s = await hasty.scene(() => held.opened.then(() => "Late."));
  await s.host("reviewer");
  const bob = await s.asPerson("bob");
  const { message } = await bob.send("general", { text: "@reviewer it is down", urgent: true });
  await expect.poll(() => noticesOf(s.owner)).toMatchObject([{ reason: "urgent", messageId: message.id }]);
  held.open();
  await s.settled();
});

test("an answer to an urgent message ends its ladder's wait, and the owner hears nothing", async () => {
  const held = gate();
  const s = await scene(() => held.opened.then(() => "On it."));
  await s.host("reviewer");
  const bob = await s.asPerson("bob");
  const { message } = await bob.send("general", { text: "@reviewer it is down", urgent: true });
  await expect.poll(() => historyText(server, `message-${message.id}`)).toContain("Hosted agent's answer");
  held.open();
  await expect.poll(async () => (await bob.delivery(message.id)).state).toBe("finished");
  await s.settled();
  expect(await noticesOf(s.owner)).toEqual([]);
});
