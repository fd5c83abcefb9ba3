import { ConstellationError } from "../../domain/errors.js";
import { newId, newWebhookSecret } from "../../domain/ids.js";
import { withText } from "../../domain/notices.js";
import { NewWebhook, RemovedWebhook, Webhook, WebhookResult } from "../../domain/schemas/delivery.js";
import type { Entry } from "../../domain/schemas/inbox.js";
import { deleteWebhooks, findWebhook, putWebhook, type StoredWebhook } from "../../store/delivery/webhooks.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { operation, type Scope } from "../operation.js";

export const setWebhook = operation({
  route: "PUT /me/webhook",
  summary: "Set your webhook; the secret is shown this once",
  description: "It is switched off when the token that set it ends.",
  who: "active",
  locksRoster: true,
  body: NewWebhook,
  output: Webhook,
  vet: ({ webhooks }, { body }) => webhooks.check(body.url),
  async run({ tx, actor }, { body: { url, format }, origin }) {
    // The rest of the URL is often a credential.
    await recordAudit(tx, actor, "webhook.set", actor.id, { host: new URL(url).host, format });
    return putWebhook(tx, actor, { url, format, secret: newWebhookSecret() }, origin);
  },
});

export const webhook = operation({
  route: "GET /me/webhook",
  summary: "Your webhook",
  who: "participant",
  output: Webhook,
  run: async (scope) => ({ ...(await ownWebhook(scope)), secret: undefined }),
});

export const removeWebhook = operation({
  route: "DELETE /me/webhook",
  summary: "Remove your webhook",
  who: "participant",
  output: RemovedWebhook,
  async run({ tx, actor }) {
    const [url = null] = await deleteWebhooks(tx, [actor.id]);
    if (url) await recordAudit(tx, actor, "webhook.remove", actor.id);
    return { url };
  },
});

export const testWebhook = operation({
  route: "POST /me/webhook/test",
  summary: "Call your webhook once, with a notice that is in no inbox",
  who: "active",
  output: WebhookResult,
  async run(scope, { origin = null }) {
    const target = await ownWebhook(scope);
    const entry: Entry = {
      id: "0",
      kind: "notice",
      notice: withText({ reason: "test", participant: scope.actor.name }),
      mentioned: false,
      addressed: true,
      createdAt: new Date().toISOString(),
    };
    const about = { workspaceId: scope.tx.workspaceId, origin, task: null };
    return () => scope.services.webhooks.call(target, `msg_test_${newId()}`, entry, about);
  },
});

async function ownWebhook({ tx, actor }: Scope): Promise<StoredWebhook> {
  const found = await findWebhook(tx, actor.id);
  if (found) return found;
  throw new ConstellationError(
    "not_found",
    `${actor.name} has no webhook. Set one with "constellation webhook set URL".`,
  );
}
