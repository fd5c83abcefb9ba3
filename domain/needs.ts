import { groupBy } from "./group-by.js";
import { LIMITS } from "./limits.js";
import type { FullNeed } from "./schemas/digest.js";
import type { NoticeReason } from "./schemas/notices.js";

/** Trouble that leaves no state behind to read it from, so its notice stands for it until it is over or acknowledged. */
const TOLD_ONLY: NoticeReason[] = [
  "urgent",
  "turn_failed",
  "budget",
  "gave_up",
  "webhook_disabled",
  "tool_broken",
  "reply_withheld",
  "task_not_allowed",
];

/** Whether it waits for the reader, and is counted so. Other notices are only there to be read. */
export function isWaiting({ notice }: Pick<FullNeed, "notice">): boolean {
  return !notice || TOLD_ONLY.includes(notice.reason);
}

/** Whether some kind has as many as are listed at once, so that more may wait behind them. */
export function mayHaveMore(listed: Pick<FullNeed, "kind">[]): boolean {
  return [...groupBy(listed, ({ kind }) => kind).values()].some(({ length }) => length >= LIMITS.needsListed);
}
