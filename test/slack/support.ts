import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { allPages } from "../../client/index.js";
import type { Someone } from "../support/server.js";
import { labelsOf, type MockSlack, shown, startSlack } from "../support/slack.js";

/** Sweeps are an hour apart, so whatever arrives was brought by an event. */
export const QUICK = { restMs: 20, retryMs: 50, inFlightMs: 300, sweepMs: 3_600_000, catchUpMs: 3_600_000 };

export type Account = ReturnType<MockSlack["account"]>;

/** Slack for all tests of the file. A test fails if the bridge breaks one of its rules. */
export function useSlack(): MockSlack {
  const slack = {} as MockSlack;
  beforeAll(async () => void Object.assign(slack, await startSlack()));
  afterEach(() => expect(slack.faults.splice(0)).toEqual([]));
  afterAll(() => slack.close());
  return slack;
}

export async function linked(slack: MockSlack, person: Someone, privateText = false): Promise<Account> {
  await expect.poll(slack.connections).toBeGreaterThan(0);
  const account = slack.account();
  account.write((await person.createSlackCode({ privateText })).code);
  await expect.poll(account.notes).toEqual([expect.stringContaining(`linked as ${person.name}`)]);
  return account;
}

/** The card that says this, once it has come. It changes when the card is updated. */
export async function cardWith(account: Account, words: string) {
  const find = () => account.cards().findLast((card) => shown(card).includes(words));
  await expect.poll(() => account.cards().map(shown)).toContainEqual(expect.stringContaining(words));
  return find();
}

export async function settled(card, words: string) {
  await expect.poll(() => shown(card)).toContain(words);
  expect(labelsOf(card)).toEqual([]);
}

export async function fromSlack(reader: Someone, threadId: string) {
  return (await allPages((page) => reader.thread(threadId, page))).filter(({ via }) => via === "slack");
}

export const textsFromSlack = async (reader: Someone, threadId: string) =>
  (await fromSlack(reader, threadId)).map(({ text }) => text);
