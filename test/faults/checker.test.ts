import fc from "fast-check";
import { expect, test } from "vitest";
import { type Accepted, check, type Read, type Recipient } from "./checker.js";

const sent = (seq: number, more = {}): Accepted => ({
  ...{ text: `text ${seq}`, messageId: `m${seq}`, sender: "ada", channel: "general", seq, at: seq },
  ...more,
});
const entry = (seq: number, more = {}) => ({ entryId: `e${seq}`, messageId: `m${seq}`, text: `text ${seq}`, ...more });
const read = (beganAt: number, entries: Read["entries"], complete = true): Read => ({ beganAt, entries, complete });

function findings(reads: Read[], more: Partial<Recipient> = {}, accepted = [sent(1), sent(2)]) {
  const recipients = [{ name: "bob", channels: ["general", "builds"], reads, ackedAt: new Map(), ...more }];
  return check({ accepted, recipients }).map(({ kind, text }) => `${kind}: ${text}`);
}

test("an entry that was not acknowledged may be read again", () => {
  expect(findings([read(10, [entry(1)], false), read(11, [entry(1), entry(2)])])).toEqual([]);
});

test("nobody is owed their own message, or one of another channel", () => {
  const accepted = [sent(1, { sender: "bob" }), sent(2, { channel: "alerts" })];
  expect(findings([read(10, [])], {}, accepted)).toEqual([]);
  expect(findings([read(10, [entry(1), entry(2)])], {}, accepted)).toEqual(["stray: text 1", "stray: text 2"]);
});

test("a message that is never read is lost, also for a recipient who read nothing", () => {
  expect(findings([read(10, [entry(2)])])).toEqual(["lost: text 1"]);
  expect(findings([])).toEqual(["lost: text 1", "lost: text 2"]);
});

test("a message is late only if a whole listing that began after its 201 lacks it", () => {
  const rest = read(20, [entry(2)]);
  expect(findings([read(10, [entry(1)]), rest])).toEqual(["late: text 2"]);
  expect(findings([read(1.5, [entry(1)]), rest])).toEqual([]);
  expect(findings([read(10, [entry(1)], false), rest])).toEqual([]);
});

test.each([
  ["a second entry", entry(2, { entryId: "e3" })],
  ["a second message with the same text", entry(3, { text: "text 2" })],
  ["one entry twice in a read", entry(2)],
])("%s is a duplicate", (_, copy) => {
  expect(findings([read(10, [entry(1), entry(2), copy])])).toEqual(["duplicate: text 2"]);
});

test("order holds within a channel and across reads", () => {
  const reads = [read(10, [entry(2)], false), read(11, [entry(1)])];
  expect(findings(reads)).toEqual(["reordered: text 1"]);
  expect(findings(reads, {}, [sent(1), sent(2, { channel: "builds" })])).toEqual([]);
  expect(findings([read(10, [entry(1), entry(2)])], {}, [sent(1), sent(2, { seq: 1 })])).toEqual(["reordered: text 2"]);
});

test("an entry came back only if the read began after its acknowledgement was answered", () => {
  const reads = [read(10, [entry(1), entry(2)]), read(20, [entry(1)])];
  expect(findings(reads, { ackedAt: new Map([["e1", 15]]) })).toEqual(["came_back: text 1"]);
  expect(findings(reads, { ackedAt: new Map([["e1", 25]]) })).toEqual([]);
});

test("each due webhook has to arrive", () => {
  const reads = [read(10, [entry(1), entry(2)])];
  expect(findings(reads, { webhooks: new Set(["m1"]) })).toEqual(["webhook_missing: text 2"]);
  expect(findings(reads, { webhooks: new Set(["m1", "m2"]) })).toEqual([]);
});

test("an inbox passes if and only if it is exactly what was sent", () => {
  const whole = [1, 2, 3];
  const accepted = whole.map((seq) => sent(seq));
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 4 }), { maxLength: 4 }), (inbox) => {
      const entries = inbox.map((seq, place) => entry(seq, { entryId: `e${place}` }));
      expect(findings([read(10, entries)], {}, accepted).length === 0).toBe(inbox.join() === whole.join());
    }),
    { seed: 4, numRuns: 1000, examples: [[whole]] },
  );
});
