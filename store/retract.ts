import { sql } from "drizzle-orm";
import { ConstellationError } from "../domain/errors.js";
import { type Actor, isAdmin } from "./actor.js";
import { recordAudit } from "./audit.js";
import { one, type Tx } from "./database.js";
import { eraseFromTranscripts } from "./hosted/transcripts.js";
import { accessMessage } from "./messages.js";

/** Erases a message's text and bundle. Its place in the thread and in inboxes stays, so nothing else shifts. */
export async function retract(tx: Tx, actor: Actor, id: string): Promise<void> {
  const { authorId } = await accessMessage(tx, id);
  const message = one(
    await tx.rows<{ bundleId: string | null; ownerId: string | null; retracted: boolean }>(sql`
      select m.bundle_id as "bundleId", p.owner_id as "ownerId", m.retracted_at is not null as retracted
      from messages m join participants p on p.workspace_id = m.workspace_id and p.id = m.author_id
      where m.workspace_id = ${tx.workspaceId} and m.id = ${id} for update of m`),
  );
  if (actor.id !== authorId && actor.id !== message.ownerId && !isAdmin(actor)) {
    throw new ConstellationError("forbidden", "Only its author, the author's owner or an admin can retract a message.");
  }
  if (message.retracted) return;
  await tx.rows(sql`
    update messages set text = '[retracted]', terms = '{}', bundle_id = null, retracted_at = now()
    where workspace_id = ${tx.workspaceId} and id = ${id}`);
  await tx.rows(sql`delete from bundles where workspace_id = ${tx.workspaceId} and id = ${message.bundleId}`);
  // The hash could confirm a guess at the text, and the receipt names a bundle's files.
  await tx.rows(sql`
    update idempotency_keys set request_hash = '', outcome = (outcome::jsonb || '{"redactions": [], "notReached": []}')::json
    where workspace_id = ${tx.workspaceId} and participant_id = ${authorId} and message_id = ${id}`);
  await eraseFromTranscripts(tx, id);
  await recordAudit(tx, actor, "message.retract", id);
}
