import { sql } from "drizzle-orm";
import { ConstellationError } from "../domain/errors.js";
import { WEBHOOK_FAILING_DAYS } from "../domain/ladder.js";
import { webhookDisabledText } from "../domain/notices.js";
import type { RemovedWebhook, Webhook, WebhookFormat, WebhookResult } from "../domain/schemas/delivery.js";
import type { WebhookTarget } from "../domain/webhooks.js";
import type { Actor } from "./actor.js";
import { recordAudit } from "./audit.js";
import { one, type Tx } from "./database.js";
import { newId, newWebhookSecret } from "./ids.js";
import { postNotice } from "./notices.js";

type StoredWebhook = Webhook & WebhookTarget;

const GONE = 410;
const COLUMNS = sql.raw('url, format, secret, failing_since as "failingSince", disabled_at as "disabledAt"');

/** Replaces any earlier webhook, with a new secret and a clean record. */
export async function setWebhook(tx: Tx, actor: Actor, url: string, format: WebhookFormat): Promise<StoredWebhook> {
  const rows = await tx.rows<StoredWebhook>(sql`
    insert into webhooks (workspace_id, participant_id, url, format, secret)
    values (${tx.workspaceId}, ${actor.id}, ${url}, ${format}, ${newWebhookSecret()})
    on conflict (workspace_id, participant_id) do update
      set url = excluded.url, format = excluded.format, secret = excluded.secret, failing_since = null, disabled_at = null
    returning ${COLUMNS}`);
  // The rest of the URL is often a credential.
  await recordAudit(tx, actor, "webhook.set", actor.id, { host: new URL(url).host, format });
  return one(rows);
}

export async function readWebhook(tx: Tx, actor: Actor): Promise<StoredWebhook> {
  const [webhook] = await tx.rows<StoredWebhook>(
    sql`select ${COLUMNS} from webhooks where workspace_id = ${tx.workspaceId} and participant_id = ${actor.id}`,
  );
  if (webhook) return webhook;
  throw new ConstellationError(
    "not_found",
    `${actor.name} has no webhook. Set one with "constellation webhook set URL".`,
  );
}

export async function removeWebhook(tx: Tx, actor: Actor): Promise<RemovedWebhook> {
  const [removed] = await tx.rows<RemovedWebhook>(
    sql`delete from webhooks where workspace_id = ${tx.workspaceId} and participant_id = ${actor.id} returning url`,
  );
  if (removed) await recordAudit(tx, actor, "webhook.remove", actor.id);
  return removed ?? { url: null };
}

/** Tracks how long a webhook has been failing, and switches it off when it is gone or has failed for too long. */
export async function noteWebhookResult(
  tx: Tx,
  participantId: string,
  { secret }: WebhookTarget,
  result: WebhookResult,
): Promise<void> {
  // The secret tells the webhook that was called from one that has been set since.
  const called = sql`w.workspace_id = ${tx.workspaceId} and w.participant_id = ${participantId} and w.secret = ${secret}
    and w.disabled_at is null`;
  await tx.rows(sql`
    update webhooks w set failing_since = case when ${result.ok} then null else now() end
    where ${called} and (failing_since is not null) = ${result.ok}`);
  if (result.ok) return;

  const gone = result.status === GONE;
  const [disabled] = await tx.rows<{ name: string; ownerId: string }>(sql`
    update webhooks w set disabled_at = now() from participants p
    where ${called} and p.workspace_id = w.workspace_id and p.id = w.participant_id
      and (${gone} or failing_since < now() - interval '1 day' * ${WEBHOOK_FAILING_DAYS})
    returning p.name, coalesce(p.owner_id, p.id) as "ownerId"`);
  if (!disabled) return;
  const cause = gone ? "it answered 410 Gone" : `it has failed for ${WEBHOOK_FAILING_DAYS} days`;
  await recordAudit(tx, "server", "webhook.disable", participantId, { of: disabled.name, cause });
  const text = webhookDisabledText(disabled.name, cause);
  await postNotice(tx, { recipientId: disabled.ownerId, key: newId(), reason: "webhook_disabled", text });
}
