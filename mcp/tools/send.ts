import { z } from "zod";
import type { ConstellationClient } from "../../client/client.js";
import { PROVENANCE, renderMessage } from "../../domain/digest/messages.js";
import type { Draft, Message, Receipt } from "../../domain/schemas/messages.js";
import { describeReceipt } from "../receipt.js";
import { invalid, RESULT_BUDGET, tool, WAIT_HINT, Wait } from "../tool.js";

export const send = tool("send", {
  description: "Post to a channel, or reply in a thread. Mention with @name. ask: an answer is needed.",
  input: {
    text: z.string(),
    channel: z.string().optional(),
    thread: z.string().optional(),
    ask: z.boolean().optional(),
    urgent: z.boolean().optional(),
    wait: Wait.describe(`Ask and wait for the answer: ${WAIT_HINT}`),
  },
  async run({ text, channel, thread, ask, urgent, wait }, { client }) {
    const receipt = await post(client, channel, thread, { text, urgent, awaitingReply: ask || Boolean(wait) });
    const lines = describeReceipt(receipt);
    if (wait) lines.push(await awaitAnswer(client, receipt.message, wait));
    return lines.join("\n");
  },
});

function post(
  client: ConstellationClient,
  channel: string | undefined,
  thread: string | undefined,
  draft: Draft,
): Promise<Receipt> {
  if (thread !== undefined) return client.reply(thread, draft);
  if (channel !== undefined) return client.send(channel, draft);
  throw invalid("Give channel to start a thread, or thread to reply. The who tool lists the channels.");
}

/** The question is sent by now, so no failure here may read as if it had to be sent again. */
async function awaitAnswer(client: ConstellationClient, question: Message, seconds: number): Promise<string> {
  const answer = await client.waitForAnswer(question, seconds).catch(() => undefined);
  if (!answer) return "No answer yet. Do not ask again: it will come to your inbox, where you can wait for it.";
  const shown = renderMessage(answer, undefined, { room: RESULT_BUDGET - 1000 });
  return `Answered; it is in your inbox too. ${PROVENANCE}\n${shown}`;
}
