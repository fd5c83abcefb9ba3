import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "../../domain/actor.js";
import { Link, type LinkRef, type SlackAccount } from "../../domain/slack/records.js";
import type { Database } from "../database/database.js";
import { Flag, fixed, isoTime, type Statement, Text, type Tx } from "../database/queries.js";
import { nameOf } from "../members/views.js";

const IS_LIVE = sql.raw("(t.revoked_at is null and coalesce(t.expires_at > now(), true))");
const IS_SIGNED_OUT = sql.raw("coalesce(t.sign_in_ends_at <= now(), false)");

const LINK = fixed`json_build_object('workspaceId', l.workspace_id, 'id', l.id, 'personId', l.participant_id,
  'workspace', (select name from workspaces where workspace_id = l.workspace_id), 'person', ${nameOf("l.participant_id")},
  'tokenId', l.token_id, 'slackUser', l.slack_user, 'slackChannel', l.slack_channel, 'origin', l.origin,
  'privateText', l.private_text, 'linkedAt', ${isoTime("l.linked_at")}, 'expiresAt', ${isoTime("t.expires_at")},
  'isLive', ${IS_LIVE}, 'isSignedOut', ${IS_SIGNED_OUT})`;

function selectLinks(tx: Tx, which: SQL): SQL {
  return sql`select ${LINK} from slack_links l join tokens t on t.workspace_id = l.workspace_id and t.id = l.token_id
    where l.workspace_id = ${tx.workspaceId} and ${which}`;
}

export function findLink(tx: Tx, id: string): Statement<Link | undefined> {
  return tx.first(Link, selectLinks(tx, sql`l.id = ${id}`));
}

/** Those of this person, or of this Slack account. */
export function listLiveLinks(tx: Tx, personId: string, slackUser?: string): Statement<Link[]> {
  const whose = sql`(l.participant_id = ${personId} or l.slack_user = ${slackUser ?? null})`;
  return tx.all(Link, selectLinks(tx, sql`${whose} and ${IS_LIVE}`));
}

/** In every workspace, and ended ones too. */
export function listLinksInUse(db: Database, slackUser?: string): Statement<LinkRef[]> {
  return db.acrossWorkspaces.all(
    z.object({ workspaceId: Text, id: Text }),
    sql`select workspace_id as "workspaceId", id from slack_links_in_use(${slackUser ?? null})`,
  );
}

interface CodeFields {
  id: string;
  hash: string;
  minutes: number;
  origin: string;
  privateText: boolean;
}

/** Returns when it expires. */
export function insertCode(tx: Tx, maker: Actor, code: CodeFields): Statement<string> {
  return tx.one(
    Text,
    sql`insert into slack_links (workspace_id, id, participant_id, made_with, code_hash, code_expires_at, origin, private_text)
      values (${tx.workspaceId}, ${code.id}, ${maker.id}, ${maker.tokenId}, ${code.hash},
        now() + interval '1 minute' * ${code.minutes}, ${code.origin}, ${code.privateText})
      returning code_expires_at`,
  );
}

export function deleteUnusedCodes(tx: Tx, personId: string): Statement<unknown> {
  return tx.run(sql`
    delete from slack_links where workspace_id = ${tx.workspaceId} and participant_id = ${personId} and token_id is null`);
}

export function findWorkspaceOfCode(db: Database, hash: string): Statement<string | null> {
  return db.acrossWorkspaces.one(Text.nullable(), sql`select workspace_of_slack_code(${hash})`);
}

const CodeRow = z.object({ id: Text, personId: Text, madeWith: Text, usedBy: Text.nullable(), isOpen: Flag });

export function findCode(tx: Tx, hash: string): Statement<z.infer<typeof CodeRow> | undefined> {
  return tx.first(
    CodeRow,
    sql`select l.id, l.participant_id as "personId", l.made_with as "madeWith", l.slack_user as "usedBy",
        l.token_id is null and l.code_expires_at > now() and ${IS_LIVE} and not ${IS_SIGNED_OUT} as "isOpen"
      from slack_links l join tokens t on t.workspace_id = l.workspace_id and t.id = l.made_with
      where l.workspace_id = ${tx.workspaceId} and l.code_hash = ${hash}`,
  );
}

const theLink = (tx: Tx, id: string): SQL => sql`workspace_id = ${tx.workspaceId} and id = ${id}`;

export function markLinked(tx: Tx, id: string, tokenId: string, { user, channel }: SlackAccount): Statement<unknown> {
  return tx.run(sql`
    update slack_links set token_id = ${tokenId}, slack_user = ${user}, slack_channel = ${channel}, linked_at = now()
    where ${theLink(tx, id)}`);
}

export function setPrivateText(tx: Tx, id: string, privateText: boolean): Statement<unknown> {
  return tx.run(sql`update slack_links set private_text = ${privateText} where ${theLink(tx, id)}`);
}

/** Takes or renews the lease; 0 seconds gives it up. False while another process has it. */
export function putLease(tx: Tx, id: string, holder: string, seconds: number): Statement<boolean> {
  return tx.exists(sql`
    update slack_links set holder = ${holder}, held_until = clock_timestamp() + interval '1 second' * ${seconds}
    where ${theLink(tx, id)} and (holder is null or holder = ${holder} or held_until <= clock_timestamp())`);
}

/** With its cards. */
export function deleteLink(tx: Tx, id: string): Statement<unknown> {
  return tx.run(sql`delete from slack_links where ${theLink(tx, id)}`);
}
