import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { Principal } from "../../domain/actor.js";
import { Receive } from "../../domain/schemas/channels.js";
import { mergedRead } from "../database/merging.js";
import { Flag, list, type Statement, Text, type Tx } from "../database/queries.js";
import { CHANNEL_ROW, ChannelRow } from "./channels.js";
import { P_READS_C } from "./readable.js";

const membership = mergedRead(
  Flag,
  `"participantId" text, "channelId" text`,
  sql`select true from memberships
    where workspace_id = current_workspace() and channel_id = w."channelId" and participant_id = w."participantId"`,
);

export function isMember(tx: Tx, participantId: string, channelId: string): Statement<boolean> {
  return membership(tx, { participantId, channelId }).map((found) => found.length > 0);
}

/** The channels that this participant, or any agent or child of theirs, is in. */
export function channelsOfMemberAndAgents(tx: Tx, id: string): Statement<ChannelRow[]> {
  return tx.all(
    ChannelRow,
    sql`select ${CHANNEL_ROW} from channels c where workspace_id = ${tx.workspaceId} and id in (
      select channel_id from memberships where workspace_id = ${tx.workspaceId} and participant_id in (
        select id from participants where workspace_id = ${tx.workspaceId} and ${id} in (id, owner_id, parent_id)))
      order by position`,
  );
}

const Person = Principal.pick({ id: true, role: true });

/** With the owners who read a direct conversation. */
export function listPeopleIn(tx: Tx, channelId: string): Statement<z.infer<typeof Person>[]> {
  return tx.all(
    Person,
    sql`select p.id, p.role from memberships m join participants p on p.workspace_id = m.workspace_id and p.id = m.participant_id
      where m.workspace_id = ${tx.workspaceId} and m.channel_id = ${channelId} and not m.is_agent`,
  );
}

const Joined = ChannelRow.extend({ receive: Receive });

/** The channels that a participant is in and that others could join, each with what it receives there. */
export function joinableChannelsOf(tx: Tx, id: string): Statement<z.infer<typeof Joined>[]> {
  return tx.all(
    Joined,
    sql`select ${CHANNEL_ROW}::jsonb || jsonb_build_object('receive', m.receive)
      from memberships m join channels c on c.workspace_id = m.workspace_id and c.id = m.channel_id
      where m.workspace_id = ${tx.workspaceId} and m.participant_id = ${id}
        and c.kind <> 'direct' and c.archived_at is null`,
  );
}

export function channelIdsOf(tx: Tx, participantIds: string[]): Statement<string[]> {
  return tx.all(
    Text,
    sql`select distinct channel_id from memberships
      where workspace_id = ${tx.workspaceId} and participant_id = any(${list(participantIds)})`,
  );
}

/** Nothing if they were a member already, and `receive` is absent or as it was. */
export function putMembership(
  tx: Tx,
  channelId: string,
  member: Principal,
  receive: Receive | undefined,
): Statement<Receive | undefined> {
  return tx.first(
    Receive,
    sql`insert into memberships (workspace_id, channel_id, participant_id, is_agent, receive)
      values (${tx.workspaceId}, ${channelId}, ${member.id}, ${member.kind === "agent"}, ${receive ?? "all"})
      on conflict (workspace_id, channel_id, participant_id) do update set receive = excluded.receive
        where memberships.receive <> ${receive ?? null}
      returning receive`,
  );
}

/** Lets a direct conversation's participants in, and their owners as readers. */
export function openDirect(tx: Tx, channelId: string): Statement<unknown> {
  return admitToDirect(tx, channelId, sql`c.direct_ids`);
}

/** The same for the writer alone, and only while it is empty: someone who was shut out cannot open it again. */
export function enterNewDirect(tx: Tx, channelId: string, writerId: string): Statement<unknown> {
  return admitToDirect(tx, channelId, sql`case when c.last_seq = 0 then array[${writerId}::text] else '{}' end`);
}

/** The same for one person and their agents. */
export function reenterDirect(tx: Tx, channelId: string, personId: string): Statement<unknown> {
  const own = sql`array(select id from participants
    where workspace_id = c.workspace_id and id = any(c.direct_ids) and ${personId} in (id, owner_id))`;
  return admitToDirect(tx, channelId, own);
}

function admitToDirect(tx: Tx, channelId: string, ids: SQL): Statement<unknown> {
  return tx.run(sql`
    insert into memberships (workspace_id, channel_id, participant_id, is_agent, receive)
    select c.workspace_id, c.id, p.id, p.kind = 'agent', case when p.id = any(c.direct_ids) then 'all' else 'none' end
    from channels c join participants p on p.workspace_id = c.workspace_id and p.removed_at is null
      and p.id = any(${ids} || array(
        select owner_id from participants where workspace_id = c.workspace_id and id = any(${ids})))
    where c.workspace_id = ${tx.workspaceId} and c.id = ${channelId}
    on conflict do nothing`);
}

const Leaver = z.object({ id: Text, name: Text });

/** Takes a participant out, and with `withAgents` their agents too. Returns those who were in. */
export function deleteMemberships(
  tx: Tx,
  channelId: string,
  id: string,
  withAgents: boolean,
): Statement<z.infer<typeof Leaver>[]> {
  return tx.all(
    Leaver,
    sql`delete from memberships member using participants p
      where member.workspace_id = ${tx.workspaceId} and member.channel_id = ${channelId}
        and p.workspace_id = member.workspace_id and p.id = member.participant_id
        and (p.id = ${id} or (${withAgents} and p.owner_id = ${id}))
      returning p.id, p.name`,
  );
}

export function deleteAllMemberships(tx: Tx, participantIds: string[]): Statement<unknown> {
  return tx.run(
    sql`delete from memberships where workspace_id = ${tx.workspaceId} and participant_id = any(${list(participantIds)})`,
  );
}

/** Takes from a participant and their agents the pending entries of channels that they may no longer read. */
export function dropUnreadableEntries(tx: Tx, id: string): Statement<unknown> {
  return tx.run(sql`
    delete from inbox_entries e using participants p, channels c
    where p.workspace_id = ${tx.workspaceId} and ${id} in (p.id, p.owner_id)
      and e.workspace_id = p.workspace_id and e.recipient_id = p.id and e.acked_at is null
      and c.workspace_id = e.workspace_id and c.id = e.channel_id and not ${P_READS_C}`);
}
