import { sql } from "drizzle-orm";
import type { z } from "zod";
import { type Actor, Principal } from "../../domain/actor.js";
import { isVisible } from "../channels/readable.js";
import { Flag, list, type Statement, Text, type Tx } from "../database/queries.js";
import { IS_ONLINE, LAST_SEEN, nameOf } from "../members/views.js";

const Addressee = Principal.pick({ id: true, name: true, kind: true }).extend({
  owner: Text.nullable(),
  joined: Flag,
  online: Flag,
  lastSeenAt: Text.nullable(),
});
export type Addressee = z.infer<typeof Addressee>;

/** Those with these names whom the sender may know of, and how they stand to the channel. `ids` count as being in it. */
export function findAddressees(
  tx: Tx,
  sender: Actor,
  channelId: string,
  { names, ids }: { names: string[]; ids: string[] },
): Statement<Addressee[]> {
  return tx.all(
    Addressee,
    sql`select p.id, p.name, p.kind, ${IS_ONLINE} as online, ${LAST_SEEN} as "lastSeenAt", ${nameOf("p.owner_id")} as owner,
        p.id = any(${list(ids)}) or exists (select from memberships
          where workspace_id = p.workspace_id and channel_id = ${channelId} and participant_id = p.id and receive <> 'none'
        ) as joined
      from participants p
      where p.workspace_id = ${tx.workspaceId} and p.removed_at is null
        and ((p.name = any(${list(names)}) and ${isVisible(sender)}) or p.id = any(${list(ids)}))`,
  );
}
