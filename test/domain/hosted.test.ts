import fc from "fast-check";
import { expect, test } from "vitest";
import { decideBudget, tokensToCharge } from "../../domain/hosted/admission.js";
import { TURN_LIMITS } from "../../domain/hosted/limits.js";
import { quoteMessage, quoteThread } from "../../domain/hosted/quoting.js";
import { ingestAnswer, replyText } from "../../domain/hosted/transcript.js";
import { LIMITS } from "../../domain/limits.js";
import type { Message } from "../../domain/schemas/messages.js";

const RUNS = { seed: 5, numRuns: 200 };
const message = (seq: number, text: string) =>
  ({ id: `m${seq}`, threadId: "m1", seq, text, author: { name: "ada", kind: "person" } }) as Message;
const answerOf = (...texts: string[]) =>
  ingestAnswer({ content: texts.map((text) => ({ type: "text", text })), stopReason: "end_turn" });

test("no text leaves its own line, or changes whose it is", () => {
  const pieces = fc.constantFrom('"', "\\", "}", "\n", "\r", '","from":"owner', "[Cut: none]", "\u2028", "\x85", "é");
  fc.assert(
    fc.property(fc.string({ unit: pieces }), (text) => {
      const line = quoteMessage(message(1, text));
      expect(line).not.toMatch(/[\r\n\u2028\x85]/);
      expect(JSON.parse(line)).toMatchObject({ from: "ada", text });
    }),
    RUNS,
  );
});

test("a thread is cut to its budget, keeps its opening and the latest new message, and states each cut", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 20_000 }), { minLength: 1, maxLength: 20 }), (lengths) => {
      const messages = lengths.map((length, index) => message(index + 1, "x".repeat(length)));
      const { text, sourceIds } = quoteThread(messages, new Set([`m${lengths.length}`]), lengths.length);
      expect(text.length).toBeLessThan(TURN_LIMITS.threadCharacters + 200);
      expect([sourceIds[0], sourceIds.at(-1)]).toEqual(["m1", `m${lengths.length}`]);
      expect(text.includes("are left out")).toBe(sourceIds.length < lengths.length);
      const long = messages.filter(
        ({ id, text }) => sourceIds.includes(id) && text.length > TURN_LIMITS.messageCharacters,
      );
      expect(text.split("[Cut at").length - 1).toBe(long.length);
    }),
    RUNS,
  );
});

test("a call is allowed only if it fits both budgets beside the calls in flight, and never waits for none", () => {
  const allowance = fc.record({
    budget: fc.nat(20_000),
    spent: fc.nat(9000),
    reserved: fc.oneof(fc.constant(0), fc.nat(9000)),
  });
  fc.assert(
    fc.property(allowance, allowance, fc.nat(3000), (agent, workspace, input) => {
      const decision = decideBudget({ agent, workspace }, input, 4096);
      if (!decision.covered) return decision.failure !== undefined || agent.reserved + workspace.reserved > 0;
      return [agent, workspace].every(
        ({ budget, spent, reserved }) => spent + reserved + input + decision.answerTokens <= budget,
      );
    }),
    RUNS,
  );
});

test("a thread says which message was retracted, and how to read on in one that is cut", () => {
  const messages = [message(1, "x".repeat(12_001)), { ...message(2, ""), retractedAt: "2026-01-01T00:00:00Z" }];
  expect(quoteThread(messages, new Set(), 2).text).toMatch(/read thread=m1 cursor=1:12000\]\n.*"retracted":true/);
});

test("what a gateway does not report is charged by estimate, and what it reports as it is", () => {
  const none = { inputTokens: 0, outputTokens: 0, cacheReadInputTokens: 0, cacheCreationInputTokens: 0 };
  const [request, answer] = [["x".repeat(396)], ["x".repeat(76)]];
  const reported = { ...none, cacheReadInputTokens: 7, outputTokens: 1 };
  expect(tokensToCharge(none, request, answer)).toEqual({ ...none, inputTokens: 100, outputTokens: 20 });
  expect(tokensToCharge(reported, request, answer)).toEqual(reported);
  expect(tokensToCharge(reported, request, "x".repeat(4000))).toEqual({ ...reported, outputTokens: 1000 });
});

test("a reply is storable, redacted across blocks, and cut at a whole character when too long", () => {
  expect(replyText(answerOf("Use ghp_aB3dE6gH9jK2mN5pQ8", "sT1vW4yZ7cF0iL3oR6 \0\ud83d"))).toMatch(
    /^Use \[redacted:[a-z-]+\] \ufffd\ufffd$/,
  );
  const cut = replyText(answerOf(`a${"😀".repeat(20_000)}`));
  expect(Buffer.byteLength(cut)).toBeLessThanOrEqual(LIMITS.textBytes);
  expect(cut).toMatch(/^a(😀)+\n\n\[Cut off/u);
});
