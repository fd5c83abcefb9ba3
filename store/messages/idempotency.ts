import { sql } from "drizzle-orm";
import { z } from "zod";
import { Receipt } from "../../domain/schemas/messages.js";
import { mergedRead, mergedWrite } from "../database/merging.js";
import { type Statement, Text, type Tx } from "../database/queries.js";

const Remembered = z.object({
  /** Empty once the message is retracted. */
  requestHash: Text,
  /** A task's id is its message's. */
  messageId: Text,
  /** Null for a change to a task that posted nothing. */
  outcome: Receipt.omit({ message: true }).nullable(),
});
export type Remembered = z.infer<typeof Remembered>;

const KEY = `"senderId" text, "keyHash" text`;

const remembered = mergedRead(
  Remembered,
  KEY,
  sql`select message_id as "messageId", outcome, request_hash as "requestHash" from idempotency_keys
    where workspace_id = current_workspace() and participant_id = w."senderId" and key_hash = w."keyHash"`,
);

/** Expects the sender's lock, which makes a retry wait for the request it repeats. */
export function findRemembered(tx: Tx, senderId: string, keyHash: string): Statement<Remembered | undefined> {
  return remembered(tx, { senderId, keyHash }).map(([earlier]) => earlier);
}

const inserted = mergedWrite(
  `${KEY}, "requestHash" text, "messageId" text, outcome json`,
  (w, tx) => sql`
    insert into idempotency_keys (workspace_id, participant_id, key_hash, request_hash, message_id, outcome)
    select ${tx.workspaceId}, "senderId", "keyHash", "requestHash", "messageId", coalesce(outcome, 'null') from ${w}`,
);

export function remember(tx: Tx, senderId: string, keyHash: string, request: Remembered): Statement<unknown> {
  return inserted(tx, { senderId, keyHash, ...request });
}

/** The hash could confirm a guess at a retracted text, and the receipt names a bundle's files. */
export function forgetContent(tx: Tx, senderId: string, messageId: string): Statement<unknown> {
  return tx.run(sql`
    update idempotency_keys set request_hash = '', outcome = (outcome::jsonb || '{"redactions": [], "notReached": []}')::json
    where workspace_id = ${tx.workspaceId} and participant_id = ${senderId} and message_id = ${messageId}
      and json_typeof(outcome) = 'object'`);
}
