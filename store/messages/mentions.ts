import { sql } from "drizzle-orm";
import type { z } from "zod";
import { type Actor, Principal } from "../../domain/actor.js";
import { mergedReadAs, P_READS_C } from "../channels/readable.js";
import { Flag, type Statement, Text, type Tx } from "../database/queries.js";
import { nameOf } from "../members/views.js";

const Addressee = Principal.pick({ id: true, name: true, kind: true }).extend({
  owner: Text.nullable(),
  joined: Flag,
  /** It has not joined, but may read the channel and has an inbox that it reads. */
  outsider: Flag,
});
export type Addressee = z.infer<typeof Addressee>;

const addressees = mergedReadAs(
  Addressee,
  `"channelId" text, names text[], ids text[], "everyMember" boolean`,
  ({ visible }) => sql`select p.id, p.name, p.kind, ${nameOf("p.owner_id")} as owner,
      member.receive is not null or p.id = any(w.ids) as joined,
      member.receive is null and c.kind = 'public' and not p.hosted and ${P_READS_C} as outsider
    from participants p join channels c on c.workspace_id = p.workspace_id and c.id = w."channelId"
    left join memberships member on member.workspace_id = p.workspace_id and member.channel_id = c.id
      and member.participant_id = p.id and member.receive <> 'none'
    where p.workspace_id = current_workspace() and p.removed_at is null and (p.id = any(w.ids) or ${visible})
      and p.id = any(w.ids
        || array(select id from participants
          where workspace_id = current_workspace() and name = any(w.names) and removed_at is null)
        || array(select participant_id from memberships
          where w."everyMember" and workspace_id = current_workspace() and channel_id = w."channelId" and receive <> 'none'))
    order by p.position`,
);

/** Those with these names whom the sender may know of, and how they stand to the channel. `ids` count as being in it. */
export function findAddressees(
  tx: Tx,
  sender: Actor,
  channelId: string,
  wanted: { names: string[]; ids: string[]; everyMember: boolean },
): Statement<Addressee[]> {
  return addressees(tx, sender, { channelId, ...wanted });
}

export function wasMentionedIn(tx: Tx, participantId: string, threadId: string): Statement<boolean> {
  return tx.exists(sql`
    select from messages
    where workspace_id = ${tx.workspaceId} and thread_id = ${threadId} and ${participantId} = any(outsider_ids) limit 1`);
}
