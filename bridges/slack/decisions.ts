import type { Calls } from "../../client/calls.js";
import { ConstellationError } from "../../domain/errors.js";
import { ANSWERS_NOTHING, type Receipt } from "../../domain/schemas/messages.js";
import type { Action, Card } from "../../domain/slack/cards.js";
import type { PostedCard } from "../../domain/slack/records.js";

// What a press or a reply does here. Each has a key, so that doing it again, in any process, writes nothing more.

const CARRY_ON = "Carry on.";

/** A card's buttons share one key: of two different presses, the first counts. */
export function press(api: Calls, { id, card }: PostedCard, action: Action): Promise<unknown> {
  const { threadId = "", messageId = "", entryId = "", agent, bounds } = card;
  const once = { idempotencyKey: `slack press ${id}` };
  const reply = { replyTo: messageId };
  const actions: Record<Action, () => Promise<unknown>> = {
    approve: () => api.reply(messageId, { ...reply, text: "Approved.", verdict: "approved" }, once),
    deny: () => api.reply(messageId, { ...reply, text: "Denied.", verdict: "denied" }, once),
    resume: () => resume(api, card, CARRY_ON, once),
    retry: () => api.reopenTask(threadId, { text: "Please try again." }, once),
    cancel: () => api.cancelTask(threadId, once),
    ask_again: () => api.reply(messageId, { ...reply, ...ANSWERS_NOTHING, text: `@${agent} Please try again.` }, once),
    dismiss: () => api.ack([entryId]),
    go_on: () => api.resumeJob(threadId, bounds),
    finish: () => api.finishJob(threadId),
  };
  return joiningIfNeeded(api, actions[action]);
}

export function reply(api: Calls, { id, card }: PostedCard, ts: string, text: string): Promise<Receipt> {
  const once = { idempotencyKey: `slack reply ${id} ${ts}` };
  const to = card.messageId ?? card.threadId;
  return joiningIfNeeded(api, async () => {
    if (card.kind === "stop") return resume(api, card, text, once);
    if (to) return api.reply(to, { text, replyTo: to }, once);
    throw new ConstellationError("invalid_request", "This notice is in no thread, so there is nobody to reply to.");
  });
}

/** Without a thread, a message that addresses the agent lifts the stop. */
function resume(
  api: Calls,
  { threadId, channel, agent }: Card,
  text: string,
  once: { idempotencyKey: string },
): Promise<Receipt> {
  if (threadId) return api.resume(threadId, { text }, once);
  return api.send(channel ?? "", { text: `@${agent}${text.includes("\n") ? "\n" : " "}${text}` }, once);
}

async function joiningIfNeeded<Result>(api: Calls, act: () => Promise<Result>): Promise<Result> {
  try {
    return await act();
  } catch (error) {
    const remedy = error instanceof ConstellationError ? error.facts.remedy : undefined;
    if (remedy?.action !== "join_channel") throw error;
    await api.join(remedy.channel);
    return act();
  }
}
