import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Batch } from "../../domain/outbox.js";
import { Flag, inOrder, list, type Statement, Text, Texts, type Tx } from "../database/queries.js";
import { HAS_WEBHOOK, MAY_CONFIRM, unreached } from "./ladder.js";
import { STARTED } from "./outbox.js";

// The outbox row says who has a message, a batch or its own ladder, so that no two call a webhook for it at once.

function rowsOf(tx: Tx, { messageIds }: Batch): SQL {
  return sql`o.workspace_id = ${tx.workspaceId} and o.ladder_of = any(${list(messageIds)})`;
}

const heldBy = (tx: Tx, batch: Batch): SQL => sql`${rowsOf(tx, batch)} and o.batch_id = ${batch.id}`;

/** The channels of the batch's messages that are not in the inboxes yet. */
export function findChannelsBehind(tx: Tx, { messageIds }: Batch): Statement<string[]> {
  return tx.all(
    Text,
    sql`select distinct m.channel_id
      from messages m join fan_out_marks mark on mark.workspace_id = m.workspace_id and mark.channel_id = m.channel_id
      where m.workspace_id = ${tx.workspaceId} and m.id = any(${list(messageIds)}) and mark.seq < m.seq`,
  );
}

/** Settles the messages that have nothing to climb, and takes those others whose own ladder has not begun. */
export function takeMessages(tx: Tx, batch: Batch): Promise<unknown> {
  return inOrder(
    finish(tx, batch, sql`${rowsOf(tx, batch)} and o.batchable and not o.has_webhooks`),
    tx.run(sql`update outbox o set ${STARTED}, batch_id = ${batch.id} where ${rowsOf(tx, batch)} and o.batchable`),
  );
}

const Uncalled = z.object({ recipientId: Text, online: Flag, messageIds: Texts });
export type Uncalled = z.infer<typeof Uncalled>;

/** Each recipient whose webhook has not been called for some of the batch's messages, which are in order. */
export function listUncalled(tx: Tx, batch: Batch): Statement<Uncalled[]> {
  return tx.all(
    Uncalled,
    sql`select recipient_id as "recipientId", bool_or(online) as online, array_agg(item_id order by due.id) as "messageIds"
      from outbox o, lateral (
        select e.id, e.recipient_id, e.item_id, ${MAY_CONFIRM} as online
        from ${unreached(tx, sql`o.ladder_of`)} and ${HAS_WEBHOOK} and e.attempts = 0 offset 0) due
      where ${heldBy(tx, batch)} group by recipient_id`,
  );
}

/** Settles what has reached everyone, and leaves each other message to a ladder of its own, due at its first retry. */
export function releaseMessages(tx: Tx, batch: Batch, retryMs: number): Promise<unknown> {
  const climbers = sql`from ${unreached(tx, sql`o.ladder_of`)} and ${HAS_WEBHOOK}`;
  return inOrder(
    finish(tx, batch, sql`${heldBy(tx, batch)} and (select true ${climbers} limit 1) is null`),
    tx.run(sql`
      update outbox o set batch_id = null, batchable = false, started_at = null, offers = 0, due_at = greatest(now(),
        (select max((select max(at) from webhook_attempts
           where workspace_id = e.workspace_id and recipient_id = e.recipient_id and entry_id = e.id)) ${climbers})
        + interval '1 millisecond' * ${retryMs} * (1 + random() / 5))
      where ${heldBy(tx, batch)}`),
  );
}

function finish(tx: Tx, batch: Batch, chosen: SQL): Statement<unknown> {
  return tx.run(sql`
    with finished as (delete from outbox o where ${chosen} returning workspace_id, ladder_of)
    insert into batched_messages (workspace_id, message_id, batch_id)
    select workspace_id, ladder_of, ${batch.id} from finished on conflict do nothing`);
}

/** The batch that has a message, or that settled it. */
export function findBatchOf(tx: Tx, messageId: string): Statement<string | undefined> {
  return tx.first(
    Text,
    sql`select batch_id from outbox where workspace_id = ${tx.workspaceId} and ladder_of = ${messageId} and batch_id is not null
      union all select batch_id from batched_messages where workspace_id = ${tx.workspaceId} and message_id = ${messageId}`,
  );
}
