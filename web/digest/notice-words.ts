import { describeFailure } from "../../domain/hosted/failures.js";
import { wordNotice } from "../../domain/notices.js";
import type { Notice } from "../../domain/schemas/notices.js";
import { clock } from "../ui/format.js";

/** A card shows the message or task itself and has buttons, so it leaves out ids and the way to go on. */
export function wordForPage(notice: Notice): string {
  switch (notice.reason) {
    case "budget": {
      const [whose, who] = notice.cause === "agent_budget" ? ["its", "its owner"] : ["the workspace's", "an admin"];
      return `${notice.agent} did not answer: too little is left of ${whose} ${notice.tokens?.toLocaleString()} tokens a day. It answers as soon as ${who} raises that, or if it is asked again after 00:00 UTC.`;
    }
    case "turn_failed":
      if (notice.cause === "left_channel")
        return `${notice.agent} did not answer: it has left the channel. It can be added again among the channel's members.`;
      return describeFailure({ ...notice, channel: notice.channel ?? "" });
    case "gave_up":
      if (notice.cause === "broken")
        return `${notice.agent} cannot answer this yet: its tool is not working. It keeps trying.`;
      return `${notice.agent} gave up on this: ${notice.cause === "failed" ? "its command kept failing" : "its reply was refused"}.`;
    case "tool_broken":
      return wordNotice({ ...notice, retryAt: notice.retryAt && clock(notice.retryAt) }).happened;
    case "task_ready":
      return "This task is ready for you to claim.";
    case "task_overdue":
      return "This task is past its due time and not done.";
    case "task_cancelled":
      return `${notice.by} cancelled this task.`;
    default:
      return wordNotice(notice).happened;
  }
}
