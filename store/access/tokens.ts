import { sql } from "drizzle-orm";
import { z } from "zod";
import { type Actor, isAdmin, Principal } from "../../domain/actor.js";
import type { Redacted } from "../../domain/ingest.js";
import { TokenRecord } from "../../domain/schemas/access.js";
import type { Page, PageQuery } from "../../domain/schemas/common.js";
import { knownChannelNames } from "../channels/channels.js";
import type { Database } from "../database/database.js";
import { readPage } from "../database/paging.js";
import { Flag, isoTime, list, type Statement, Text, type Tx } from "../database/queries.js";
import { PRINCIPAL } from "../members/participants.js";
import { participantView } from "../members/views.js";

const Holder = z.object({ workspaceId: Text, id: Text, tokenId: Text, live: Flag }).nullable();

/** Whose token this is, also if it has ended. Notes that a live one was used. */
export function findHolder(db: Database, hash: string): Statement<z.infer<typeof Holder>> {
  return db.acrossWorkspaces.one(Holder, sql`select authenticate(${hash})`);
}

export interface TokenFields {
  id: string;
  hash: string;
  participantId: string;
  label: Redacted;
  postOnlyIds?: string[];
  hours?: number;
  notAfter?: string | null;
}

const Expiry = Text.nullable();

/** Returns when it expires, if it does. */
export function insertToken(tx: Tx, token: TokenFields): Statement<string | null> {
  return tx.one(
    Expiry,
    sql`insert into tokens (workspace_id, id, hash, participant_id, label, post_only_ids, expires_at)
      values (${tx.workspaceId}, ${token.id}, ${token.hash}, ${token.participantId}, ${token.label},
        ${list(token.postOnlyIds ?? null)}, least(now() + interval '1 hour' * ${token.hours ?? null}, ${token.notAfter ?? null}))
      returning expires_at`,
  );
}

/** An admin sees every live token; anyone else their own and their agents'. */
export function listTokens(tx: Tx, reader: Actor, { cursor = 0, limit }: PageQuery): Statement<Page<TokenRecord>> {
  const query = sql`
    select t.position, json_build_object('id', t.id, 'participant', ${participantView("t.participant_id")},
      'label', t.label, 'current', t.id = ${reader.tokenId ?? ""}, 'createdAt', ${isoTime("t.created_at")},
      'lastUsedAt', ${isoTime("t.last_used_at")}, 'expiresAt', ${isoTime("t.expires_at")},
      'postOnly', case when t.post_only_ids is not null then ${knownChannelNames(reader, "t.post_only_ids")} end) as item
    from tokens t join participants p on p.workspace_id = t.workspace_id and p.id = t.participant_id
    where t.workspace_id = ${tx.workspaceId} and t.revoked_at is null and (t.expires_at is null or t.expires_at > now())
      and t.position > ${cursor} and (${isAdmin(reader)} or ${reader.id} in (p.id, p.owner_id))
    order by t.position limit ${limit + 1}`;
  return readPage(tx, TokenRecord, limit, query);
}

export function findTokenHolder(tx: Tx, tokenId: string): Statement<Principal | undefined> {
  return tx.first(
    Principal,
    sql`select ${PRINCIPAL} from tokens t join participants p on p.workspace_id = t.workspace_id and p.id = t.participant_id
      where t.workspace_id = ${tx.workspaceId} and t.id = ${tokenId} and t.revoked_at is null`,
  );
}

/** Those not yet revoked: of these participants, or of everyone. */
export function listTokenIds(tx: Tx, participantIds?: string[]): Statement<string[]> {
  return tx.all(
    Text,
    sql`select id from tokens where workspace_id = ${tx.workspaceId} and revoked_at is null
      ${participantIds ? sql`and participant_id = any(${list(participantIds)})` : sql``}`,
  );
}

export function markRevoked(tx: Tx, ids: string[], displacedBy?: string): Statement<unknown> {
  return tx.run(sql`
    update tokens set revoked_at = now(), displaced_by = ${displacedBy ?? null}
    where workspace_id = ${tx.workspaceId} and id = any(${list(ids)}) and revoked_at is null`);
}

const Expired = z.object({ workspaceId: Text, id: Text });

/** Tokens past their time that have not been revoked yet. */
export function listExpiredTokens(db: Database): Statement<z.infer<typeof Expired>[]> {
  return db.acrossWorkspaces.all(Expired, sql`select workspace_id as "workspaceId", id from expired_tokens()`);
}
