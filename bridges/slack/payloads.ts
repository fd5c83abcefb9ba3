import { z } from "zod";
import { ACTIONS } from "../../domain/slack/cards.js";

// The parts of Slack's payloads that the bridge reads.

export const SlackMessage = z.object({
  ts: z.string(),
  text: z.string().default(""),
  user: z.string().nullish(),
  thread_ts: z.string().optional(),
  subtype: z.string().optional(),
  bot_id: z.string().nullish(),
  app_id: z.string().nullish(),
  reply_count: z.int().optional(),
  latest_reply: z.string().optional(),
  blocks: z.array(z.object({ block_id: z.string().optional() })).nullish(),
});
export type SlackMessage = z.infer<typeof SlackMessage>;

export const MessageEvent = z.object({
  event_id: z.string(),
  event: SlackMessage.extend({ type: z.literal("message"), channel_type: z.literal("im"), channel: z.string() }),
});

export const Press = z.object({
  type: z.literal("block_actions"),
  user: z.object({ id: z.string() }),
  channel: z.object({ id: z.string() }),
  container: z.object({ message_ts: z.string() }),
  actions: z.tuple([z.object({ action_id: z.enum(ACTIONS), action_ts: z.string(), value: z.string().regex(/^\w+$/) })]),
});
export type Press = z.infer<typeof Press>;

/** Every other subtype is an edit, a deletion, a bot's or Slack's own. */
const TYPED = [undefined, "thread_broadcast", "file_share"];

/** Who typed it. Nobody, if it is an edit or a program wrote it, even in a person's name. */
export function typistOf({ user, subtype, bot_id, app_id }: SlackMessage): string | undefined {
  return user && !bot_id && !app_id && TYPED.includes(subtype) ? user : undefined;
}
