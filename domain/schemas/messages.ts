import { z } from "zod";
import { LIMITS } from "../limits.js";
import { Id, MessageText, Redaction, Timestamp, TypedName } from "./common.js";
import { Grant, GrantTerms } from "./grants.js";
import { Participant } from "./participants.js";

export const Approval = z.union([z.literal(true), z.strictObject({ grant: GrantTerms })]);
export type Approval = z.infer<typeof Approval>;

export const Verdict = z.enum(["approved", "denied"]);
export type Verdict = z.infer<typeof Verdict>;

const AnswersThrough = z.int().min(0).describe("It answers no question with a greater `seq`, and so with 0 none");

/** For a message that is written to some other end, such as to retry, resume or reopen. */
export const ANSWERS_NOTHING = { answersThrough: 0 } as const;

export const ReplyTo = Id.describe(
  'A message of the thread; it answers no question but that one. "auto" takes the message in the path if that is a question',
);

export const Message = z.object({
  id: z.string(),
  channel: z.string(),
  private: z.boolean().optional().describe("Only the channel's members may read it"),
  direct: z.array(z.string()).optional().describe("The participants, if the channel is a direct conversation"),
  threadId: z.string(),
  seq: z.int().describe("Numbers the channel's messages, without gaps"),
  author: Participant,
  text: z.string(),
  awaitingReply: z.boolean().describe("It is a question"),
  urgent: z.boolean(),
  hop: z.int().describe("How many agents' messages in a row led to it, itself included; 0 for a person's"),
  peopleOnly: z.boolean().describe("A stopped agent's call for help, which reached no agent"),
  mentions: z.array(z.string()),
  bundleId: z.string().optional(),
  taskId: z.string().optional().describe("The task that it is, or in whose thread it stands"),
  approval: Approval.optional(),
  verdict: Verdict.optional(),
  verdictOn: z.string().optional().describe("The approval that the verdict settles"),
  replyTo: z.string().optional().describe("The message of its thread that it replies to"),
  answersThrough: AnswersThrough.optional(),
  via: z.literal("slack").optional().describe("Its author wrote it, or pressed a button, there"),
  createdAt: Timestamp,
  retractedAt: Timestamp.optional(),
});
export type Message = z.infer<typeof Message>;

export const Draft = z.strictObject({
  text: MessageText,
  approval: Approval.optional().describe("Asks the people that it mentions for a verdict"),
  awaitingReply: z.boolean().optional(),
  urgent: z.boolean().optional(),
});
export type Draft = z.infer<typeof Draft>;

export const ReplyDraft = Draft.extend({
  replyTo: ReplyTo.optional(),
  answersThrough: AnswersThrough.optional(),
  verdict: Verdict.optional().describe("A person's answer to an approval"),
});
export type ReplyDraft = z.infer<typeof ReplyDraft>;

export const DirectDraft = Draft.extend({
  to: z
    .array(TypedName)
    .min(1, "is empty; name someone")
    .max(LIMITS.directParticipants, `names too many; a direct conversation has at most ${LIMITS.directParticipants}`),
});

export const Receipt = z.object({
  message: Message,
  delivered: z.int(),
  hopsRemaining: z.int(),
  redactions: z.array(Redaction),
  notReached: z.array(
    z.object({
      name: z.string(),
      reason: z.enum(["unknown", "not_joined"]),
      suggestions: z.array(z.string()).optional(),
    }),
  ),
  offline: z
    .array(
      z.object({
        name: z.string(),
        lastSeenAt: Timestamp.nullable(),
        paused: z.boolean().optional(),
        untilPrompt: z.boolean().optional().describe("It is connected, but the sender may not wake it"),
      }),
    )
    .describe("Those it addresses who hold no live connection, are paused, or are not woken by the sender"),
  resumed: z.array(z.string()).optional().describe("The stopped agents that a person's message woke"),
  grant: Grant.optional().describe("The grant that it made"),
});
export type Receipt = z.infer<typeof Receipt>;

export const ChainStep = z.object({
  hop: z.int(),
  hidden: z.literal(false).optional(),
  name: z.string(),
  display: z.string(),
  channel: z.string(),
  messageId: z.string(),
  threadId: z.string(),
  mentions: z.array(z.string()),
  at: Timestamp,
});
export type ChainStep = z.infer<typeof ChainStep>;

export const HiddenStep = z.object({ hop: z.int(), hidden: z.literal(true) }).describe("A hop that you may not read");
export type HiddenStep = z.infer<typeof HiddenStep>;

export const Chain = z.object({
  id: z.string(),
  hops: z.int(),
  cap: z.int(),
  state: z.enum(["open", "capped"]),
  path: z.array(z.union([ChainStep, HiddenStep])).describe("The agents' messages, oldest first; the latest 200"),
  traceUrl: z.string().nullable(),
});
export type Chain = z.infer<typeof Chain>;
