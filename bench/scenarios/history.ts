import { p50, report, timeOf } from "../measure.js";
import type { Rig, Server } from "../rig.js";

const PENDING = 100;
const OPEN_QUESTIONS = 10;

/** The same reads on a workspace of 10,000 messages and, in another database, one of 1,000,000. */
export async function history(rig: Rig): Promise<void> {
  const small = await rig.withServer((server) => timeReads(server, 10_000));
  const large = await rig.withServer((server) => timeReads(server, 1_000_000));
  for (const [read, floor] of Object.entries(small)) {
    report({
      work: `${read} at 1,000,000 messages, p50`,
      unit: "ms",
      measured: large[read] ?? Number.NaN,
      floor,
      against: "at 10,000",
      atMost: 2,
    });
  }
}

async function timeReads(server: Server, messages: number): Promise<Record<string, number>> {
  const owner = await server.workspace();
  const reader = server.client((await server.agents(owner, 1, () => ["general"]))[0]);
  await seed(server, (await owner.me()).id, (await reader.me()).id, messages);
  const time = (expected: number, read: () => Promise<{ items: unknown[] }>): Promise<number> =>
    p50(60, 0, () =>
      timeOf(async () => {
        const { length } = (await read()).items;
        if (length !== expected) throw new Error(`A read gave ${length} items, not ${expected}`);
      }),
    );
  return {
    "Inbox page": await time(50, () => reader.inbox()),
    "Open questions, a full page": await time(5, () => reader.questions({ limit: 5 })),
    "Open questions, to the end": await time(OPEN_QUESTIONS, () => reader.questions()),
    Thread: await time(4, () => reader.thread(`m${messages / 2}`)),
    "Channel page": await time(50, () => reader.history("general")),
    "Search for a rare word": await time(5, () => reader.search({ q: "zeppelin" })),
  };
}

/**
 * Threads of four messages, by the owner and the reader in turn. One thread in five opens with a question, answered in
 * all but the latest few. The reader has an entry for each of the owner's messages, acknowledged in all but the latest.
 */
async function seed({ db }: Server, ownerId: string, readerId: string, messages: number): Promise<void> {
  const client = await db.connect();
  try {
    // Seeding is not what is measured, so it skips the foreign key checks.
    await client.query("set session_replication_role = replica; set gin_pending_list_limit = '64MB'");
    const { rows } = await client.query("select pg_get_indexdef('messages_terms'::regclass) as definition");
    await client.query("drop index messages_terms");
    await client.query(
      `insert into messages (workspace_id, id, channel_id, seq, thread_id, author_id, from_agent, text, terms, awaiting_reply,
         urgent, mention_ids, writer_ids, hop, chain_id, people_only)
       select m.workspace_id, 'm' || n, m.channel_id, n, 'm' || first, case when by_reader then $2 else $1 end, by_reader,
         array_to_string(terms, ' '), terms, n % 20 = 1, false, '{}', array[$1, $2], by_reader::int, 'm' || (n - by_reader::int), false
       from memberships m, generate_series(1, $3) n, lateral (
         select n - (n - 1) % 4 as first, n % 2 = 0 and not (n > $3 - 20 * $4 and (n - 1) % 20 < 4) as by_reader,
           array['the', 'test', 'w' || n % 97, 'x' || n % 1009, 'y' || n % 10007, case when n % ($3 / 5) = 0 then 'zeppelin' else 'pass' end] as terms
       ) shape
       where m.participant_id = $1 order by n`,
      [ownerId, readerId, messages, OPEN_QUESTIONS],
    );
    await client.query(rows[0].definition);
    await client.query(
      `insert into inbox_entries (workspace_id, recipient_id, kind, item_id, channel_id, message_position, addressed, acked_at)
       select workspace_id, $1, 'message', id, channel_id, position, true, case when seq <= $2 then now() end
       from messages where not from_agent order by seq`,
      [readerId, messages - 2 * PENDING],
    );
    await client.query(
      `insert into question_shortlist (workspace_id, position, message_id, thread_id)
       select workspace_id, position, id, thread_id from messages where awaiting_reply and seq > $1`,
      [messages - 20 * OPEN_QUESTIONS],
    );
    await client.query("vacuum analyze");
    await client.query("checkpoint");
  } finally {
    client.release(true);
  }
}
