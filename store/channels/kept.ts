import { sql } from "drizzle-orm";
import { list, type Statement, type Tx } from "../database/queries.js";
import { CHANNEL_ROW, ChannelRow } from "./channels.js";

// A channel is kept for a person who was taken out of it with nobody left to add them. That opens nothing by itself.
// The changes expect the channels' locks.

/** A direct conversation is archived too, so that its participants can start anew. */
export function keepFor(tx: Tx, personId: string, channelIds: string[]): Statement<unknown> {
  return tx.run(sql`
    update channels set kept_for = kept_for || ${personId}::text,
      archived_at = coalesce(archived_at, case when kind = 'direct' then now() end)
    where workspace_id = ${tx.workspaceId} and id = any(${list(channelIds)})`);
}

export function listKeptFor(tx: Tx, personId: string): Statement<ChannelRow[]> {
  return tx.all(
    ChannelRow,
    sql`select ${CHANNEL_ROW} from channels c where workspace_id = ${tx.workspaceId} and ${personId} = any(kept_for)`,
  );
}

/** For a person who is in it again. A direct conversation goes on, unless its participants have started a newer one. */
export function stopKeepingFor(tx: Tx, personId: string, channelId: string): Statement<unknown> {
  return tx.run(sql`
    update channels c set kept_for = array_remove(kept_for, ${personId}),
      archived_at = case when kind <> 'direct' or exists (select from channels
        where workspace_id = c.workspace_id and direct_ids = c.direct_ids and position > c.position) then archived_at end
    where workspace_id = ${tx.workspaceId} and id = ${channelId} and ${personId} = any(kept_for)`);
}
