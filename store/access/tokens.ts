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
  /** The token of the same person's that it stems from. It is the same sign-in, and so ends with that one's time. */
  madeWith?: string | null;
  fromAdminLink?: boolean;
}

const Expiry = Text.nullable();

const END = "least(t.expires_at, t.sign_in_ends_at)";

/** Returns when it stops working, if it does. */
export function insertToken(tx: Tx, token: TokenFields): Statement<string | null> {
  const maker = sql`from tokens where workspace_id = ${tx.workspaceId} and id = ${token.madeWith ?? null}`;
  const fullTime = sql`select now() + interval '1 hour' * company_sign_in_hours from workspaces join participants using (workspace_id)
    where workspace_id = ${tx.workspaceId} and id = ${token.participantId} and kind = 'person'`;
  return tx.one(
    Expiry,
    sql`insert into tokens as t (workspace_id, id, hash, participant_id, label, post_only_ids, expires_at, sign_in_ends_at,
        from_admin_link)
      values (${tx.workspaceId}, ${token.id}, ${token.hash}, ${token.participantId}, ${token.label},
        ${list(token.postOnlyIds ?? null)}, least(now() + interval '1 hour' * ${token.hours ?? null}, ${token.notAfter ?? null}),
        least((${fullTime}), (select sign_in_ends_at ${maker})),
        ${token.fromAdminLink ?? false} or exists (select ${maker} and from_admin_link))
      returning ${sql.raw(END)}`,
  );
}

export function readTokenEnd(tx: Tx, id: string | undefined): Statement<string | null> {
  return tx
    .first(
      Expiry,
      sql`select ${sql.raw(END)} from tokens t where workspace_id = ${tx.workspaceId} and id = ${id ?? null}`,
    )
    .map((end) => end ?? null);
}

/** Leaves people's sign-ins at most `hours`, or with null lifts that. One that has ended stays so. */
export function limitSignIns(tx: Tx, hours: number | null): Statement<unknown> {
  const end = hours === null ? sql`null` : sql`least(sign_in_ends_at, now() + interval '1 hour' * ${hours})`;
  return tx.run(sql`
    update tokens t set sign_in_ends_at = ${end} from participants p
    where t.workspace_id = ${tx.workspaceId} and t.revoked_at is null and coalesce(t.sign_in_ends_at > now(), true)
      and p.workspace_id = t.workspace_id and p.id = t.participant_id and p.kind = 'person'`);
}

/** A Slack link acts through a token that nobody holds, so it can last as long as its person keeps signing in. */
export function renewSlackTokens(tx: Tx, personId: string): Statement<unknown> {
  const own = sql`workspace_id = ${tx.workspaceId}`;
  return tx.run(sql`
    update tokens set sign_in_ends_at = (select now() + interval '1 hour' * company_sign_in_hours from workspaces where ${own})
    where ${own} and revoked_at is null and sign_in_ends_at is not null
      and id in (select token_id from slack_links where ${own} and participant_id = ${personId})`);
}

/**
 * The jobs that the token aliased `t` may still be running. Runs go on past a job's deadline, and a runner tidies up
 * after its end.
 */
const JOBS_RUN = sql.raw(`from jobs j where j.workspace_id = t.workspace_id and j.id = any(t.job_ids)
  and coalesce(j.ended_at + interval '10 minutes', j.ends_at + interval '1 day') > now()`);

export function noteJobRunWith(tx: Tx, tokenId: string | undefined, jobId: string): Statement<unknown> {
  return tx.run(sql`
    update tokens t set job_ids = array(select id ${JOBS_RUN} union select ${jobId})
    where workspace_id = ${tx.workspaceId} and id = ${tokenId ?? null}`);
}

export function listJobsRunWith(tx: Tx, tokenId: string | undefined): Statement<string[]> {
  return tx.all(
    Text,
    sql`select run.id from tokens t, lateral (select id ${JOBS_RUN}) run
      where t.workspace_id = ${tx.workspaceId} and t.id = ${tokenId ?? null}`,
  );
}

export function listTokenIdsFromAdminLink(tx: Tx, personId: string): Statement<string[]> {
  return tx.all(
    Text,
    sql`select id from tokens
      where workspace_id = ${tx.workspaceId} and participant_id = ${personId} and from_admin_link and revoked_at is null`,
  );
}

/** Whether the participant aliased `p` is an agent, or a person with a sign-in that has not run out. */
export const IS_SIGNED_IN = sql.raw(`(p.kind = 'agent' or exists (select from tokens t
  where t.workspace_id = p.workspace_id and t.participant_id = p.id and t.revoked_at is null and coalesce(${END} > now(), true)))`);

/** An admin sees every live token; anyone else their own and their agents'. */
export function listTokens(tx: Tx, reader: Actor, { cursor = 0, limit }: PageQuery): Statement<Page<TokenRecord>> {
  const query = sql`
    select t.position, json_build_object('id', t.id, 'participant', ${participantView("t.participant_id")},
      'label', t.label, 'current', t.id = ${reader.tokenId ?? ""}, 'createdAt', ${isoTime("t.created_at")},
      'lastUsedAt', ${isoTime("t.last_used_at")}, 'expiresAt', ${isoTime(END)},
      'postOnly', case when t.post_only_ids is not null then ${knownChannelNames(reader, "t.post_only_ids")} end) as item
    from tokens t join participants p on p.workspace_id = t.workspace_id and p.id = t.participant_id
    where t.workspace_id = ${tx.workspaceId} and t.revoked_at is null and (t.expires_at is null or t.expires_at > now())
      -- A webhook and a runner outlast their sign-in, so its token can still be found and revoked.
      and (coalesce(t.sign_in_ends_at > now(), true) or exists (select ${JOBS_RUN}) or exists (select from webhooks
        where workspace_id = t.workspace_id and participant_id = p.id and token_id = t.id and disabled_at is null))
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
