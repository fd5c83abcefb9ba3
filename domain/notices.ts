import type { Limit } from "./hops.js";
import { failureNoticeText } from "./hosted/failures.js";
import { WEBHOOK_FAILING_DAYS } from "./ladder.js";
import { pendingText } from "./limits.js";
import { channelLabel } from "./names.js";
import type { Notice, UnwordedNotice } from "./schemas/notices.js";
import { describeNotAllowed } from "./tasks/not-allowed.js";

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
  const place = channelLabel(channel);
  switch (notice.reason) {
    case "urgent": {
      const agents = `agent${notice.agents.length > 1 ? "s" : ""} ${notice.agents.join(", ")}`;
      return {
        happened: `An urgent message from ${notice.author} in ${place} has not reached your ${agents}.`,
        more: excerpt && `It says: ${excerpt}`,
      };
    }
    case "loop_cap":
      return wordStop(notice);
    case "resumed": {
      const where = notice.unsentIn ? `thread ${notice.unsentIn}` : place;
      return {
        happened: `${notice.by} resumed your work.${notice.unsent ? ` Your message for ${where} was not sent; send it again if it still holds.` : ""}`,
        more: notice.unsent && `It said: ${[...(notice.unsentBefore ?? []), notice.unsent].join("\nThen: ")}`,
      };
    }
    case "task_ready":
      return { happened: `Task ${notice.taskId} in ${place} is ready for you to claim.` };
    case "task_overdue":
      return { happened: `Task ${notice.taskId} in ${place} is past its due time and not done.` };
    case "task_failed":
      return {
        happened: `Task ${notice.taskId} in ${place} failed, and waits for a person.`,
        more: `A person has it tried again with: constellation task reopen ${notice.taskId} --as-person "What to do differently"`,
      };
    case "task_cancelled":
      return { happened: `${notice.by} cancelled task ${notice.taskId} in ${place}. Stop any work on it.` };
    case "task_stranded": {
      const others = notice.count > 1 ? ` So do ${notice.count - 1} more of yours.` : "";
      const fate = notice.state === "failed" ? "failed" : "was cancelled";
      return {
        happened: `Task ${notice.taskId} in ${place} stays blocked: it depends on task ${notice.dependencyId}, which ${fate}.${others}`,
      };
    }
    case "task_unassigned": {
      const others = notice.count > 1 ? ` The same goes for ${notice.count - 1} more of yours.` : "";
      return {
        happened: `The assignee of task ${notice.taskId} has left ${place}, so anyone there may claim it.${others}`,
      };
    }
    case "task_not_allowed": {
      const more = notice.count > 1 ? ` ${notice.count - 1} more stay open like it.` : "";
      return {
        happened: `Task ${notice.taskId} in ${place} stays open: ${describeNotAllowed({ ...notice, worker: notice.agent })}${more}`,
      };
    }
    case "dependency_reopened":
      return {
        happened: `Task ${notice.taskId} in ${place} builds on task ${notice.dependencyId}, which was reopened. Read why before you finish it.`,
      };
    case "reply_withheld":
      return {
        happened: `${notice.author} replied in task ${notice.taskId} in ${place}. Your agent ${notice.agent} held it, and is not given their words.`,
        more: `To read it: constellation thread ${notice.taskId}`,
      };
    case "tool_broken": {
      const next = notice.retryAt ? `It tries again at ${notice.retryAt}.` : "It keeps trying, and uses no attempts.";
      return { happened: `Your agent ${notice.agent} cannot work. ${next} What went wrong: ${notice.output}` };
    }
    case "gave_up": {
      if (notice.cause === "broken")
        return {
          happened: `${notice.agent} cannot answer thread ${threadId} in ${place} yet: its tool is not working. It keeps trying.`,
        };
      const why = notice.cause === "failed" ? "its command kept failing" : "its reply was refused";
      return {
        happened: `${notice.agent} gave up on thread ${threadId} in ${place}: ${why}. It tries again at the next message there.`,
      };
    }
    case "unpaused":
      return { happened: `You are no longer paused. Entries waiting in your inbox: ${pendingText(notice.pending)}.` };
    case "renamed":
      return {
        happened: `${notice.was} is now called ${notice.name}, since @${notice.was} mentions a channel's members.`,
      };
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
    case "grant_revoked":
      return { happened: `${notice.by} revoked your grant in ${place}. The tasks that you made under it stay.` };
    case "link_used":
      return {
        happened: `A sign-in link that ${notice.by} made for you was used. Your other tokens were revoked, and you and your agents are out of your private channels until a member adds you again. A direct conversation opens again when someone else writes in it. What nobody else is in is kept for you: ask whoever runs the server for a link from "constellation recover --restore".`,
      };
    case "test":
      return { happened: `This is a test of the webhook of ${notice.participant}.` };
  }
}

function wordStop(notice: Extract<UnwordedNotice, { reason: "loop_cap" }>): Wording {
  const { limit, allowed, agent, channel = "", threadId, joined, grantIn, textKept } = notice;
  const place = channelLabel(channel);
  const happened = {
    loop_cap: `A chain of agents was stopped in ${place} after ${allowed} hops without a person; ${agent} was next.`,
    unattended: `Your agent ${agent} was stopped in ${place} after ${allowed} unattended messages.`,
    task: `Task ${threadId} in ${place} was stopped after ${allowed} messages without a person; ${agent} was next.`,
  }[limit];
  const joinFirst = joined ? "" : `constellation channel join ${channel} --as-person && `;
  const resume =
    limit === "unattended"
      ? `To resume it, write any message yourself: ${joinFirst}constellation send ${channel} --as-person "Carry on"`
      : `To resume it, reply in the thread: ${joinFirst}constellation reply ${threadId} --as-person "Carry on"`;
  const more = [
    resume,
    textKept &&
      limit === "loop_cap" &&
      `Or resume all its threads at once, each agent with its refused text: constellation resume ${threadId}`,
    grantIn && `If it is handing out work, let it: ${grantCommand(grantIn, agent)}`,
  ];
  return { happened, more: more.filter(Boolean).join("\n") };
}

function grantCommand(channel: string, agent: string): string {
  return `constellation grant ${channel} --to ${agent} --tasks 40 --for 12h`;
}

/** What the agent that reached a limit is told. `task` is set if it tried to create one. */
export function refusalText(limit: Limit, allowed: number, task?: { channel: string; agent: string }): string {
  const reason = {
    loop_cap: `Agents have answered each other ${allowed} times without a person.`,
    unattended: `You have sent ${allowed} messages since a person last attended to you.`,
    task: `Agents have written ${allowed} messages in this task since a person did. Its holder can still say done or fail.`,
  }[limit];
  const grant = task
    ? ` To hand out many tasks you need a grant: ask for one in an approval, or a person runs: ${grantCommand(task.channel, task.agent)}`
    : "";
  return `${reason} This message was not sent. Stop here: do not retry, or move to another thread or channel. A person has been told and can resume the work.${grant}`;
}
