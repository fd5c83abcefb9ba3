import type { Limit } from "./hops.js";

/** Where an agent was stopped. A message that would have opened a thread names the thread that led to it, if any. */
export interface Stop {
  limit: Limit;
  /** The number that was reached. */
  allowed: number;
  agent: string;
  channel: string;
  threadId?: string;
}

export function refusalText({ limit, allowed }: Stop): string {
  const reason =
    limit === "loop_cap"
      ? `Agents have answered each other ${allowed} times without a person.`
      : `You have sent ${allowed} messages since a person last attended to you.`;
  return `${reason} This message was not sent. Stop here: do not retry, or move to another thread or channel. A person has been told and can resume the work.`;
}

/** `joined` is whether the owner can post in the channel; an agent may be in channels that its owner is not. */
export function stopNoticeText({ limit, allowed, agent, channel, threadId }: Stop, joined: boolean): string {
  const joinFirst = joined ? "" : `constellation channel join ${channel} --as-person && `;
  if (limit === "unattended") {
    return `Your agent ${agent} was stopped in #${channel} after ${allowed} unattended messages. To resume it, write any message yourself: ${joinFirst}constellation send ${channel} --as-person "Carry on"`;
  }
  return `A chain of agents was stopped in #${channel} after ${allowed} hops without a person; ${agent} was next. To resume it, reply in the thread: ${joinFirst}constellation reply ${threadId} --as-person "Carry on"`;
}

export function urgentNoticeText(author: string, channel: string, agents: string[]): string {
  return `An urgent message from ${author} in #${channel} has not reached your agent${agents.length > 1 ? "s" : ""} ${agents.join(", ")}.`;
}

export function webhookDisabledText(participant: string, cause: string): string {
  return `The webhook of ${participant} was switched off: ${cause}. The inbox keeps filling. Mend the receiver, then run "constellation webhook set URL" again.`;
}
