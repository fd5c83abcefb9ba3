import { createHmac } from "node:crypto";
import { sql } from "drizzle-orm";
import { ConstellationError } from "../../domain/errors.js";
import type { Ingested } from "../../domain/ingest.js";
import type { Receipt } from "../../domain/schemas/messages.js";
import type { Actor } from "../actor.js";
import type { Tx } from "../database.js";
import { hashSecret } from "../ids.js";

interface Request extends Ingested {
  awaitingReply?: boolean;
  urgent?: boolean;
  bundle?: { digest: string };
  idempotencyKey?: string;
}

interface StoredReceipt {
  messageId: string;
  outcome: Omit<Receipt, "message">;
}

/** Expects the sender's lock, which makes a retry wait for the request it repeats. */
export async function findEarlierReceipt(
  tx: Tx,
  sender: Actor,
  request: Request,
  destinationId: string,
): Promise<StoredReceipt | undefined> {
  const key = request.idempotencyKey;
  if (key === undefined) return undefined;
  const [earlier] = await tx.rows<StoredReceipt & { requestHash: string }>(sql`
    select message_id as "messageId", outcome, request_hash as "requestHash" from idempotency_keys
    where workspace_id = ${tx.workspaceId} and participant_id = ${sender.id} and key_hash = ${hashSecret(key)}`);
  // A retraction empties the hash; the retry still must not send the text again.
  if (!earlier?.requestHash || earlier.requestHash === hashRequest(key, request, destinationId)) return earlier;
  throw new ConstellationError(
    "idempotency_mismatch",
    "This Idempotency-Key was already used for a different request. Use a new key for a new message.",
  );
}

export async function rememberReceipt(
  tx: Tx,
  sender: Actor,
  request: Request,
  destinationId: string,
  { messageId, outcome }: StoredReceipt,
): Promise<void> {
  const key = request.idempotencyKey;
  if (key === undefined) return;
  await tx.rows(sql`
    insert into idempotency_keys (workspace_id, participant_id, key_hash, request_hash, message_id, outcome)
    values (${tx.workspaceId}, ${sender.id}, ${hashSecret(key)}, ${hashRequest(key, request, destinationId)}, ${messageId},
      ${JSON.stringify(outcome)})`);
}

/** Covers the redacted text, so that not even a hash of a credential is stored. */
function hashRequest(key: string, request: Request, destinationId: string): string {
  const { text, awaitingReply = false, urgent = false, bundle } = request;
  return createHmac("sha256", key)
    .update(JSON.stringify([destinationId, awaitingReply, urgent, bundle?.digest ?? text]))
    .digest("base64url");
}
