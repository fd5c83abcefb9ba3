import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Climber } from "../../domain/ladder.js";
import { RecipientDelivery, RungRecord, WebhookFormat, type WebhookResult } from "../../domain/schemas/delivery.js";
import { Whereabouts } from "../../domain/webhooks.js";
import { IS_SIGNED_IN } from "../access/tokens.js";
import type { Database } from "../database/database.js";
import { Flag, fixed, Int, isoTime, list, type Statement, Text, Texts, type Tx, when } from "../database/queries.js";
import { HANDED } from "../inbox/entries.js";
import { ENTRY_VIEW, EntryRow } from "../inbox/views.js";
import { IS_ONLINE, nameOf } from "../members/views.js";
import { TITLE } from "../tasks/views.js";

export const HAS_WEBHOOK = sql.raw("(w.url is not null and not p.paused)");

/** One who was just handed the entry may be about to confirm it. */
export const MAY_CONFIRM = fixed`(${IS_ONLINE} or e.handed_at is not null)`;

const ANSWERING = sql.raw(`(p.hosted and not p.paused and exists (
  select from hosted_turns where workspace_id = e.workspace_id and agent_id = p.id
    and thread_id = (select thread_id from messages where workspace_id = e.workspace_id and id = e.item_id)))`);

// With mentions, only the mentioned escalate. A hosted turn that has failed has told the owner itself.
const ESCALATES = fixed`(e.urgent and p.kind = 'agent' and (p.paused or not p.hosted or ${ANSWERING}) and e.owner_told_at is null
  and (e.mentioned or (select mention_ids = '{}' from messages where workspace_id = e.workspace_id and id = e.item_id)))`;

/** The item's entries (`e`) that have not reached their recipients (`p`), each with any working webhook (`w`). */
export function unreached(tx: Tx, itemId: string | SQL): SQL {
  return sql`inbox_entries e
    join participants p on p.workspace_id = e.workspace_id and p.id = e.recipient_id and p.removed_at is null
    left join webhooks w on w.workspace_id = e.workspace_id and w.participant_id = e.recipient_id
      and w.disabled_at is null and (w.ends_at is null or w.ends_at > now()) and ${IS_SIGNED_IN}
    where e.workspace_id = ${tx.workspaceId} and e.item_id = ${itemId}
      and e.acked_at is null and e.confirmed_at is null and e.webhook_reached_at is null`;
}

const ClimberRow = z.object({
  recipientId: Text,
  online: Flag,
  answering: Flag,
  hasWebhook: Flag,
  escalates: Flag,
  attemptsMade: Int,
});

/** The recipients with a rung left to climb. */
export function findClimbers(tx: Tx, itemId: string): Statement<Climber[]> {
  return tx.all(
    ClimberRow,
    sql`select e.recipient_id as "recipientId", ${HAS_WEBHOOK} as "hasWebhook", ${ESCALATES} as escalates,
        e.attempts as "attemptsMade", ${MAY_CONFIRM} as online, ${ANSWERING} as answering
      from ${unreached(tx, itemId)} and (${HAS_WEBHOOK} or ${ESCALATES})`,
  );
}

const DueWebhook = z.object({
  itemId: Text,
  recipientId: Text,
  attemptsMade: Int,
  target: z.object({ url: Text, format: WebhookFormat, secret: Text }),
  entry: EntryRow,
  about: Whereabouts,
});
export type DueWebhook = z.infer<typeof DueWebhook>;

/** The task in whose thread the item of the entry `e` stands, if the webhook `w` names it. */
const TASK_OF_ENTRY = fixed`case when w.format <> 'standard' then (
  select json_build_object('id', t.id, 'title', ${TITLE}, 'jobId', t.job_id) from tasks t
  where t.workspace_id = e.workspace_id and t.id = coalesce(
    (select thread_id from messages where workspace_id = e.workspace_id and id = e.item_id),
    (select thread_id from notices where workspace_id = e.workspace_id and id = e.item_id))) end`;

export function findDueWebhooks(tx: Tx, itemIds: string[], recipientIds: string[]): Statement<DueWebhook[]> {
  return tx.all(
    DueWebhook,
    sql`select due.* from unnest(${list(itemIds)}::text[]) wanted, lateral (
      select e.item_id as "itemId", e.recipient_id as "recipientId", e.attempts as "attemptsMade", ${ENTRY_VIEW} as entry,
        json_build_object('url', w.url, 'format', w.format, 'secret', w.secret) as target,
        json_build_object('workspaceId', e.workspace_id, 'origin', w.origin, 'task', ${TASK_OF_ENTRY}) as about
      from ${unreached(tx, sql`wanted`)} and ${HAS_WEBHOOK} and e.recipient_id = any(${list(recipientIds)}) offset 0) due`,
  );
}

/** Notes agents' messages as having come to these recipients' attention. */
export function markSeen(tx: Tx, itemIds: string[], recipientIds: string[]): Statement<unknown> {
  return tx.run(sql`
    update inbox_entries set cue_at = now()
    where workspace_id = ${tx.workspaceId} and item_id = any(${list(itemIds)}) and recipient_id = any(${list(recipientIds)})
      and from_agent`);
}

const Attempted = z.object({ unreached: Flag, tally: Int });

/** True if the entry is still unreached. */
export function insertAttempt(tx: Tx, due: DueWebhook, attempt: number, result: WebhookResult): Statement<boolean> {
  const { recipientId, entry } = due;
  const query = sql`
    with noted as (
      insert into webhook_attempts (workspace_id, recipient_id, entry_id, attempt, reached, outcome)
      values (${tx.workspaceId}, ${recipientId}, ${entry.id}, ${attempt}, ${result.ok}, ${result.outcome})
      on conflict do nothing)
    update inbox_entries set attempts = greatest(attempts, ${attempt})
      ${when(result.ok, sql`, webhook_reached_at = coalesce(webhook_reached_at, now()), ${HANDED}`)}
    where workspace_id = ${tx.workspaceId} and recipient_id = ${recipientId} and id = ${entry.id}
    returning coalesce(webhook_reached_at, confirmed_at, acked_at) is null as unreached,
      nextval(${result.ok ? "tally_webhook" : "tally_webhook_failed"}) as tally`;
  return tx.first(Attempted, query).map((attempted) => attempted?.unreached ?? false);
}

const Missed = z.object({ ownerId: Text, channelId: Text, agents: Texts });

/** Marks these agents' owners as told of an urgent message, and returns each with all of their agents that missed it. */
export function markOwnersTold(tx: Tx, messageId: string, recipientIds: string[]): Statement<z.infer<typeof Missed>[]> {
  return tx.all(
    Missed,
    sql`with missed as (
        select e.recipient_id, e.id, e.channel_id, p.name, p.owner_id
        from ${unreached(tx, messageId)} and ${ESCALATES} and (not ${ANSWERING} or p.id = any(${list(recipientIds)}))
      ), told as (
        update inbox_entries e set owner_told_at = now() from missed
        where e.workspace_id = ${tx.workspaceId} and e.recipient_id = missed.recipient_id and e.id = missed.id
          and e.recipient_id = any(${list(recipientIds)})
        returning missed.owner_id, nextval('tally_owner')
      )
      select owner_id as "ownerId", channel_id as "channelId", array_agg(name order by name) as agents
      from missed where owner_id in (select owner_id from told) group by owner_id, channel_id`,
  );
}

const EntryRecord = RecipientDelivery.pick({ name: true, handedAt: true, ackedAt: true }).extend({
  owner: Text.nullable(),
  createdAt: Text,
  confirmedAt: Text.nullable(),
  ownerToldAt: Text.nullable(),
  attempts: z.array(RungRecord),
});
export type EntryRecord = z.infer<typeof EntryRecord>;

/** What has happened to each entry of a message. */
export function readEntryRecords(tx: Tx, messageId: string): Statement<EntryRecord[]> {
  return tx.all(
    EntryRecord,
    sql`select p.name, ${nameOf("p.owner_id")} as owner,
        e.created_at as "createdAt", e.handed_at as "handedAt", e.confirmed_at as "confirmedAt",
        e.owner_told_at as "ownerToldAt", e.acked_at as "ackedAt",
        (select coalesce(json_agg(json_build_object('rung', 'webhook', 'at', ${isoTime("at")}, 'reached', reached,
            'outcome', outcome, 'attempt', attempt) order by attempt), '[]')
         from webhook_attempts where workspace_id = e.workspace_id and recipient_id = e.recipient_id and entry_id = e.id
        ) as attempts
      from inbox_entries e join participants p on p.workspace_id = e.workspace_id and p.id = e.recipient_id
      where e.workspace_id = ${tx.workspaceId} and e.item_id = ${messageId}
      order by p.name`,
  );
}

const Tallies = z.object({ live: Int, webhook: Int, webhook_failed: Int, owner: Int });

/** How often each rung has been the outcome, across all processes and workspaces. */
export function readLadderTallies(db: Database): Statement<z.infer<typeof Tallies>> {
  const tallies = Object.keys(Tallies.shape).map(
    (outcome) => `coalesce(pg_sequence_last_value('tally_${outcome}'), 0) as ${outcome}`,
  );
  return db.acrossWorkspaces.one(Tallies, sql.raw(`select ${tallies.join(", ")}`));
}
