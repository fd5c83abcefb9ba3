import { expect, test } from "vitest";
import { useServer } from "../support/server.js";
import { check } from "./checker.js";
import { Traffic, WEBHOOK_CHANNEL } from "./traffic.js";

// The fault test's own senders, readers and checker, on a server whose data is damaged behind its back.

const MESSAGES = 12;
const server = useServer({
  env: { CONSTELLATION_WEBHOOK_ALLOW: "127.0.0.1/32" },
  ladderSchedule: { liveMs: 10, retriesMs: [10, 10] },
});

async function newRun() {
  const traffic = new Traffic({ urls: [server.url], operatorToken: server.operatorToken }, 1);
  await traffic.setUp();
  const sql = (text: string, ...values: unknown[]) => server.sql(text, [traffic.workspaceId, ...values]);
  return {
    traffic,
    sql,
    firstIn: (channel: string) => traffic.accepted.find((message) => message.channel === channel && message.seq === 1),
    async verdict() {
      await expect.poll(() => sql("select from outbox where workspace_id = $1")).toEqual([]);
      await traffic.drain();
      return check(traffic);
    },
  };
}

const OF_LISTER = `workspace_id = $1 and item_id = $2
  and recipient_id = (select id from participants where workspace_id = $1 and name = 'lister')`;

test("a deleted entry is reported as lost", async () => {
  const { traffic, sql, firstIn, verdict } = await newRun();
  await traffic.send(MESSAGES);
  const { messageId, text } = firstIn("general");
  await sql(`delete from inbox_entries where ${OF_LISTER}`, messageId);
  expect(await verdict()).toEqual([{ kind: "lost", recipient: "lister", text }]);
});

test("a retry is harmless, and a duplicate once its idempotency key is lost", async () => {
  const { traffic, sql, verdict } = await newRun();
  await traffic.send(MESSAGES);
  await traffic.sendNumber(0);
  expect(await verdict()).toEqual([]);

  await sql("delete from idempotency_keys where workspace_id = $1");
  await traffic.sendNumber(0);
  const violations = await verdict();
  expect(violations).toContainEqual({ kind: "duplicate", recipient: "lister", text: "message 0" });
  expect(violations.filter(({ kind, text }) => kind !== "duplicate" || text !== "message 0")).toEqual([]);
});

test("an entry moved to the end of an inbox is reported as reordered", async () => {
  const { traffic, sql, firstIn, verdict } = await newRun();
  await traffic.send(MESSAGES);
  const { messageId, text } = firstIn("general");
  await sql(`update inbox_entries set id = default where ${OF_LISTER}`, messageId);
  expect(await verdict()).toEqual([{ kind: "reordered", recipient: "lister", text }]);
});

test("an acknowledgement that is undone is reported", async () => {
  const { traffic, sql, firstIn, verdict } = await newRun();
  await traffic.send(MESSAGES);
  await verdict();
  const { messageId, text } = firstIn("general");
  await sql(`update inbox_entries set acked_at = null where ${OF_LISTER}`, messageId);
  expect(await verdict()).toEqual([{ kind: "came_back", recipient: "lister", text }]);
});

test("webhooks that are never sent are reported", async () => {
  const { traffic, sql, verdict } = await newRun();
  await sql(`delete from webhooks where workspace_id = $1
    and participant_id = (select id from participants where workspace_id = $1 and name = 'hook-a')`);
  await traffic.send(MESSAGES);
  const due = traffic.accepted.filter(({ channel }) => channel === WEBHOOK_CHANNEL);
  expect(due).not.toEqual([]);
  expect(await verdict()).toEqual(due.map(({ text }) => ({ kind: "webhook_missing", recipient: "hook-a", text })));
});
