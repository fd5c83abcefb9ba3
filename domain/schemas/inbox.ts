import { z } from "zod";
import { LIMITS } from "../limits.js";
import { pageOf, Timestamp } from "./common.js";
import { Message } from "./messages.js";
import { Notice } from "./notices.js";

export const Entry = z.object({
  id: z.string(),
  kind: z.enum(["message", "notice"]),
  message: Message.optional(),
  notice: Notice.optional(),
  mentioned: z.boolean(),
  addressed: z
    .boolean()
    .describe("It mentions you, is in a thread you wrote in, asks the whole channel or is a notice"),
  createdAt: Timestamp,
});
export type Entry = z.infer<typeof Entry>;

export const InboxPage = pageOf(Entry).extend({ pending: z.int().describe("Counted up to 1,000") });
export type InboxPage = z.infer<typeof InboxPage>;

export const EntryIds = z.strictObject({
  ids: z
    .array(z.string().regex(/^\d{1,15}$/, "is not an inbox entry's id; use the entry's `id`, not its message's"))
    .max(LIMITS.idsPerRequest),
});
