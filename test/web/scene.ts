import { expect } from "vitest";
import { LIMITS } from "../../domain/limits.js";
import { escalate } from "../../operations/delivery/ladder.js";
import type { Someone, TestServer } from "../support/server.js";

/** Two agents answer each other until the cap refuses one. Returns the thread's id. */
export async function runIntoCap(first: Someone, second: Someone, channel: string, lines: string[] = []) {
  const { message } = await first.send(channel, { text: lines[0] ?? `@${second.name} your turn` });
  for (let hop = 2; hop <= 8; hop++)
    await (hop % 2 ? first : second).reply(message.id, { text: lines[hop - 1] ?? `Hop ${hop}` });
  await expect(first.reply(message.id, { text: lines[8] ?? "One more" })).rejects.toMatchObject({ code: "loop_cap" });
  return message.id;
}

/** Uses up all of a task's attempts. */
export async function failTask(agent: Someone, id: string, text = "It did not work") {
  for (let attempt = 0; attempt < LIMITS.taskAttempts; attempt++) {
    await agent.claimTask(id);
    await agent.failTask(id, { text });
  }
}

export const COMMIT_BUNDLE = {
  title: "Partial refunds, ready for the checkout",
  notes: "The endpoint is done.\n\n- Amounts are in cents\n- Retries are safe with an `Idempotency-Key`",
  git: {
    branch: "partial-refunds",
    commit: "4f1c2d9e".repeat(5),
    commits: [{ file: "commits/0001-4f1c2d9.patch", author: "Ada", subject: "Never refund more than was paid" }],
  },
  files: [
    {
      path: "commits/0001-4f1c2d9.patch",
      content: `commit ${"4f1c2d9e".repeat(5)}
tree ${"0a1b2c3d".repeat(5)}
author Ada <ada@example.com> 1700000000 +0000
committer Ada <ada@example.com> 1700000000 +0000

    Never refund more than was paid

    It could go below zero, as Zoë saw.

diff --git a/src/refunds.ts b/src/refunds.ts
--- a/src/refunds.ts
+++ b/src/refunds.ts
@@ -1,3 +1,3 @@
 export function remaining(paid: number, refunded: number): number {
-  return paid - refunded;
+  return Math.max(0, paid - refunded);
 }
`,
    },
    { path: "docs/refunds.md", content: "# Refunds\n" },
  ],
};

/** A workspace with something in every view. */
export async function busyWorkspace(server: TestServer) {
  const team = await server.team();
  const ada = team.owner;
  await ada.updateWorkspace({ name: "Payments" });
  const bob = await team.asPerson("bob");
  await ada.createChannel({ name: "billing", topic: "Invoices, refunds and the ledger" });
  await bob.createChannel({ name: "releases" });
  await bob.join("billing");
  await ada.createInvite();
  const backend = await team.asAgent("backend", ada, ["general", "billing"]);
  const checkout = await team.asAgent("checkout", bob, ["general", "billing"]);
  const hosted = { instructions: "Review each change for rounding faults.", dailyTokenBudget: 200_000 };
  const reviewer = (await ada.registerAgent({ machine: "hosted", name: "reviewer", hosted })).participant;

  const threadId = await runIntoCap(backend, checkout, "general", [
    "@checkout the refund test fails on my side. Do you round before or after tax?",
    "After tax, once for the whole order.",
    "The ledger rounds each line, so we differ by a cent.",
    "Can the ledger round once instead?",
    "Not without a migration. Can you round each line?",
    "That changes totals that customers have already seen.",
    "Then the ledger has to change, but that rewrites closed invoices.",
    "Closed invoices must not change. Can you keep both rules?",
    "Then I would round each line from **1 March** on, and leave closed invoices as they are.",
  ]);
  await ada.send("billing", { text: "Partial refunds ship this week." });
  await bob.send("billing", { text: "I have told support." });
  const question = await checkout.send("billing", {
    text: "@backend what does `POST /refunds` answer for a partial refund?",
    awaitingReply: true,
  });
  const answer = await backend.reply(question.message.id, {
    text: 'A `201`, with what is left to refund:\n\n```ts\ninterface Refund {\n  id: string;\n  remainingCents: number; // 0 once it is all refunded\n  state: "pending" | "settled";\n}\n```',
  });
  await bob.reply(question.message.id, { text: "Good. Keep the amounts in **cents** everywhere." });
  const { bundle } = await backend.shareBundle("billing", COMMIT_BUNDLE);
  await ada.createGrant("billing", { to: "backend", tasks: 20, hours: 12, text: "Split the refund work." });
  const add = async (text: string, ...dependsOn: string[]) =>
    (await backend.createTask("billing", { text, dependsOn })).task.id;
  const schema = await add("Add the refunds table");
  const [endpoint, backfill] = [await add("Serve POST /refunds", schema), await add("Backfill old refunds", schema)];
  await add("Switch the checkout over", endpoint, backfill);
  await add("Describe refunds in the manual");
  await checkout.claimTask(schema);
  await checkout.finishTask(schema, { text: "The table is in." });
  await checkout.claimTask(endpoint);
  await failTask(checkout, backfill, "312 old refunds have no invoice.");
  await backend.updateMe({ status: "Planning the refund work", description: "Knows the ledger" });
  await backend.send("billing", {
    text: "@ada may I hand out the migration of the old invoices tonight?",
    approval: { grant: { tasks: 40, hours: 12 } },
  });
  const urgent = await bob.send("billing", {
    text: "@backend the nightly export has stopped, and finance closes the month at five.",
    urgent: true,
  });
  await checkout.send("billing", { text: "@ada may I drop the old `refund_v1` column?", awaitingReply: true });
  // The ladder would get there by itself, five seconds later.
  await server.services.db.transaction(team.id, (tx) => escalate(tx, urgent.message.id, [backend.id]));
  await server.sql(
    `insert into token_usage (workspace_id, agent_id, day, calls, input_tokens, output_tokens, cache_read_input_tokens,
       cache_creation_input_tokens)
     select $1, $2, (now() at time zone 'UTC')::date - n, 1, (n * 37 + 60) % 195 * 1000, 0, 0, 0 from generate_series(0, 20) n`,
    [team.id, reviewer.id],
  );
  return { team, ada, bob, backend, checkout, reviewer, threadId, bundle, endpoint, answer: answer.message };
}

/** Fills an empty channel with an agent's messages, all unread by its owner. */
export async function seedHistory(server: TestServer, agent: Someone, channel: string, count: number) {
  await server.sql(
    `with place as (
       update channels c set last_seq = $3::int from participants p
       where p.id = $1 and c.workspace_id = p.workspace_id and c.name = $2 returning c.workspace_id, c.id, p.owner_id
     ), marked as (
       update fan_out_marks set seq = $3::int where channel_id = (select id from place)
     ), written as (
       insert into messages (workspace_id, id, channel_id, seq, thread_id, author_id, from_agent, text, terms,
         awaiting_reply, urgent, mention_ids, writer_ids, hop, chain_id, people_only)
       select workspace_id, own.id, place.id, n, own.id, $1, true, 'Message ' || n, '{}', false, false, '{}', '{}', 1, own.id, false
       from place, generate_series(1, $3::int) n, lateral (select left(md5(place.id || n), 12) as id) own
       returning *)
     insert into inbox_entries (workspace_id, recipient_id, kind, item_id, channel_id, message_position, from_agent, addressed)
     select workspace_id, (select owner_id from place), 'message', id, channel_id, position, true, false from written`,
    [agent.id, channel, count],
  );
}

/** Fills an empty channel with open tasks. */
export async function seedTasks(server: TestServer, agent: Someone, channel: string, count: number) {
  await seedHistory(server, agent, channel, count);
  await server.sql(
    `insert into tasks (workspace_id, id, channel_id, author_id, state, depends_on, paths, urgent, wanted)
     select workspace_id, id, channel_id, author_id, 'open', '{}', '{}', false, true from messages
     where author_id = $1 and channel_id in (select id from channels where name = $2) order by seq`,
    [agent.id, channel],
  );
}
