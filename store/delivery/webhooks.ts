import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "../../domain/actor.js";
import { WEBHOOK_FAILING_DAYS } from "../../domain/ladder.js";
import { Webhook } from "../../domain/schemas/delivery.js";
import type { WebhookTarget } from "../../domain/webhooks.js";
import { list, type Statement, Text, type Tx } from "../database/queries.js";

const StoredWebhook = Webhook.extend({ secret: Text });
export type StoredWebhook = z.infer<typeof StoredWebhook>;

const COLUMNS = sql.raw('url, format, secret, failing_since as "failingSince", disabled_at as "disabledAt"');

/** Replaces any earlier webhook, with a clean record. */
export function putWebhook(
  tx: Tx,
  actor: Actor,
  { url, format, secret }: WebhookTarget,
  origin?: string,
): Statement<StoredWebhook> {
  return tx.one(
    StoredWebhook,
    sql`insert into webhooks (workspace_id, participant_id, url, format, secret, token_id, ends_at, origin)
      values (${tx.workspaceId}, ${actor.id}, ${url}, ${format}, ${secret}, ${actor.tokenId ?? null},
        ${actor.tokenExpiresAt ?? null}, ${origin ?? null})
      on conflict (workspace_id, participant_id) do update
        set url = excluded.url, format = excluded.format, secret = excluded.secret, token_id = excluded.token_id,
          ends_at = excluded.ends_at, origin = excluded.origin, failing_since = null, disabled_at = null
      returning ${COLUMNS}`,
  );
}

export function findWebhook(tx: Tx, participantId: string): Statement<StoredWebhook | undefined> {
  return tx.first(
    StoredWebhook,
    sql`select ${COLUMNS} from webhooks where workspace_id = ${tx.workspaceId} and participant_id = ${participantId}`,
  );
}

/** Returns their URLs. */
export function deleteWebhooks(tx: Tx, participantIds: string[]): Statement<string[]> {
  return tx.all(
    Text,
    sql`delete from webhooks where workspace_id = ${tx.workspaceId} and participant_id = any(${list(participantIds)}) returning url`,
  );
}

/** The secret tells the webhook that was called from one that has been set since. */
function called(participantId: string, { secret }: WebhookTarget): SQL {
  return sql`w.participant_id = ${participantId} and w.secret = ${secret}`;
}

export function markFailing(
  tx: Tx,
  participantId: string,
  target: WebhookTarget,
  failing: boolean,
): Statement<unknown> {
  return tx.run(sql`
    update webhooks w set failing_since = case when ${failing} then now() end
    where w.workspace_id = ${tx.workspaceId} and ${called(participantId, target)} and w.disabled_at is null
      and (failing_since is null) = ${failing}`);
}

const Disabled = z.object({ id: Text, name: Text, personId: Text });
export type Disabled = z.infer<typeof Disabled>;

function disable(tx: Tx, chosen: SQL): Statement<Disabled[]> {
  return tx.all(
    Disabled,
    sql`update webhooks w set disabled_at = now() from participants p
      where w.workspace_id = ${tx.workspaceId} and w.disabled_at is null and ${chosen}
        and p.workspace_id = w.workspace_id and p.id = w.participant_id
      returning p.id, p.name, coalesce(p.owner_id, p.id) as "personId"`,
  );
}

/** Switches it off if it is gone, or has failed for too long. */
export function disableIfHopeless(
  tx: Tx,
  participantId: string,
  target: WebhookTarget,
  gone: boolean,
): Statement<Disabled[]> {
  const hopeless = sql`(${gone} or failing_since < now() - interval '1 day' * ${WEBHOOK_FAILING_DAYS})`;
  return disable(tx, sql`${called(participantId, target)} and ${hopeless}`);
}

export function disableWebhooksSetWith(tx: Tx, tokenIds: string[]): Statement<Disabled[]> {
  return disable(tx, sql`w.token_id = any(${list(tokenIds)})`);
}
