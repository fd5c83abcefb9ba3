import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "../../domain/actor.js";
import type { Redacted } from "../../domain/ingest.js";
import { ROLES, type Role } from "../../domain/roles.js";
import { Invite } from "../../domain/schemas/access.js";
import type { Page, PageQuery } from "../../domain/schemas/common.js";
import { knownChannelNames } from "../channels/channels.js";
import type { Database } from "../database/database.js";
import { NEWEST, readPage } from "../database/paging.js";
import { isoTime, list, type Statement, Text, Texts, type Tx } from "../database/queries.js";
import { nameOf } from "../members/views.js";

// A code is an invite or, with a participant, a link that signs that person in.

const STATE = sql.raw(`case when i.used_at is not null then 'used' when i.revoked_at is not null then 'revoked'
  when i.expires_at <= now() then 'expired' else 'open' end`);

const CodeRow = z.object({
  id: Text,
  role: z.enum(ROLES),
  participantId: Text.nullable(),
  /** Null for the operator. */
  createdBy: Text.nullable(),
  /** The token that made it. */
  tokenId: Text.nullable(),
  email: Text.nullable(),
  channelIds: Texts,
  state: Invite.shape.state,
});
export type CodeRow = z.infer<typeof CodeRow>;

export interface CodeFields {
  role: Role;
  hours: number;
  participantId?: string;
  label?: Redacted;
  email?: string;
  channelIds?: string[];
}

/** Returns when it expires, which is no later than the token of its maker does. */
export function insertCode(
  tx: Tx,
  id: string,
  hash: string,
  maker: Actor | undefined,
  code: CodeFields,
): Statement<string> {
  return tx.one(
    Text,
    sql`insert into invites (workspace_id, id, hash, role, participant_id, label, email, channel_ids, created_by, token_id,
        expires_at)
      values (${tx.workspaceId}, ${id}, ${hash}, ${code.role}, ${code.participantId ?? null}, ${code.label ?? null},
        ${code.email ?? null}, ${list(code.channelIds ?? [])}, ${maker?.id ?? null}, ${maker?.tokenId ?? null},
        least(now() + interval '1 hour' * ${code.hours}, ${maker?.tokenExpiresAt ?? null}))
      returning expires_at`,
  );
}

const MaybeId = Text.nullable();

export function findWorkspaceOfCode(db: Database, hash: string): Statement<string | null> {
  return db.acrossWorkspaces.one(MaybeId, sql`select workspace_of_invite(${hash})`);
}

function selectCodes(tx: Tx, chosen: SQL): Statement<CodeRow[]> {
  return tx.all(
    CodeRow,
    sql`select id, role, participant_id as "participantId", created_by as "createdBy", channel_ids as "channelIds",
        token_id as "tokenId", email, ${STATE} as state
      from invites i where workspace_id = ${tx.workspaceId} and ${chosen}`,
  );
}

export function findCode(tx: Tx, by: { id: string } | { hash: string }): Statement<CodeRow | undefined> {
  return selectCodes(tx, "id" in by ? sql`id = ${by.id}` : sql`hash = ${by.hash}`).map(([code]) => code);
}

/** The open codes made by or for a person. */
export function openCodesOf(tx: Tx, personId: string): Statement<CodeRow[]> {
  return selectCodes(tx, sql`${personId} in (created_by, participant_id) and ${STATE} = 'open'`);
}

export function openCodesMadeWith(tx: Tx, tokenIds: string[]): Statement<CodeRow[]> {
  return selectCodes(tx, sql`token_id = any(${list(tokenIds)}) and ${STATE} = 'open'`);
}

export function markCodeUsed(tx: Tx, id: string): Statement<unknown> {
  return tx.run(sql`update invites set used_at = now() where workspace_id = ${tx.workspaceId} and id = ${id}`);
}

export function revokeCodes(tx: Tx, codes: { id: string }[]): Statement<unknown> {
  return tx.run(sql`
    update invites set revoked_at = coalesce(revoked_at, now())
    where workspace_id = ${tx.workspaceId} and id = any(${list(codes.map(({ id }) => id))})`);
}

export function listInvites(tx: Tx, reader: Actor, { cursor = NEWEST, limit }: PageQuery): Statement<Page<Invite>> {
  const query = sql`
    select i.position, json_build_object('id', i.id, 'role', i.role, 'state', ${STATE}, 'label', i.label, 'email', i.email,
      'channels', ${knownChannelNames(reader, "i.channel_ids")}, 'createdBy', ${nameOf("i.created_by")},
      'createdAt', ${isoTime("i.created_at")}, 'expiresAt', ${isoTime("i.expires_at")}) as item
    from invites i where i.workspace_id = ${tx.workspaceId} and i.participant_id is null and i.position < ${cursor}
    order by i.position desc limit ${limit + 1}`;
  return readPage(tx, Invite, limit, query);
}
