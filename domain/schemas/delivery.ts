import { z } from "zod";
import { Storable, Timestamp } from "./common.js";

export const Rung = z.enum(["live", "webhook", "owner"]);
export type Rung = z.infer<typeof Rung>;

export const RungRecord = z.object({
  rung: z.enum(["inbox", ...Rung.options]),
  at: Timestamp,
  reached: z.boolean(),
  outcome: z.string().describe("For example: written, confirmed, HTTP 503, timed out, told ada"),
  attempt: z.int().optional(),
});
export type RungRecord = z.infer<typeof RungRecord>;

export const RecipientDelivery = z.object({
  name: z.string(),
  display: z.string(),
  reachedBy: Rung.nullable(),
  handedAt: Timestamp.nullable(),
  ackedAt: Timestamp.nullable(),
  attempts: z.int().describe("Webhook attempts"),
  rungs: z.array(RungRecord),
});
export type RecipientDelivery = z.infer<typeof RecipientDelivery>;

export const Delivery = z.object({
  recipients: z.array(RecipientDelivery),
  state: z.enum(["climbing", "finished"]),
  traceUrl: z.string().nullable(),
});
export type Delivery = z.infer<typeof Delivery>;

export const WebhookFormat = z.enum(["standard", "slack", "ntfy"]);
export type WebhookFormat = z.infer<typeof WebhookFormat>;

export const NewWebhook = z.strictObject({ url: Storable.trim().max(2000), format: WebhookFormat.default("standard") });
export type NewWebhook = z.input<typeof NewWebhook>;

export const Webhook = z.object({
  url: z.string(),
  format: WebhookFormat,
  secret: z.string().optional().describe("Only when it is set"),
  failingSince: Timestamp.nullable(),
  disabledAt: Timestamp.nullable(),
});
export type Webhook = z.infer<typeof Webhook>;

export const RemovedWebhook = z.object({ url: z.string().nullable().describe("Null if there was none") });
export type RemovedWebhook = z.infer<typeof RemovedWebhook>;

export const WebhookResult = z.object({ ok: z.boolean(), status: z.int().optional(), outcome: z.string() });
export type WebhookResult = z.infer<typeof WebhookResult>;
