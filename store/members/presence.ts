import { sql } from "drizzle-orm";
import { z } from "zod";
import { SKIP_LOCKED } from "../database/locks.js";
import { Flag, Int, inOrder, list, type Statement, Text, type Tx } from "../database/queries.js";

export const PRESENCE_RENEWAL_MS = 15_000;
const PRESENCE_LEASE = sql.raw("interval '40 seconds'");

export interface PresenceChange {
  online: { id: string; wakerIds?: string[] | null }[];
  offlineIds: string[];
  /** Tokens that hold, or just held, a connection. */
  tokenIds: string[];
}

/** Whether the participant aliased `p` has a connection that the author of the message `m` wakes. */
export const IS_WOKEN = sql.raw(`exists (
  select from presence where workspace_id = p.workspace_id and participant_id = p.id and until > now()
    and (waker_ids is null or (waker_ids || p.owner_id) && (
      select array[a.id, a.owner_id] from participants a where a.workspace_id = m.workspace_id and a.id = m.author_id)))`);

/** Records who is connected to this process. If the process dies, its rows lapse. */
export async function recordPresence(tx: Tx, processId: string, change: PresenceChange): Promise<void> {
  await inOrder(
    tx.run(sql`
      insert into presence (workspace_id, participant_id, process_id, waker_ids, until)
      select ${tx.workspaceId}, id, ${processId}, "wakerIds", now() + ${PRESENCE_LEASE}
      from jsonb_to_recordset(${JSON.stringify(change.online)}::jsonb) as online(id text, "wakerIds" text[])
      on conflict (workspace_id, participant_id, process_id) do update
        set until = excluded.until, waker_ids = excluded.waker_ids`),
    tx.run(sql`
      delete from presence
      where workspace_id = ${tx.workspaceId} and participant_id = any(${list(change.offlineIds)}) and process_id = ${processId}`),
    tx.run(sql`
      update tokens set last_used_at = now() where workspace_id = ${tx.workspaceId} and id = any(array(
        select id from tokens where workspace_id = ${tx.workspaceId} and id = any(${list(change.tokenIds)})
        ${SKIP_LOCKED}))`),
  );
}

const TokenCheck = z.object({ tokenId: Text, revoked: Flag, newestPendingId: Int });

/** One query for all of a workspace's connections, in case a notification was lost. */
export function checkConnected(tx: Tx, tokenIds: string[]): Statement<z.infer<typeof TokenCheck>[]> {
  return tx.all(
    TokenCheck,
    sql`select wanted as "tokenId", t.id is null as revoked,
        (select coalesce(max(id), 0) from inbox_entries
         where workspace_id = t.workspace_id and recipient_id = t.participant_id and acked_at is null) as "newestPendingId"
      from unnest(${list(tokenIds)}::text[]) wanted
      left join tokens t on t.workspace_id = ${tx.workspaceId} and t.id = wanted and t.revoked_at is null
        and (t.expires_at is null or t.expires_at > now())`,
  );
}
