import { type SQL, sql } from "drizzle-orm";
import type { Climber } from "../domain/ladder.js";
import { urgentNoticeText } from "../domain/notices.js";
import type { WebhookResult } from "../domain/schemas/delivery.js";
import type { Entry } from "../domain/schemas/inbox.js";
import type { WebhookTarget } from "../domain/webhooks.js";
import { recordAudit } from "./audit.js";
import { type Database, list, one, type Tx } from "./database.js";
import { HANDED } from "./inbox.js";
import { accessMessage, readMessage } from "./messages.js";
import { postNotice } from "./notices.js";
import { ENTRY_VIEW, IS_ONLINE } from "./views.js";
import { noteWebhookResult } from "./webhooks.js";

export interface DueWebhook {
  recipientId: string;
  attemptsMade: number;
  target: WebhookTarget;
  entry: Entry;
}

const HAS_WEBHOOK = sql.raw("(w.url is not null and not p.paused)");

// With mentions, only the mentioned escalate. A hosted agent at work reports its own failures.
const ESCALATES = sql.raw(`(e.urgent and p.kind = 'agent' and (p.paused or not p.hosted) and e.owner_told_at is null
  and (e.mentioned or (select mention_ids = '{}' from messages where workspace_id = e.workspace_id and id = e.item_id)))`);

/** The item's entries (`e`) that have not reached their recipients (`p`), each with any working webhook (`w`). */
function unreached(tx: Tx, itemId: string): SQL {
  return sql`inbox_entries e
    join participants p on p.workspace_id = e.workspace_id and p.id = e.recipient_id and p.removed_at is null
    left join webhooks w on w.workspace_id = e.workspace_id and w.participant_id = e.recipient_id and w.disabled_at is null
    where e.workspace_id = ${tx.workspaceId} and e.item_id = ${itemId}
      and e.acked_at is null and e.confirmed_at is null and e.webhook_reached_at is null`;
}

/** The recipients with a rung left to climb. One who was just handed the entry may be about to confirm it. */
export function findClimbers(tx: Tx, itemId: string): Promise<Climber[]> {
  return tx.rows<Climber>(sql`
    select e.recipient_id as "recipientId", ${HAS_WEBHOOK} as "hasWebhook", ${ESCALATES} as escalates,
      e.attempts as "attemptsMade", ${IS_ONLINE} or e.handed_at is not null as online
    from ${unreached(tx, itemId)} and (${HAS_WEBHOOK} or ${ESCALATES})`);
}

export function findDueWebhooks(tx: Tx, itemId: string, recipientIds: string[]): Promise<DueWebhook[]> {
  return tx.rows<DueWebhook>(sql`
    select e.recipient_id as "recipientId", e.attempts as "attemptsMade", ${ENTRY_VIEW} as entry,
      json_build_object('url', w.url, 'format', w.format, 'secret', w.secret) as target
    from ${unreached(tx, itemId)} and ${HAS_WEBHOOK} and e.recipient_id = any(${list(recipientIds)})`);
}

/** A receiver may act on a call before it answers, or never answer, so the loop cap counts the call itself. */
export async function cueRecipients(tx: Tx, itemId: string, due: DueWebhook[]): Promise<void> {
  const recipientIds = due.flatMap(({ recipientId, entry }) =>
    entry.message?.author.kind === "agent" ? recipientId : [],
  );
  if (recipientIds.length === 0) return;
  await tx.rows(sql`
    update inbox_entries set cue_at = now()
    where workspace_id = ${tx.workspaceId} and item_id = ${itemId} and recipient_id = any(${list(recipientIds)})`);
}

/** True if the entry still needs another attempt: it may have been acknowledged while the call was failing. */
export async function recordAttempt(tx: Tx, due: DueWebhook, attempt: number, result: WebhookResult): Promise<boolean> {
  const { recipientId, entry } = due;
  const [[updated]] = await Promise.all([
    tx.rows<{ unreached: boolean }>(sql`
      update inbox_entries set attempts = greatest(attempts, ${attempt})
        ${result.ok ? sql`, webhook_reached_at = coalesce(webhook_reached_at, now()), ${HANDED}` : sql``}
      where workspace_id = ${tx.workspaceId} and recipient_id = ${recipientId} and id = ${entry.id}
      returning coalesce(webhook_reached_at, confirmed_at, acked_at) is null as unreached,
        nextval(${result.ok ? "tally_webhook" : "tally_webhook_failed"})`),
    tx.rows(sql`
      insert into webhook_attempts (workspace_id, recipient_id, entry_id, attempt, reached, outcome)
      values (${tx.workspaceId}, ${recipientId}, ${entry.id}, ${attempt}, ${result.ok}, ${result.outcome})
      on conflict do nothing`),
  ]);
  await noteWebhookResult(tx, recipientId, due.target, result);
  return updated?.unreached ?? false;
}

/** Tells the owners of those of these agents that an urgent message has still not reached: once for each owner. */
export async function escalate(tx: Tx, messageId: string, recipientIds: string[]): Promise<void> {
  const owners = await tx.rows<{ ownerId: string; agents: string[] }>(sql`
    with missed as (
      select e.recipient_id, e.id, p.name, p.owner_id
      from ${unreached(tx, messageId)} and ${ESCALATES}
    ), told as (
      update inbox_entries e set owner_told_at = now() from missed
      where e.workspace_id = ${tx.workspaceId} and e.recipient_id = missed.recipient_id and e.id = missed.id
        and e.recipient_id = any(${list(recipientIds)})
      returning missed.owner_id, nextval('tally_owner')
    )
    select owner_id as "ownerId", array_agg(name order by name) as agents
    from missed where owner_id in (select owner_id from told) group by owner_id`);
  if (owners.length === 0) return;
  const [{ channelId, threadId }, { author, channel }] = await Promise.all([
    accessMessage(tx, messageId),
    readMessage(tx, messageId),
  ]);
  for (const { ownerId: recipientId, agents } of owners) {
    const text = urgentNoticeText(author.display, channel, agents);
    const notice = {
      recipientId,
      key: `urgent ${messageId}`,
      reason: "urgent",
      text,
      channelId,
      threadId,
      messageId,
    } as const;
    if (await postNotice(tx, notice)) await recordAudit(tx, "server", "message.escalate", messageId, { agents });
  }
}

/** How often each rung has been the outcome, across all processes and workspaces. */
export async function readLadderTallies(db: Database): Promise<Record<string, number>> {
  const tallies = ["live", "webhook", "webhook_failed", "owner"].map(
    (outcome) => `coalesce(pg_sequence_last_value('tally_${outcome}'), 0) as ${outcome}`,
  );
  return one(await db.acrossWorkspaces<Record<string, number>>(sql.raw(`select ${tallies.join(", ")}`)));
}
