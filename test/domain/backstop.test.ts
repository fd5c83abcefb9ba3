import { expect, test } from "vitest";
import { countsAfter, countsBefore } from "../../domain/backstop.js";
import { causeAmong } from "../../domain/cause.js";

const counted = { unattendedCount: 5, helpCount: 2, attendedBy: 10 };
const uncounted = { unattendedCount: null, helpCount: 0, attendedBy: 10 };
const quiet = { ownerLastWrote: 10, lastAddressedByPerson: 3, wasHanded: false };
const post = { isReply: false, mentionsAgent: false, inWantedTask: false, callsForHelp: false };

test.each([
  ["nothing new", counted, {}, counted],
  ["the owner's message", counted, { ownerLastWrote: 11 }, { unattendedCount: 0, helpCount: 0, attendedBy: 11 }],
  ["a person's call", counted, { lastAddressedByPerson: 12 }, { unattendedCount: 0, helpCount: 0, attendedBy: 12 }],
  ["a bot's owner's message", uncounted, { ownerLastWrote: 11 }, { ...uncounted, attendedBy: 11 }],
  ["being handed a message", uncounted, { wasHanded: true }, { ...uncounted, unattendedCount: 0 }],
])("the counts after %s", (_, stored, around, expected) =>
  expect(countsBefore(stored, { ...quiet, ...around })).toEqual(expected),
);

test.each([
  ["a post", {}, 6, null],
  ["a new thread that mentions an agent", { mentionsAgent: true }, 6, null],
  ["a reply that mentions an agent", { isReply: true, mentionsAgent: true }, 6, 1],
  ["a task", { act: "opens_task" }, 6, 1],
  ["a granted task", { act: "opens_granted_task" }, 5, null],
  ["a reply in a wanted task", { isReply: true, inWantedTask: true }, 5, null],
] as const)("%s moves a count of 5, and one that has not started", (_, sent, ...expected) =>
  expect([counted, uncounted].map((counts) => countsAfter(counts, { ...post, ...sent }).unattendedCount)).toEqual(
    expected,
  ),
);

const call = { addressed: true, position: 5, personFollowed: false };
const chatter = { addressed: false, position: 7, personFollowed: false };

test.each([
  ["the latest that it has seen", {}, chatter],
  ["a call, where it has not written lately", { secondsSinceOwnPost: 120 }, call],
  ["a call, where it has never written", { secondsSinceOwnPost: null }, call],
  ["nothing, once its owner has written", { ownerLastWrote: 8 }, undefined],
  ["nothing, once a person has followed the latest", { seen: [call, { ...chatter, personFollowed: true }] }, undefined],
])("an agent's cause is %s", (_, facts, expected) =>
  expect(causeAmong({ seen: [call, chatter], secondsSinceOwnPost: 30, ownerLastWrote: 0, ...facts })).toBe(expected),
);
