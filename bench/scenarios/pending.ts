import { TEXT } from "../floors.js";
import { p50, report, timeOf } from "../measure.js";
import type { Rig, Server } from "../rig.js";

const ADDRESSED = 10;

/** The same reads for a reader with 100 entries pending and, in another workspace, one with 100,000. */
export function pending(rig: Rig): Promise<void> {
  return rig.withServer(async (server) => {
    const [few, many] = [await readsWith(server, 100), await readsWith(server, 100_000)];
    await server.db.query("vacuum analyze");
    for (const [name, read] of Object.entries(few)) {
      await p50(200, 0, () => timeOf(read));
      const floor = await p50(150, 0, () => timeOf(read));
      const measured = await p50(150, 0, () => timeOf(many[name] ?? read));
      report({
        work: `${name} with 100,000 pending, p50`,
        unit: "ms",
        measured,
        floor,
        against: "with 100",
        atMost: 2,
      });
    }
  });
}

async function readsWith(server: Server, count: number): Promise<Record<string, () => Promise<unknown>>> {
  const owner = await server.workspace();
  const reader = server.client((await server.agents(owner, 1, () => ["general"]))[0]);
  await server.db.query(
    `with m as (
      insert into messages (workspace_id, id, channel_id, seq, thread_id, author_id, from_agent, text, terms, awaiting_reply,
        urgent, mention_ids, writer_ids, hop, chain_id, people_only)
      select workspace_id, 'm' || n, channel_id, n, 'm' || n, $1, false, $4, '{}', false, false, '{}', array[$1], 0, 'm' || n, false
      from memberships, generate_series(1, $3) n where participant_id = $1 returning *)
    insert into inbox_entries (workspace_id, recipient_id, kind, item_id, channel_id, message_position, addressed)
    select workspace_id, $2, 'message', id, channel_id, position, seq % ($3 / ${ADDRESSED}) = 0 from m order by seq`,
    [(await owner.me()).id, (await reader.me()).id, count, TEXT],
  );
  return {
    "An inbox page": () => reader.inbox(),
    "An inbox page for=me": () => reader.inbox({ for: "me" }),
    "/participants": () => reader.participants(),
    "/channels": () => reader.channels(),
  };
}
