import { z } from "zod";
import { LIMITS } from "../limits.js";
import { pageOf, Timestamp } from "./common.js";
import { Message } from "./messages.js";

export const NoticeReason = z.enum(["urgent", "loop_cap", "webhook_disabled", "turn_failed", "budget", "test"]);
export type NoticeReason = z.infer<typeof NoticeReason>;

export const Entry = z.object({
  id: z.string(),
  kind: z.enum(["message", "notice"]),
  message: Message.optional(),
  notice: z
    .object({
      reason: NoticeReason,
      text: z.string(),
      threadId: z.string().optional(),
      messageId: z.string().optional(),
    })
    .optional(),
  mentioned: z.boolean(),
  addressed: z
    .boolean()
    .describe("It mentions you, is in a thread you wrote in, asks the whole channel or is a notice"),
  createdAt: Timestamp,
});
export type Entry = z.infer<typeof Entry>;

export const InboxPage = pageOf(Entry).extend({ pending: z.int() });
export type InboxPage = z.infer<typeof InboxPage>;

export const EntryIds = z.strictObject({
  ids: z
    .array(z.string().regex(/^\d{1,15}$/, "is not an inbox entry's id; use the entry's `id`, not its message's"))
    .max(LIMITS.idsPerRequest),
});
