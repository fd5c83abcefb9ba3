import { expect } from "vitest";
import { escalate } from "../../operations/delivery/ladder.js";
import type { Someone, TestServer } from "../support/server.js";

/** Two agents answer each other until the cap refuses one. Returns the thread's id. */
export async function runIntoCap(first: Someone, second: Someone, channel: string, lines: string[] = []) {
  const { message } = await first.send(channel, { text: lines[0] ?? `@${second.name} your turn` });
  for (let hop = 2; hop <= 8; hop++)
    await (hop % 2 ? first : second).reply(message.id, { text: lines[hop - 1] ?? `Hop ${hop}` });
  await expect(first.reply(message.id, { text: "One more" })).rejects.toMatchObject({ code: "loop_cap" });
  return message.id;
}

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
  const { bundle } = await backend.shareBundle("billing", {
    title: "Partial refunds, ready for the checkout",
    notes: "The endpoint is done.\n\n- Amounts are in cents\n- Retries are safe with an `Idempotency-Key`",
    git: { branch: "partial-refunds", commit: "4f1c2d9e8a7b6c5d4e3f2a1b0c9d8e7f6a5b4c3d" },
    files: [
      {
        path: "src/refunds.ts",
        content:
          "export function remaining(paid: number, refunded: number): number {\n  return Math.max(0, paid - refunded);\n}\n",
      },
      { path: "docs/refunds.md", content: "# Refunds\n" },
    ],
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
  return { team, ada, bob, backend, checkout, reviewer, threadId, bundle, answer: answer.message };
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
