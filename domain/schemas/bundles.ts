import { z } from "zod";
import { Label, Storable, Timestamp } from "./common.js";
import { Receipt } from "./messages.js";
import { Participant } from "./participants.js";

export const GitState = z.strictObject({
  branch: Label.optional(),
  commit: Label.optional(),
  remote: Storable.max(2000).optional(),
  dirty: z.boolean().optional(),
});
export type GitState = z.infer<typeof GitState>;

export const NewBundle = z.strictObject({
  title: Label,
  notes: Storable.optional(),
  files: z.array(
    z.strictObject({ path: Storable, content: z.string(), encoding: z.enum(["utf8", "base64"]).optional() }),
  ),
  git: GitState.optional(),
});
export type NewBundle = z.infer<typeof NewBundle>;

export const Manifest = z.object({
  id: z.string(),
  title: z.string(),
  notes: z.string().nullable(),
  author: Participant,
  git: GitState.nullable(),
  files: z.array(z.object({ path: z.string(), bytes: z.int(), sha256: z.string(), redacted: z.boolean() })),
  channel: z.string(),
  messageId: z.string(),
  threadId: z.string(),
  createdAt: Timestamp,
});
export type Manifest = z.infer<typeof Manifest>;

export const BundleReceipt = Receipt.extend({ bundle: Manifest });
export type BundleReceipt = z.infer<typeof BundleReceipt>;
