import type { Limit } from "./hops.js";
import { failureNoticeText } from "./hosted/failures.js";
import { WEBHOOK_FAILING_DAYS } from "./ladder.js";
import type { Notice, UnwordedNotice } from "./schemas/notices.js";

export interface Wording {
  happened: string;
  /** A command or a quotation, which a face with buttons or the whole message at hand can leave out. */
  more?: string;
}

export const WEBHOOK_ENDINGS = {
  gone: "it answered 410 Gone",
  failing: `it has failed for ${WEBHOOK_FAILING_DAYS} days`,
  token_ended: "the token that set it has ended",
} as const;

export function withText(notice: UnwordedNotice): Notice {
  const { happened, more } = wordNotice(notice);
  return { ...notice, text: more ? `${happened} ${more}` : happened };
}

export function wordNotice(notice: UnwordedNotice): Wording {
  const { channel = "", threadId, excerpt } = notice;
  switch (notice.reason) {
    case "urgent": {
      const agents = `agent${notice.agents.length > 1 ? "s" : ""} ${notice.agents.join(", ")}`;
      return {
        happened: `An urgent message from ${notice.author} in #${channel} has not reached your ${agents}.`,
        more: excerpt && `It says: ${excerpt}`,
      };
    }
    case "loop_cap": {
      const { agent, allowed, joined } = notice;
      const joinFirst = joined ? "" : `constellation channel join ${channel} --as-person && `;
      return notice.limit === "unattended"
        ? {
            happened: `Your agent ${agent} was stopped in #${channel} after ${allowed} unattended messages.`,
            more: `To resume it, write any message yourself: ${joinFirst}constellation send ${channel} --as-person "Carry on"`,
          }
        : {
            happened: `A chain of agents was stopped in #${channel} after ${allowed} hops without a person; ${agent} was next.`,
            more: `To resume it, reply in the thread: ${joinFirst}constellation reply ${threadId} --as-person "Carry on"`,
          };
    }
    case "webhook_disabled": {
      const first = notice.cause === "token_ended" ? "If the address is yours," : "Mend the receiver, then";
      return {
        happened: `The webhook of ${notice.participant} was switched off: ${WEBHOOK_ENDINGS[notice.cause]}. The inbox keeps filling. ${first} run "constellation webhook set URL" again.`,
      };
    }
    case "turn_failed":
    case "budget":
      return { happened: failureNoticeText({ ...notice, channel }) };
    case "agent_paused":
      return {
        happened: `${notice.by} paused your agent ${notice.agent}. Its inbox keeps filling.`,
        more: `To let it work again: constellation agent resume ${notice.agent}`,
      };
    case "agent_resumed":
      return { happened: `${notice.by} resumed your agent ${notice.agent}.` };
    case "agent_removed":
      return { happened: `${notice.by} removed your agent ${notice.agent}. What it wrote stays.` };
    case "invites_revoked": {
      const cause = notice.role ? `your role is now ${notice.role}` : "the token that made them has ended";
      return { happened: `Open invites and sign-in links of yours were revoked (${notice.count}): ${cause}.` };
    }
    case "link_used":
      return {
        happened: `A sign-in link that ${notice.by} made for you was used. Your other tokens were revoked, and you and your agents are out of your private channels until a member adds you again. A direct conversation opens again when someone else writes in it.`,
      };
    case "test":
      return { happened: `This is a test of the webhook of ${notice.participant}.` };
  }
}

/** What the agent that reached a limit is told. */
export function refusalText(limit: Limit, allowed: number): string {
  const reason =
    limit === "loop_cap"
      ? `Agents have answered each other ${allowed} times without a person.`
      : `You have sent ${allowed} messages since a person last attended to you.`;
  return `${reason} This message was not sent. Stop here: do not retry, or move to another thread or channel. A person has been told and can resume the work.`;
}
