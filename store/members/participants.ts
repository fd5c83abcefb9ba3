import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { type Actor, type Caller, Principal } from "../../domain/actor.js";
import type { Redacted } from "../../domain/ingest.js";
import type { Role } from "../../domain/roles.js";
import type { Page, PageQuery } from "../../domain/schemas/common.js";
import { Member, Participant } from "../../domain/schemas/participants.js";
import { GUEST_ID, isVisible, readableChannelIds } from "../channels/readable.js";
import { forUpdate, noteUpdate } from "../database/locks.js";
import { mergedRead } from "../database/merging.js";
import { readPage } from "../database/paging.js";
import { Flag, fixed, isoTime, type Statement, Text, Texts, type Tx, when } from "../database/queries.js";
import { COUNTED } from "../inbox/views.js";
import { TITLE } from "../tasks/views.js";
import { IS_ONLINE, LAST_SEEN, nameOf, participantView } from "./views.js";

/** The columns of a `Principal`, for the participant aliased `p`. */
export const PRINCIPAL = fixed`p.id, p.kind, p.name, p.role, p.owner_id as "ownerId", p.person_id as "personId",
  ${GUEST_ID} as "guestId", p.hosted, p.paused, p.job_id as "jobId"`;

const CallerStatus = Principal.extend({
  removed: Flag,
  removedBy: Text.nullable(),
  revoked: Flag,
  displacedBy: Text.nullable(),
  expired: Flag,
  signInEnded: Flag,
  fromAdminLink: Flag,
  tokenExpiresAt: Text.nullable(),
  postOnlyIds: Texts.nullable(),
});
export type CallerStatus = z.infer<typeof CallerStatus>;

const standing = mergedRead(
  CallerStatus,
  `id text, "tokenId" text`,
  fixed`select ${PRINCIPAL}, p.removed_at is not null as removed, ${nameOf("p.removed_by")} as "removedBy",
      t.revoked_at is not null as revoked, ${nameOf("t.displaced_by")} as "displacedBy",
      coalesce(t.sign_in_ends_at <= now(), false) as "signInEnded", coalesce(t.from_admin_link, false) as "fromAdminLink",
      coalesce(t.expires_at <= now(), false) as expired, t.expires_at as "tokenExpiresAt", t.post_only_ids as "postOnlyIds"
    from participants p left join tokens t on t.workspace_id = p.workspace_id and t.id = w."tokenId"
    where p.workspace_id = current_workspace() and p.id = w.id`,
);

/** The caller and its token as they are now. */
export function readCallerStatus(tx: Tx, { id, tokenId }: Caller): Statement<CallerStatus | undefined> {
  return standing(tx, { id, tokenId }).map(([status]) => status);
}

const present = (tx: Tx): SQL =>
  sql`from participants p where p.workspace_id = ${tx.workspaceId} and p.removed_at is null`;

/** The id wins, so that nobody can catch what is meant for another by taking their id as a name. */
export function findParticipant(
  tx: Tx,
  seeker: Actor | "server",
  nameOrId: string,
  owner?: string,
): Statement<Principal | undefined> {
  return tx.first(
    Principal,
    sql`select ${PRINCIPAL} ${present(tx)} and ${nameOrId} in (p.id, p.name)
      ${when(owner !== undefined, sql`and ${nameOf("p.owner_id")} = ${owner}`)}
      ${seeker === "server" ? sql`` : sql`and ${isVisible(seeker)}`}
      order by p.id = ${nameOrId} desc limit 1`,
  );
}

export function findAgentOn(tx: Tx, ownerId: string, machine: string): Statement<Principal | undefined> {
  return tx.first(
    Principal,
    sql`select ${PRINCIPAL} ${present(tx)} and owner_id = ${ownerId} and machine = ${machine}`,
  );
}

export function findPerson(tx: Tx, personId: string): Statement<Principal | undefined> {
  return tx.first(Principal, sql`select ${PRINCIPAL} ${present(tx)} and person_id = ${personId}`);
}

/** The longest-standing first. */
export function listOwners(tx: Tx): Statement<Principal[]> {
  return tx.all(Principal, sql`select ${PRINCIPAL} ${present(tx)} and role = 'owner' order by position`);
}

export function namesKnownTo(tx: Tx, seeker: Actor | "server"): Statement<string[]> {
  return tx.all(Text, sql`select name ${present(tx)} ${seeker === "server" ? sql`` : sql`and ${isVisible(seeker)}`}`);
}

const Known = z.object({ name: Text, owner: Text.nullable() });

export function listKnown(tx: Tx, seeker: Actor): Statement<z.infer<typeof Known>[]> {
  return tx.all(Known, sql`select name, ${nameOf("p.owner_id")} as owner ${present(tx)} and ${isVisible(seeker)}`);
}

export function isNameTaken(tx: Tx, name: string): Statement<boolean> {
  return tx.exists(sql`select ${present(tx)} and name = ${name}`);
}

export type ParticipantFields = { id: string; name: Redacted } & (
  | { kind: "person"; role: Role; personId: string }
  | { kind: "agent"; ownerId: string; machine: Redacted; hosted: boolean; parent?: Principal; jobId?: string }
);

export function insertParticipant(tx: Tx, fields: ParticipantFields): Statement<Principal> {
  const row = {
    role: null,
    personId: null,
    ownerId: null,
    machine: null,
    hosted: false,
    parent: undefined,
    jobId: null,
    ...fields,
  };
  const paused = row.parent?.paused ?? false;
  return tx
    .one(
      Principal,
      sql`with p as (
        insert into participants (workspace_id, id, kind, name, role, person_id, owner_id, machine, hosted,
          parent_id, paused, paused_with_parent, job_id)
        values (${tx.workspaceId}, ${row.id}, ${row.kind}, ${row.name}, ${row.role}, ${row.personId}, ${row.ownerId},
          ${row.machine}, ${row.hosted}, ${row.parent?.id ?? null}, ${paused}, ${paused}, ${row.jobId})
        returning *)
      select ${PRINCIPAL} from p`,
    )
    .map((added) => (added.role === "guest" ? { ...added, guestId: added.id } : added));
}

export function changeParticipant(
  tx: Tx,
  id: string,
  { name, role, paused }: { name?: Redacted; role?: Role; paused?: boolean },
): Statement<unknown> {
  noteUpdate(tx, "participant", [id]);
  return tx.run(sql`
    update participants set name = coalesce(${name ?? null}, name), role = coalesce(${role ?? null}, role),
      paused = coalesce(${paused ?? null}, paused), paused_with_parent = paused_with_parent and ${paused === undefined}
    where workspace_id = ${tx.workspaceId} and id = ${id}`);
}

/** Passes a pause, or its end, on to an agent's children, and returns those it changed. One paused by itself stays so. */
export function pauseChildren(tx: Tx, parentId: string, paused: boolean): Statement<Principal[]> {
  noteUpdate(tx, "participant", [`agents of ${parentId}`]);
  return tx.all(
    Principal,
    sql`update participants p set paused = ${paused}, paused_with_parent = ${paused}
      where workspace_id = ${tx.workspaceId} and parent_id = ${parentId} and removed_at is null
        and ${paused ? sql`not paused` : sql`paused_with_parent`}
      returning ${PRINCIPAL}`,
  );
}

export function findParent(tx: Tx, id: string): Statement<Principal | undefined> {
  return tx.first(
    Principal,
    sql`select ${PRINCIPAL} ${present(tx)}
      and id = (select parent_id from participants where workspace_id = ${tx.workspaceId} and id = ${id})`,
  );
}

/** Locks a participant and their agents or children. */
export function lockMemberAndAgents(tx: Tx, id: string): Statement<unknown> {
  return tx.run(sql`
    select from participants where workspace_id = ${tx.workspaceId} and ${id} in (id, owner_id, parent_id)
    ${forUpdate(tx, "participant", [id, `agents of ${id}`])}`);
}

/** Marks a participant and their agents or children as removed, and returns them. */
export function markRemoved(tx: Tx, id: string, byId: string): Statement<Principal[]> {
  noteUpdate(tx, "participant", [id, `agents of ${id}`]);
  return tx.all(
    Principal,
    sql`update participants p set removed_at = now(), removed_by = ${byId}
      where workspace_id = ${tx.workspaceId} and ${id} in (id, owner_id, parent_id) and removed_at is null
      returning ${PRINCIPAL}`,
  );
}

/** What is absent stays, and what is empty is cleared. */
export function setProfile(
  tx: Tx,
  id: string,
  { status, description }: { status?: Redacted; description?: Redacted },
): Statement<unknown> {
  noteUpdate(tx, "participant", [id]);
  return tx.run(sql`
    update participants set status = nullif(coalesce(${status ?? null}, status), ''),
      description = nullif(coalesce(${description ?? null}, description), '')
    where workspace_id = ${tx.workspaceId} and id = ${id}`);
}

const PROFILE = fixed`${participantView("p.id")}::jsonb
  || jsonb_strip_nulls(jsonb_build_object('status', p.status, 'description', p.description))`;

export function readParticipant(tx: Tx, id: string): Statement<Participant> {
  return tx.one(
    Participant,
    sql`select ${PROFILE} from participants p where p.workspace_id = ${tx.workspaceId} and p.id = ${id}`,
  );
}

/** `pending` counts only what the reader may read, or it would tell of private channels. */
export function listMembers(
  tx: Tx,
  reader: Actor,
  { cursor = 0, limit }: PageQuery,
  channelId?: string,
): Statement<Page<Member>> {
  const inChannel = sql`and exists (select from memberships
    where workspace_id = p.workspace_id and channel_id = ${channelId} and participant_id = p.id and receive <> 'none')`;
  const query = sql`
    select p.position, ${PROFILE} || jsonb_build_object('tasks', array(
      select json_build_object('id', t.id, 'title', ${TITLE}) from tasks t
      where t.workspace_id = p.workspace_id and t.holder_id = p.id and t.state = 'claimed' and t.lease_ends_at > now()
        and t.channel_id = any(${readableChannelIds(reader)})
      order by t.position limit 10)) || (
      select jsonb_build_object('online', ${IS_ONLINE}, 'lastSeenAt', ${LAST_SEEN}, 'pending', count(*),
        'oldestPendingAt', ${isoTime("min(created_at)")})
      from (
        select created_at from inbox_entries e where workspace_id = p.workspace_id and recipient_id = p.id and acked_at is null
          and (channel_id is null or channel_id = any(${readableChannelIds(reader)})) ${COUNTED}) e) as item
    ${present(tx)} and p.position > ${cursor} and ${isVisible(reader)} ${when(channelId, inChannel)}
    order by p.position limit ${limit + 1}`;
  return readPage(tx, Member, limit, query);
}

export function listAgentIdsOf(tx: Tx, ownerId: string): Statement<string[]> {
  return tx.all(
    Text,
    sql`select id from participants where workspace_id = ${tx.workspaceId} and owner_id = ${ownerId}`,
  );
}
