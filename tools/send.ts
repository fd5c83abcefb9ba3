import { z } from "zod";
import type { Calls } from "../client/calls.js";
import { PROVENANCE, renderMessage } from "../domain/digest/messages.js";
import type { Draft, Message, Receipt } from "../domain/schemas/messages.js";
import { describeReceipt } from "./receipt.js";
import { type Context, Count, invalid, ROOM, tool } from "./tool.js";
import { Wait, waitFor } from "./waiting.js";

// A night. The person sees it before approving, and can give another grant instead.
const GRANT_HOURS = 12;

export const send = tool("send", {
  description: "Post to channel, @name, thread or question. grant: ask for N tasks. status: only set yours.",
  input: {
    text: z.string(),
    channel: z.string().optional(),
    thread: z.string().optional(),
    ask: z.boolean().optional(),
    approval: z.boolean().optional(),
    grant: Count,
    status: z.boolean().optional(),
    urgent: z.boolean().optional(),
    wait: Wait,
  },
  faces: {
    local: {},
    remote: {},
    hosted: {
      description:
        "Post in a thread of this channel, or start one. Not for your reply. ask: needs an answer. approval: needs the verdict of a person it mentions. grant: how many tasks approving lets you create.",
      without: ["channel", "wait", "status"],
    },
  },
  async run({ text, channel, thread, ask, urgent, wait, status, grant, ...asked }, context) {
    if (status) {
      await context.calls.updateMe({ status: text });
      return "Your status is set. Nothing was posted.";
    }
    const approval = grant ? { grant: { tasks: grant, hours: GRANT_HOURS } } : asked.approval || undefined;
    const receipt = await post(context, channel, thread, {
      text,
      urgent,
      approval,
      awaitingReply: ask || Boolean(wait),
    });
    const lines = describeReceipt(receipt);
    if (wait) lines.push(await awaitAnswer(context, receipt.message, wait));
    return lines.join("\n");
  },
});

/** Alone in an answer, it ends the turn before any tool runs. */
export const endWithoutReply = tool("end_without_reply", {
  description: "End the turn and post nothing.",
  input: {},
  faces: { hosted: {} },
  run: () => Promise.reject(invalid("Call it alone, once the other tools have answered.")),
});

function post(
  context: Context,
  channel: string | undefined,
  thread: string | undefined,
  draft: Draft,
): Promise<Receipt> {
  const { calls } = context;
  if (thread !== undefined) return calls.reply(thread, { ...draft, replyTo: "auto" });
  if (context.face === "hosted") return calls.send(context.channel, draft);
  if (channel === undefined) {
    throw invalid("Give channel to start a thread, or thread to reply. The who tool lists the channels.");
  }
  if (!channel.trim().startsWith("@")) return calls.send(channel, draft);
  return calls.sendDirect(channel.split(/[\s,]+/).filter(Boolean), draft);
}

/** The question is sent by now, so no failure here may read as if it had to be sent again. */
async function awaitAnswer({ calls, face }: Context, question: Message, seconds: number): Promise<string> {
  const answer = await answerWithin(calls, question, seconds).catch(() => undefined);
  if (!answer) return "No answer yet. Do not ask again: it will come to your inbox, where you can wait for it.";
  const shown = renderMessage(answer, undefined, { room: ROOM[face].result - 1000 });
  return `Answered; it is in your inbox too. ${PROVENANCE}\n${shown}`;
}

function answerWithin(calls: Calls, question: Message, seconds: number): Promise<Message | undefined> {
  return waitFor(seconds, async (wait) => (await calls.answer(question.id, { wait })).answer ?? undefined);
}
