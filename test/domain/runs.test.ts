import { expect, test } from "vitest";
import { redact } from "../../domain/redaction/index.js";
import { RUN_LOG } from "../../domain/runs/limits.js";
import { takeFromLog } from "../../domain/runs/log-pieces.js";
import { logText } from "../../domain/runs/log-text.js";
import { describeSpending, shareOf, spendingOf } from "../../domain/runs/spending.js";
import { githubToken, pemBlock, randomStrings, sampleSecrets } from "../support/secrets.js";

/** What is stored of a log that arrives in these chunks, each offered as soon as it is there. */
function stored(chunks: string[]) {
  let [log, unsent] = ["", ""];
  for (const [index, chunk] of chunks.entries()) {
    unsent += chunk;
    const before = log.slice(-RUN_LOG.contextLength);
    const taken = takeFromLog({ before, text: unsent, lookahead: 0, isLast: index === chunks.length - 1 });
    log += taken.text;
    unsent = unsent.slice(taken.end);
  }
  return log;
}

const inChunks = (text: string, size: number) => text.match(new RegExp(`[^]{1,${size}}`, "gu"));

test("wherever a log is cut into chunks, it is stored as it would be whole", () => {
  for (let seed = 1; seed <= 12; seed++) {
    const secrets = sampleSecrets(seed);
    const text = secrets.map((sample, index) => `step ${index} é🙂\n${sample.text}\n\n`).join("");
    const log = stored(inChunks(text, 3 + randomStrings(seed).bytes(1)[0]));
    expect(log).toBe(redact(text).text);
    for (const { secret } of secrets) expect(log).not.toContain(secret);
  }
});

test("a private key that comes line by line, behind a prefix or without its ends, is not stored", () => {
  const { lines, body } = pemBlock();
  for (const printed of [lines, lines.map((line) => `12:00:01 INFO ${line}`), lines.slice(0, -1)]) {
    const log = stored([...printed.map((line) => `${line}\n`), "and on it goes\n"]);
    for (const line of body) expect(log).not.toContain(line);
    expect(log).toContain("and on it goes");
  }
});

test("a line without end moves on, and is cut inside no credential or character", () => {
  const tokens = Array.from({ length: 2000 }, (_, seed) => githubToken(seed));
  const text = tokens.join(" 🙂 ");
  expect(takeFromLog({ before: "", text, lookahead: 0, isLast: false }).end).toBeGreaterThan(text.length / 2);
  for (const size of [20_001, 20_017, 33_333]) expect(stored(inChunks(text, size))).toBe(redact(text).text);
});

test("what comes just after a piece can show a credential in it", () => {
  const secret = randomStrings().base64(18);
  const [data, kind] = [`apiVersion: v1\ndata:\n  db: ${secret}\n`, "kind: Secret\nmetadata:\n  name: db\n"];
  const taken = takeFromLog({ before: "", text: data + kind, lookahead: kind.length, isLast: false });
  expect([taken.end, taken.text.includes(secret)]).toEqual([data.length, false]);
});

test("after a gap, what may be the rest of a credential is left out", () => {
  const token = githubToken();
  const text = `${token.slice(10)}\n${"a line\n".repeat(3000)}`;
  const taken = takeFromLog({ before: null, text, lookahead: 0, isLast: false });
  expect(taken).toMatchObject({ end: text.length, text: text.slice(taken.skipped) });
  expect(taken.text).toMatch(/^a line\n/);
});

test("a long log keeps its start and its end, in whole characters, and says how much is left out", () => {
  const text = "€".repeat(100_000);
  const pieces = [0, 1, 2, 3, 4].map((index) => ({ startsAt: index * 300_000, text }));
  const kept = "€".repeat(Math.floor(RUN_LOG.keptBytes / 3));
  expect(logText(pieces, 1_500_000)).toBe(`${kept}\n[${1_500_000 - 2 ** 20} bytes left out]\n${kept}`);
  expect(logText(pieces.slice(0, 3), 900_000)).toBe(text.repeat(3));
  expect(logText(pieces, 1_500_000, 1_200_000)).toBe(text);
});

test("cost that was not reported never reads as 0", () => {
  const run = (costUsd, inputTokens = null) => ({ costUsd, inputTokens, outputTokens: null });
  const words = (...runs) => describeSpending(spendingOf(runs));
  expect(words(run(null))).toBe("cost not reported");
  expect(words(run(null, 12_345))).toBe("12,345 tokens, cost not reported");
  expect(words(run(1.2), run(null), run(null))).toBe("$1.20 (cost not reported for 2 more runs)");
  expect([words(run(0)), words(run(0.001))]).toEqual(["$0.00", "under $0.01"]);
});

test("the shares of runs under way never add up to more than is left", () => {
  for (let seed = 1; seed <= 200; seed++) {
    const [cents, workers] = randomStrings(seed).bytes(2);
    const [leftUsd, seats] = [(cents * 7 + 1) / 100, (workers % 8) + 1];
    let sharedOutUsd = 0;
    for (let started = 0; started < seats + 2; started++) {
      const share = shareOf({ leftUsd, sharedOutUsd, seats: seats - started });
      if (typeof share === "number") sharedOutUsd += share;
    }
    expect(sharedOutUsd).toBeLessThanOrEqual(leftUsd + 1e-9);
    expect(sharedOutUsd).toBeGreaterThan(leftUsd - 0.021);
  }
  expect(shareOf({ leftUsd: 0, sharedOutUsd: 0, seats: 1 })).toBe("spent");
});
