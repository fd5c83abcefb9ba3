import { type SQL, sql } from "drizzle-orm";
import type { Actor } from "../../domain/actor.js";
import { KEPT_DAYS } from "../../domain/slack/cards.js";
import { type CardState, type Link, PostedCard } from "../../domain/slack/records.js";
import { isReadable } from "../channels/readable.js";
import { fixed, isoTime, list, type Statement, Text, type Tx } from "../database/queries.js";

const IS_OLD = sql.raw(`coalesce(s.settled_at < now() - interval '${KEPT_DAYS} days', false)`);

const POSTED_CARD = fixed`json_build_object('id', s.id, 'key', s.key, 'card', s.card, 'ts', s.ts, 'fingerprint', s.fingerprint,
  'heard', s.heard, 'createdAt', ${isoTime("s.created_at")}, 'isSettled', s.settled_at is not null, 'isOld', ${IS_OLD})`;

const ofLink = (tx: Tx, linkId: string): SQL =>
  sql`slack_cards s where s.workspace_id = ${tx.workspaceId} and s.link_id = ${linkId}`;
const theCard = (tx: Tx, id: string): SQL => sql`workspace_id = ${tx.workspaceId} and id = ${id}`;

function selectCards(tx: Tx, linkId: string, which: SQL): SQL {
  return sql`select ${POSTED_CARD} from ${ofLink(tx, linkId)} and (${which}) order by s.created_at`;
}

export function listCards(tx: Tx, linkId: string): Statement<PostedCard[]> {
  return tx.all(PostedCard, selectCards(tx, linkId, sql`true`));
}

/** By our id, or by Slack's. */
export function findCard(tx: Tx, linkId: string, id: string): Statement<PostedCard | undefined> {
  return tx.first(PostedCard, selectCards(tx, linkId, sql`${id} in (s.id, s.ts)`));
}

/** See `Desk`. A text may stay while its message is there, not retracted, and one that the reader may have in Slack. */
export function listUnfinished(tx: Tx, reader: Actor, { id, privateText }: Link): Statement<PostedCard[]> {
  const allowed = sql`array(select c.id from channels c
    where c.workspace_id = ${tx.workspaceId} and ${isReadable(reader)} and (c.kind = 'public' or ${privateText}))`;
  const quotesTooMuch = sql`cardinality(s.quoted_ids) > (select count(*) from messages m
    where m.workspace_id = s.workspace_id and m.id = any(s.quoted_ids) and m.retracted_at is null and m.channel_id = any(${allowed}))`;
  return tx.all(
    PostedCard,
    selectCards(tx, id, sql`s.settled_at is null or s.ts is null or ${IS_OLD} or ${quotesTooMuch}`),
  );
}

/** Where an open card could be settled by someone else. */
export function listWatchedChannelIds(tx: Tx, linkId: string): Statement<string[]> {
  return tx.all(
    Text,
    sql`select id from channels where workspace_id = ${tx.workspaceId}
      and name in (select s.card->>'channel' from ${ofLink(tx, linkId)} and s.settled_at is null)`,
  );
}

export function insertCard(tx: Tx, linkId: string, id: string, key: string, state: CardState): Statement<unknown> {
  return tx.run(sql`
    insert into slack_cards (workspace_id, id, link_id, key, card, fingerprint, quoted_ids, settled_at)
    values (${tx.workspaceId}, ${id}, ${linkId}, ${key}, ${JSON.stringify(state.card)}, ${state.fingerprint},
      ${list(state.quotedIds)}, case when ${state.isSettled} then now() end)`);
}

export function confirmCard(tx: Tx, id: string, ts: string): Statement<unknown> {
  return tx.run(sql`update slack_cards set ts = ${ts} where ${theCard(tx, id)}`);
}

/** Until the change is stored, Slack may show either form. So the card counts as quoting both, and as being neither. */
export function markChanging(tx: Tx, id: string, quotedIds: string[]): Statement<unknown> {
  return tx.run(sql`
    update slack_cards set fingerprint = '', quoted_ids = array(select distinct unnest(quoted_ids || ${list(quotedIds)}::text[]))
    where ${theCard(tx, id)}`);
}

export function changeCard(tx: Tx, id: string, state: CardState): Statement<unknown> {
  return tx.run(sql`
    update slack_cards set card = ${JSON.stringify(state.card)}, fingerprint = ${state.fingerprint},
      quoted_ids = ${list(state.quotedIds)}, settled_at = case when ${state.isSettled} then coalesce(settled_at, now()) end
    where ${theCard(tx, id)}`);
}

export function deleteCard(tx: Tx, id: string): Statement<unknown> {
  return tx.run(sql`delete from slack_cards where ${theCard(tx, id)}`);
}

/** True for the first to mark it. */
export function markHeard(tx: Tx, id: string, ts: string): Statement<boolean> {
  return tx.exists(sql`
    update slack_cards set heard = array_append(heard, ${ts}) where ${theCard(tx, id)} and ${ts} <> all(heard)`);
}

export function unmarkHeard(tx: Tx, id: string, ts: string): Statement<unknown> {
  return tx.run(sql`update slack_cards set heard = array_remove(heard, ${ts}) where ${theCard(tx, id)}`);
}
