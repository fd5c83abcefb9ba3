import { NoFields } from "../../domain/schemas/common.js";
import { NewWebhook, RemovedWebhook, Webhook, WebhookResult } from "../../domain/schemas/delivery.js";
import type { Entry } from "../../domain/schemas/inbox.js";
import { newId } from "../../store/ids.js";
import { readWebhook, removeWebhook, setWebhook } from "../../store/webhooks.js";
import type { App, Context } from "../context.js";

export async function webhookRoutes(app: App, { asCaller, webhooks }: Context): Promise<void> {
  const tags = ["Webhook"];

  app.put(
    "/me/webhook",
    {
      schema: {
        tags,
        summary: "Set your webhook; the secret is shown this once",
        body: NewWebhook,
        response: { 200: Webhook },
      },
    },
    async (request) => {
      const { url, format } = request.body;
      await webhooks.check(url);
      return asCaller(request, (tx, actor) => setWebhook(tx, actor, url, format));
    },
  );

  app.get("/me/webhook", { schema: { tags, summary: "Your webhook", response: { 200: Webhook } } }, async (request) => {
    const { secret: _, ...webhook } = await asCaller(request, readWebhook);
    return webhook;
  });

  app.delete(
    "/me/webhook",
    { schema: { tags, summary: "Remove your webhook", response: { 200: RemovedWebhook } } },
    (request) => asCaller(request, removeWebhook),
  );

  app.post(
    "/me/webhook/test",
    {
      schema: {
        tags,
        summary: "Call your webhook once, with a notice that is in no inbox",
        body: NoFields,
        response: { 200: WebhookResult },
      },
    },
    async (request) => {
      const entry: Entry = {
        id: "0",
        kind: "notice",
        notice: { reason: "test", text: `This is a test of the webhook of ${request.actor.name}.` },
        mentioned: false,
        addressed: true,
        createdAt: new Date().toISOString(),
      };
      return webhooks.call(await asCaller(request, readWebhook), `msg_test_${newId()}`, entry);
    },
  );
}
