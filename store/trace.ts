import { sql } from "drizzle-orm";
import type { Delivery, RecipientDelivery, Rung, RungRecord } from "../domain/schemas/delivery.js";
import type { Tx } from "./database.js";
import { accessMessage } from "./messages.js";
import { isoTime } from "./views.js";

interface EntryRecord {
  name: string;
  owner: string | null;
  createdAt: string;
  handedAt: string | null;
  confirmedAt: string | null;
  ownerToldAt: string | null;
  ackedAt: string | null;
  attempts: RungRecord[];
}

/** What each recipient's ladder has done so far. */
export async function traceDelivery(tx: Tx, messageId: string): Promise<Omit<Delivery, "traceUrl">> {
  await accessMessage(tx, messageId);
  const [unfinished, entries] = await Promise.all([
    tx.rows(sql`select from outbox where workspace_id = ${tx.workspaceId} and ladder_of = ${messageId}`),
    tx.rows<EntryRecord>(sql`
      select p.name, (select name from participants where workspace_id = p.workspace_id and id = p.owner_id) as owner,
        e.created_at as "createdAt", e.handed_at as "handedAt", e.confirmed_at as "confirmedAt",
        e.owner_told_at as "ownerToldAt", e.acked_at as "ackedAt",
        (select coalesce(json_agg(json_build_object('rung', 'webhook', 'at', ${isoTime("at")}, 'reached', reached,
            'outcome', outcome, 'attempt', attempt) order by attempt), '[]')
         from webhook_attempts where workspace_id = e.workspace_id and recipient_id = e.recipient_id and entry_id = e.id
        ) as attempts
      from inbox_entries e join participants p on p.workspace_id = e.workspace_id and p.id = e.recipient_id
      where e.workspace_id = ${tx.workspaceId} and e.item_id = ${messageId}
      order by p.name`),
  ]);
  return { recipients: entries.map(describe), state: unfinished.length > 0 ? "climbing" : "finished" };
}

function describe(entry: EntryRecord): RecipientDelivery {
  const { name, owner, handedAt, ackedAt, confirmedAt, ownerToldAt } = entry;
  const rungs: RungRecord[] = [
    { rung: "inbox", at: entry.createdAt, reached: true, outcome: "written" },
    ...entry.attempts,
  ];
  if (confirmedAt) rungs.push({ rung: "live", at: confirmedAt, reached: true, outcome: "confirmed" });
  if (ownerToldAt) rungs.push({ rung: "owner", at: ownerToldAt, reached: true, outcome: `told ${owner}` });
  rungs.sort((a, b) => a.at.localeCompare(b.at));

  // Telling the owner is the outcome only until the agent itself is reached.
  const direct = rungs.find(({ rung, reached }) => reached && (rung === "live" || rung === "webhook"));
  const reachedBy = (direct?.rung as Rung | undefined) ?? (ownerToldAt ? "owner" : null);
  return {
    name,
    display: owner ? `${owner}/${name}` : name,
    reachedBy,
    handedAt,
    ackedAt,
    attempts: entry.attempts.length,
    rungs,
  };
}
